"""Keeps claims true to their docs as the docs change."""
