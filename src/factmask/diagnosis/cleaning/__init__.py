"""Rows that teach a model the wrong thing: shortcuts, duplicates and conflicting labels."""
