"""Evidence padded with other pairs' sentences, so that its length gives no label away."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from factmask.augmentation.ids import unclaimed
from factmask.augmentation.sentences import sentences_of

_SHARE = 0.5  # of the short texts; the others stay short, as a target's may be
_SHORT = 150  # tokens
_SPOTS = 1 << 16  # a spot picks one of a text's sentences, however many it has


@dataclass(frozen=True)
class Distractors:
    """Which sentences go where. It is drawn once, so that every mask's view gets the same."""

    plan: pl.DataFrame  # in order: the padded `row`, the `donor` row, and a `spot` or null for all

    @classmethod
    def draw(cls, pairs: pl.DataFrame, donors: int, most: int, seed: int) -> Self:
        """Up to `most` for a pair, whatever its label, from the first `donors` pairs."""
        random = np.random.default_rng(seed)
        is_short = pairs["evidence"].str.count_matches("[ \n]").to_numpy() < _SHORT
        rows = np.flatnonzero(is_short & (random.random(len(pairs)) < _SHARE))
        padded = np.repeat(rows, random.integers(1, most + 1, len(rows)))
        donor, spot = (random.integers(size, size=len(padded)) for size in (donors, _SPOTS))
        added = pl.DataFrame({"row": padded, "donor": donor, "spot": spot})
        plan = pl.concat([added, pl.DataFrame({"row": rows, "donor": rows})], how="diagonal")
        return cls(plan[random.permutation(len(plan))])

    def added_to(self, pairs: pl.DataFrame) -> pl.DataFrame:
        evidence = pairs["evidence"]
        texts = evidence.unique(maintain_order=True)
        text_of_row = evidence.replace_strict(texts, pl.int_range(len(texts), eager=True))
        sentences = sentences_of(unclaimed(texts)).with_row_index("first")
        spans = sentences.group_by("text").agg(pl.col("first").min(), count=pl.len())
        spot = pl.col("spot")
        sentence = pl.lit(sentences["sentence"]).gather(pl.col("first") + spot % pl.col("count"))
        part = pl.when(spot.is_null()).then(pl.lit(evidence).gather("row")).otherwise(sentence)
        padded = (
            self.plan.with_columns(text=text_of_row.gather(self.plan["donor"]).cast(pl.UInt32))
            .join(spans, on="text", how="left", maintain_order="left")
            .select("row", part=part)
            .filter(pl.col("part") != "")
            .group_by("row")
            .agg(pl.col("part").str.join("\n"))
            .sort("row")
        )
        return pairs.with_columns(evidence.clone().scatter(padded["row"], padded["part"]))
