"""Short, grammatical pairs: frames that say one thing in several ways, filled with random words."""
