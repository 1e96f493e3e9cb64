"""Searches a suite for faults that nobody wrote an arm for. It reads no expectation."""
