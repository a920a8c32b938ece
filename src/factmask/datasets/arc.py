"""ARC (Habernal et al. 2018) in FNC's layout (Hanselowski et al. 2018): claims and debate posts."""

from pathlib import Path

from factmask.datasets.fnc import read_pairs
from factmask.datasets.leaks import without_leaks
from factmask.datasets.pairs import Pair
from factmask.datasets.splitting import split_off

_DEV_SHARE = 0.15


def read(train: Path, test: Path, bodies: Path) -> list[Pair]:
    pairs = [*read_pairs(train, bodies, "train"), *read_pairs(test, bodies, "test")]
    return split_off(without_leaks(pairs), "dev", _DEV_SHARE, "arc dev")
