"""Observations to verdicts. Pure: it asks for observations and never makes one."""
