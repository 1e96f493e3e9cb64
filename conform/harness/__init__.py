"""Observes calls of a probe against an installed target, in worker processes."""
