"""Controls: what changes the pairs that a network reads."""
