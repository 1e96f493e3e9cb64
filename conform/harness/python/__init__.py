"""Goes on the path of a target's interpreter, so it holds the worker and nothing else."""
