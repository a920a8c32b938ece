"""Word vectors, verifiers and their training."""
