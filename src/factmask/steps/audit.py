"""The give-aways in the training claims, before and after each mask."""

from pathlib import Path

import polars as pl

from factmask.datasets.labels import LABEL_SPACES
from factmask.diagnosis.audit import AUDIT, give_aways
from factmask.evaluation.settings import AuditSettings
from factmask.masking.store import MASKED
from factmask.reporting.csv_files import write_csv


def run(
    masked: list[Path],
    audit: Path,
    table: Path,
    versions: list[tuple[str, str]],
    settings: AuditSettings,
) -> None:
    """`versions` has each file's data set and mask.

    What is found in a data set's first file is counted under its other masks too.
    """
    named = [" ".join(phrase.lower().split()) for phrase in settings.phrases]
    followed: dict[str, list[str]] = {}
    originals: dict[str, pl.Series] = {}
    frames = []
    for path, (dataset, mask) in zip(masked, versions, strict=True):
        space = LABEL_SPACES[MASKED.about(path)["labels"]]
        pairs = MASKED.scan(path).filter(split="train").select("claim", "label").collect()
        found = give_aways(
            pairs["claim"],
            pl.Series(space.labels).gather(space.gold(pairs["label"])),
            top=settings.top,
            lengths=settings.lengths,
            min_count=settings.min_count,
            originals=originals.setdefault(dataset, pairs["claim"]),
            also=followed.get(dataset, named),
        )
        followed.setdefault(dataset, [*named, *found["phrase"]])
        frames.append(
            found.select(pl.lit(dataset).alias("dataset"), pl.lit(mask).alias("mask"), "*")
        )
    AUDIT.write(audit, frames, **settings.model_dump() | {"phrases": named})
    write_csv(table, pl.concat(frames))
