"""From a task to weights: the loop, its checkpoints, and teachers."""
