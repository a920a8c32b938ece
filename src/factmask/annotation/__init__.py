"""Sentences, tokens, lemmas, parts of speech, entities and supersenses."""
