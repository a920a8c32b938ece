"""Run one seed's models on a few pairs of each evaluation set, for the report's browser."""

from pathlib import Path

import polars as pl

from factmask.datasets.labels import LABEL_SPACES, LabelSpace
from factmask.diagnosis.attention import evidence_attention, load_verifier
from factmask.diagnosis.examples import EXAMPLES, choose_examples
from factmask.environment import Environment
from factmask.evaluation.predictions import prediction_frame
from factmask.masking.store import MASKED
from factmask.masking.tokens.layers import without_lemmas
from factmask.models.decomposable_attention.model import DecomposableAttention
from factmask.vectors.store import Vectors


def run(
    cards: list[Path],
    weights: list[Path],
    masked: list[Path],
    vectors: Path,
    examples: Path,
    versions: list[tuple[str, str]],
    targets: list[tuple[str, str, str]],
    per_label: int,
    environment: Environment,
) -> None:
    """`versions` has each model's domain and mask; `targets` each file's set, split and mask."""
    shared = Vectors.open(vectors)
    verifiers = [
        load_verifier(*files, shared, environment.device)
        for files in zip(cards, weights, strict=True)
    ]
    chosen: dict[str, list[str]] = {}
    frames = []
    for path, (dataset, split, mask) in zip(masked, targets, strict=True):
        space = LABEL_SPACES[MASKED.about(path)["labels"]]
        test = MASKED.scan(path).filter(split=split)
        if dataset not in chosen:
            chosen[dataset] = choose_examples(test.collect(), space, per_label)
        pairs = test.filter(pl.col("id").is_in(chosen[dataset])).collect()
        frames += [
            _explain(verifier, pairs, space).with_columns(
                dataset=pl.lit(dataset), mask=pl.lit(mask), train=pl.lit(train)
            )
            for verifier, (train, trained_with) in zip(verifiers, versions, strict=True)
            if trained_with == mask
        ]
    EXAMPLES.write(examples, frames, seed=verifiers[0].setup.seed)


def _explain(
    verifier: DecomposableAttention, pairs: pl.DataFrame, space: LabelSpace
) -> pl.DataFrame:
    probabilities = verifier.predict(pairs)
    weight = {(row, word): w for row, word, w in evidence_attention(verifier, pairs).rows()}
    pairs = pairs.with_columns(
        without_lemmas(pl.col("claim", "evidence")).str.replace_all("\n", " ")
    )
    attention = [
        [weight.get((row, word), 0.0) for word in text.split(" ") if word]
        for row, text in enumerate(pairs["evidence"].str.to_lowercase())
    ]
    return prediction_frame(pairs, probabilities, space).with_columns(
        pairs["claim"],
        pairs["evidence"],
        probability=pl.Series(space.probabilities(probabilities).max(axis=1)),
        attention=pl.Series(attention, dtype=pl.List(pl.Float32)),
    )
