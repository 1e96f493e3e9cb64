"""Claim files: their format, and loading, checking and editing them."""
