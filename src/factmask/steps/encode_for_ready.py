"""What `ready`'s encoder makes of one data set's pairs. Heads are then cheap to fit and compare."""

from pathlib import Path

import numpy as np
import polars as pl

from factmask.datasets.mismatching import with_other_evidence
from factmask.datasets.pairs import PAIRS, read_sample
from factmask.environment import Environment
from factmask.models.ready.parts import read_parts
from factmask.models.ready.reading import PairReader
from factmask.progress import track_chunks
from factmask.sources import encoders
from factmask.training.ready_head import MISMATCHED, READINGS

_PAIRS_PER_CHUNK = 100
_MISMATCHED_PAIRS = 150


def run(
    pairs: Path,
    texts: Path,
    encoder: Path,
    ranges: Path,
    readings: Path,
    splits: list[str],
    most: int,
    environment: Environment,
) -> None:
    sample = read_sample(pairs, texts, splits, most)
    twins = with_other_evidence(sample)[:_MISMATCHED_PAIRS]
    sample += [pair._replace(label=MISMATCHED) for _, pair in twins]
    folder = encoders.folder_of(encoders.checked(encoder)["name"])
    reader = PairReader(folder, environment.device, read_parts(ranges))
    raw = [(pair.claim, pair.evidence) for pair in sample]
    chunks = track_chunks(raw, _PAIRS_PER_CHUNK, str(readings))
    rows = np.vstack(list(map(reader, chunks)))
    frame = pl.DataFrame({"label": [pair.label for pair in sample], "reading": rows})
    about = PAIRS.about(pairs)
    READINGS.write(readings, frame, labels=about["labels"], files=about["files"])
