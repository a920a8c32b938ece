"""A baseline that never sees the evidence: logistic regression on the claim's phrases."""
