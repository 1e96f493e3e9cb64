"""Reads an installed target's code as text. Nothing is imported or run."""
