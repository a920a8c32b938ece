"""Probing a verifier from outside: by its answers to pairs that were changed or made up."""
