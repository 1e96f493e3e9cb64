"""Checks a library's documentation against its behaviour."""

__version__ = "0.1.0"
