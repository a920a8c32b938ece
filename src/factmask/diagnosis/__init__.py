"""What the data gives away, and what a model leans on."""
