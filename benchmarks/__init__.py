"""Benchmarks. Each measures ours and a peer in one run; docs/performance.md has the figures."""
