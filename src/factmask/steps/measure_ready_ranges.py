"""The usual inputs of each linear layer of `ready`'s encoder, by which it rounds to integers."""

from pathlib import Path

from factmask.datasets.pairs import read_sample
from factmask.environment import Environment
from factmask.models.ready.parts import write_parts
from factmask.models.ready.reading import PairReader
from factmask.sources import encoders

_PAIRS_PER_SET = 8


def run(
    pairs: list[Path],
    texts: list[Path],
    encoder: Path,
    ranges: Path,
    splits: list[list[str]],
    environment: Environment,
) -> None:
    sets = zip(pairs, texts, splits, strict=True)
    sample = [pair for files in sets for pair in read_sample(*files, _PAIRS_PER_SET)]
    reader = PairReader(
        encoders.folder_of(encoders.checked(encoder)["name"]), environment.device, None
    )
    write_parts(ranges, reader.measure_ranges([(pair.claim, pair.evidence) for pair in sample]))
