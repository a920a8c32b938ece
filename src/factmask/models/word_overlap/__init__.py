"""A baseline with one feature: the share of the claim's content words in the evidence."""
