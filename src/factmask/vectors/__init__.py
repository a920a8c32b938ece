"""Word vectors, and those made for tags."""
