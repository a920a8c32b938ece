"""The page and the printed answer of a probe. Both are views of probe.json."""
