"""The model's scores beside the baselines', and whether its probabilities can be trusted."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import Pair
from factmask.diagnosis.probe.baselines import baselines
from factmask.diagnosis.probe.figures import Json, figure, mean, share
from factmask.diagnosis.probe.replies import Replies
from factmask.evaluation.calibration import reliability
from factmask.evaluation.fixed_predictions import assess

MODEL = "model"


def scores(pairs: Sequence[Pair], others: Sequence[Pair], replies: Replies, name: str) -> Json:
    """By system. The baselines learn from the `others` too, and have the model's `lead`."""
    space, said = LABEL_SPACES[name], pl.Series(replies.verdicts(pairs, name))
    gold, stories = pl.Series([p.label for p in pairs]), pl.Series([p.story for p in pairs])
    systems = {MODEL: said} | baselines([*pairs, *others], len(pairs), space)
    table, tests = assess(gold, systems, stories, space)
    found: Json = {system: {} for system in systems}
    for row in table.iter_rows(named=True):
        found[row["system"]][row["metric"]] = figure(row["value"], row["low"], row["high"])
        found[row["system"]]["doubt"] = row["doubt"]
    for row in tests.iter_rows(named=True):
        lead = [None if row[key] is None else -row[key] for key in ("high", "low")]
        found[row["system"]]["lead"] = figure(-row["difference"], *lead)
    is_wrong = space.gold(gold) != space.gold(said)
    wrong = ([pair] for pair, fault in zip(pairs, is_wrong, strict=True) if fault)
    found[MODEL]["examples"] = replies.examples(wrong, name)
    return found


def calibration(pairs: Sequence[Pair], replies: Replies, name: str) -> Json:
    gold = LABEL_SPACES[name].gold(pl.Series([pair.label for pair in pairs]))
    probabilities = replies.probabilities(pairs, name)
    bins, order = reliability(probabilities, gold), probabilities.max(axis=1).argsort(kind="stable")
    # From here on, pairs are in the order of confidence, and so of their bins.
    top, is_right = probabilities.max(axis=1)[order], (probabilities.argmax(axis=1) == gold)[order]
    pairs = [pairs[place] for place in order]
    stories, gaps = [pair.story for pair in pairs], top.astype(float) - is_right
    parts = np.split(np.arange(len(pairs)), np.cumsum(bins["pairs"].to_list())[:-1])
    signs = np.concatenate([np.full(len(part), np.sign(gaps[part].sum())) for part in parts])
    noise = sum(np.sqrt(2 / np.pi * np.abs(top[part] @ (1 - top[part]))) for part in parts)
    surest_faults = np.flatnonzero(~is_right)[-10:]
    return {
        "error": mean(signs * gaps, stories, least=0),
        "error_by_chance": round(100 * float(noise) / len(pairs), 2),  # of a calibrated model
        "confidence": mean(top, stories, least=0),
        "overconfidence": mean(gaps, stories),
        "bins": [
            {
                "confidence": round(confidence, 2),
                "accuracy": share(is_right[part], [stories[place] for place in part]),
            }
            for confidence, part in zip(bins["confidence"], parts, strict=True)
        ],
        "examples": replies.examples(([pairs[place]] for place in surest_faults), name),
    }
