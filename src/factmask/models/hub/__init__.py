"""Classifiers from the Hugging Face Hub, which are used as they are."""
