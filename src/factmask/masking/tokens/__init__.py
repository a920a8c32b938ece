"""Reading masked text."""
