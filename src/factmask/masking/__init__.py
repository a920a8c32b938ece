"""One module per mask."""
