"""Storing a data set, with an account of what was left out and of what its splits share."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from factmask.datasets.leaks import overlap_with_train
from factmask.datasets.pairs import LEFT_OUT, PAIRS, TEXTS, Pair
from factmask.errors import FactmaskError
from factmask.progress import say
from factmask.sources.receipts import Receipt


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

    kept: list[Pair] = []
    left_out: dict[str, Counter[str]] = {}  # by reason and label
    for pair in pairs:
        if pair.split in LEFT_OUT:
            left_out.setdefault(pair.split, Counter())[pair.label] += 1
        else:
            kept.append(pair)
    files = {source.name: source.status for source in sources}
    check_ids(kept, ", ".join(files))
    rows = [(*p[:4], text_id(p.claim), list(map(text_id, p.evidence)), p.weight) for p in kept]
    splits = {"left_out": left_out, "overlap": overlap_with_train(kept)}
    TEXTS.write(texts_path, TEXTS.frame({"text_id": range(len(text_ids)), "text": list(text_ids)}))
    PAIRS.write(pairs_path, PAIRS.frame(rows), labels=labels, files=files, splits=splits)
    sizes = ", ".join(f"{n:,} {split}" for split, n in Counter(row[1] for row in rows).items())
    say(f"{pairs_path}: {sizes}; {len(text_ids):,} distinct texts")
    for reason, counts in left_out.items():
        say(f"{pairs_path}: left out {counts.total():,} pairs that {LEFT_OUT[reason]}.")


def check_ids(pairs: Iterable[Pair], files: object) -> None:
    for (key, split), count in Counter(p[:2] for p in pairs if p.split not in LEFT_OUT).items():
        if count > 1:
            problem = f"{count} {split} pairs have the id {key!r}. Give each row its own."
            raise FactmaskError(f"{files}: {problem}")
