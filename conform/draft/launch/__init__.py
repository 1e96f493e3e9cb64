"""What runs in the target's own runtime, around a draft's script."""
