"""Tag the supersenses of one shard of annotated texts."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from factmask.annotation.reuse import taken_over
from factmask.annotation.store import ANNOTATIONS, SUPERSENSES, to_frame, to_texts
from factmask.annotation.supersenses import open_tagger
from factmask.environment import Environment
from factmask.files import read_json

_TEXTS_PER_CHUNK = 2_000


def run(
    annotations: Path,
    tagger: Path,
    supersenses: Path,
    environment: Environment,
    both_texts: Sequence[Path] = (),
    earlier: Sequence[Path] = (),
) -> None:
    """`earlier` are the supersenses of a data set with many of the same texts."""
    about = read_json(tagger)
    opened = open_tagger(about, environment)
    wanted = ANNOTATIONS.read(annotations)
    known = taken_over(SUPERSENSES, wanted["text_id"], both_texts, earlier)
    new = wanted.join(known, on="text_id", how="anti", maintain_order="left")
    frames = (
        to_frame(SUPERSENSES, chunk["text_id"], opened.tag(to_texts(chunk)))
        for chunk in new.iter_slices(_TEXTS_PER_CHUNK)
    )
    SUPERSENSES.write(supersenses, chain([known], frames), supersenses=about)
