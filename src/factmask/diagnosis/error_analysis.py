"""The paper's Section 3: which words draw an out-of-domain model's attention when it errs."""

from collections.abc import Sequence
from typing import Any

import polars as pl

NOUNS = ("NOUN", "PROPN")


def evidence_tokens(pairs: pl.DataFrame, annotations: pl.DataFrame) -> pl.DataFrame:
    """`id`, `word`, `pos` and `entity` for each token of the pairs' evidence, in order."""
    parts = pairs.select("id", text_id="evidence").explode("text_id")
    texts = annotations.join(parts, on="text_id", how="semi")
    span = pl.col("entities").struct
    in_entities = (
        texts.select("text_id", "entities")
        .explode("entities")
        .select("text_id", place=pl.int_ranges(span["start"], span["end"]), entity=True)
        .explode("place")
    )
    tokens = (
        texts.select("text_id", "pos", word="tokens")
        .explode("word", "pos")
        .drop_nulls()
        .with_columns(
            pl.col("word").str.to_lowercase(), place=pl.int_range(pl.len()).over("text_id")
        )
        .join(in_entities, on=["text_id", "place"], how="left", maintain_order="left")
    )
    joined = parts.join(tokens, on="text_id", maintain_order="left_right")
    return joined.select("id", "word", "pos", pl.col("entity").fill_null(False))


def analyse(
    runs: Sequence[tuple[pl.DataFrame, Sequence[pl.DataFrame]]], tokens: pl.DataFrame
) -> tuple[pl.DataFrame, dict[str, Any]]:
    """The shares of each part of speech, and a summary, pooled over seeds.

    `runs` has each seed's `attention.top_words`: the in-domain model's, and the other models'.
    """
    by_seed = [_select(inside, others, tokens) for inside, others in runs]
    attended, everything = (pl.concat(frames) for frames in zip(*by_seed, strict=True))
    counts = [
        frame.group_by("pos").len(name)
        for name, frame in (("attended", attended), ("evidence", everything))
    ]
    distribution = (
        counts[1]
        .join(counts[0], on="pos", how="left")
        .fill_null(0)
        .select(
            "pos",
            "attended",
            attended_share=100.0 * pl.col("attended") / max(len(attended), 1),
            evidence="evidence",
            evidence_share=100.0 * pl.col("evidence") / max(len(everything), 1),
        )
        .sort("attended", "evidence", "pos", descending=[True, True, False])
    )
    seeds = [{"pairs": words["id"].n_unique(), **_summary(top, words)} for top, words in by_seed]
    return distribution, {**_summary(attended, everything), "by_seed": seeds}


def _select(
    inside: pl.DataFrame, others: Sequence[pl.DataFrame], tokens: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Of the pairs that only the in-domain model gets right: the top words that only another
    model has, each at its first occurrence, and all evidence tokens. Without another model, the
    in-domain model's own errors and top words count."""
    errors = inside.filter(right=False).select("id", word="words")
    if others:
        errors = (
            pl.concat(others)
            .join(inside, on="id", suffix="_inside")
            .filter(right=False, right_inside=True)
            .select("id", word=pl.col("words").list.set_difference("words_inside"))
        )
    everything = tokens.join(errors, on="id", how="semi", maintain_order="left")
    first = everything.unique(["id", "word"], keep="first", maintain_order=True)
    return first.join(errors.explode("word"), on=["id", "word"], how="semi"), everything


def _summary(attended: pl.DataFrame, everything: pl.DataFrame) -> dict[str, Any]:
    """Shares are in percent, and None where there is nothing to count."""
    is_noun = pl.col("pos").is_in(NOUNS)
    shares = {
        "words": pl.len(),
        "noun_share": 100 * is_noun.mean(),
        "entity_share_of_nouns": 100 * pl.col("entity").filter(is_noun).mean(),
    }
    return {
        "attended": attended.select(**shares).row(0, named=True),
        "evidence": everything.select(**shares).row(0, named=True),
    }
