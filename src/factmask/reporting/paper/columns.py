"""Table 3's columns, where a protocol fills each from a method and a set of its own."""

from typing import NamedTuple

# The ladder's last row. It bounds what choosing on the target can add, and is no result.
BOUND = "bound_best_epoch_on_target"


class Source(NamedTuple):
    """Whose scores stand in one column."""

    method: str
    train: str
    eval: str
