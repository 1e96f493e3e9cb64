"""Each style of parameter reference, recognised once, on the tree of blocks."""
