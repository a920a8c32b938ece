"""AllenNLP's own Decomposable Attention, which runs in an environment of its own."""
