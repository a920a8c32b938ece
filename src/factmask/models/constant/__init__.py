"""A baseline that gives every pair the same stance."""
