"""The results document, and what is derived from documents alone."""
