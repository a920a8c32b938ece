"""How well annotations and masks agree with gold corpora, and with the paper's authors."""
