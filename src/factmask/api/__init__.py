"""Masking and prediction from raw text, for Python programs and the command line."""
