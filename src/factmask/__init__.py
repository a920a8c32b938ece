"""Mask entities and word senses, and measure how fact verification transfers between domains."""
