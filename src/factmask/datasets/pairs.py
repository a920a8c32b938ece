"""The claim-evidence pair, and how a data set is stored: pairs that point at distinct texts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl

from factmask.errors import FactmaskError
from factmask.progress import say
from factmask.sources.receipts import Receipt
from factmask.storage import Format

# The columns that stay with a pair through every stage.
PAIR_COLUMNS = {"id": pl.String, "split": pl.String, "story": pl.String, "label": pl.String}
PAIRS = Format("pairs", 1, {**PAIR_COLUMNS, "claim": pl.UInt32, "evidence": pl.List(pl.UInt32)})
TEXTS = Format("texts", 1, {"text_id": pl.UInt32, "text": pl.String})


class Pair(NamedTuple):
    id: str  # unique within its split
    split: str
    story: str  # pairs of one story are not independent
    label: str  # a key of `labels.STANCES_OF`
    claim: str
    evidence: Sequence[str]


def write_dataset(
    pairs: Iterable[Pair],
    pairs_path: Path,
    texts_path: Path,
    *,
    labels: str,
    sources: Iterable[Receipt],
) -> None:
    """Store the pairs and their distinct texts. `labels` names the data set's label space."""
    text_ids: dict[str, int] = {}

    def text_id(text: str) -> int:
        return text_ids.setdefault(text, len(text_ids))

    rows = [(*pair[:4], text_id(pair.claim), list(map(text_id, pair.evidence))) for pair in pairs]
    files = {source.name: source.status for source in sources}
    for (key, split), count in Counter(row[:2] for row in rows).items():
        if count > 1:
            problem = f"{count} {split} pairs have the id {key!r}. Give each row its own."
            raise FactmaskError(f"{', '.join(files)}: {problem}")
    TEXTS.write(texts_path, TEXTS.frame({"text_id": range(len(text_ids)), "text": list(text_ids)}))
    PAIRS.write(pairs_path, PAIRS.frame(rows), labels=labels, files=files)
    sizes = ", ".join(f"{n:,} {split}" for split, n in Counter(row[1] for row in rows).items())
    say(f"{pairs_path}: {sizes}; {len(text_ids):,} distinct texts")
