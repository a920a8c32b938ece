"""Tag the supersenses of one shard of annotated texts."""

from pathlib import Path

from factmask.annotation.store import ANNOTATIONS, SUPERSENSES, to_frame, to_texts
from factmask.annotation.supersenses import open_tagger
from factmask.environment import Environment
from factmask.files import read_json

_TEXTS_PER_CHUNK = 2_000


def run(annotations: Path, tagger: Path, supersenses: Path, environment: Environment) -> None:
    about = read_json(tagger)
    opened = open_tagger(about, environment)
    frames = (
        to_frame(SUPERSENSES, chunk["text_id"], opened.tag(to_texts(chunk)))
        for chunk in ANNOTATIONS.read(annotations).iter_slices(_TEXTS_PER_CHUNK)
    )
    SUPERSENSES.write(supersenses, frames, supersenses=about)
