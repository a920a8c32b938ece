"""Decomposable Attention (Parikh et al. 2016), over bags of tokens."""
