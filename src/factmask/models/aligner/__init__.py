"""A network that reads how a claim's words line up with the evidence, more than what they are."""
