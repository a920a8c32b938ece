"""One module per workflow step: each has a `run` that reads files and writes files."""
