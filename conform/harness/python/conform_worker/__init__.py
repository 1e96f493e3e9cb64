"""The Python worker. It runs in a target's environment, so it uses the standard library alone."""
