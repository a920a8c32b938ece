"""Evidence padded with other pairs' sentences, so that its length gives no label away."""

from random import Random

import polars as pl

from factmask.models.controls.ids import unclaimed

_SHARE = 0.5  # of the short texts; the others stay short, as a target's may be
_SHORT = 150  # tokens


def with_distractors(
    pairs: pl.DataFrame, sentences: pl.Series, most: int, random: Random
) -> pl.DataFrame:
    """Up to `most` of the sentences go before and after the evidence, whatever the label."""
    pool = [unclaimed(sentence) for sentence in sentences.unique(maintain_order=True)]

    def padded(evidence: str) -> str:
        parts = random.choices(pool, k=random.randint(1, most))
        parts.insert(random.randint(0, len(parts)), evidence)
        return " ".join(filter(None, parts))

    short = (pairs["evidence"].str.count_matches(" ", literal=True) < _SHORT).arg_true()
    chosen = [row for row in short if pool and random.random() < _SHARE]
    texts = pl.Series(map(padded, pairs["evidence"].gather(chosen)), dtype=pl.String)
    return pairs.with_columns(pairs["evidence"].clone().scatter(chosen, texts))
