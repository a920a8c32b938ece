"""Guessing labels from one side of the pairs, by models that never saw the text that they judge."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import numpy.typing as npt
import polars as pl
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import chi2
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from factmask.datasets.gists import gist
from factmask.datasets.treebank import unescape
from factmask.diagnosis.audit import TOKEN
from factmask.progress import track

Floats = npt.NDArray[np.float64]
Indices = npt.NDArray[np.int64]

LENGTH = "\0"  # starts the cue that stands for a text's length

_FOLDS = 5
_FEWEST_TEXTS = 3  # with a cue
_CHANCE = 0.01  # a cue is used if it leans to a label by more than all but this share of noise
_PENALTY = 3.0
_TELLING = 0.25  # what a cue must add to a logit to be named
_TOKEN = re.compile(TOKEN)


@dataclass(frozen=True)
class Guess:
    """For each pair. A cue is a phrase, or a range of lengths."""

    lean: Floats  # (pairs, labels): what the text adds to each label's logit
    cue: npt.NDArray[np.object_]  # the one that says most for the pair's own label, if it says much


def guess(
    side: str,
    texts: Sequence[str],
    labels: Indices,
    stories: Indices,
    learnt: npt.NDArray[np.bool_],
) -> Guess:
    """Labels are numbered from 0. Only the `learnt` pairs train a model.

    A story stays in one fold. So does a text, which goes with the story of its first pair.
    """
    rows = pl.DataFrame({"gist": numbered(list(map(gist, texts))), "label": labels})
    rows = rows.with_columns(story=stories, learnt=learnt)
    groups = rows.select(pl.first("story").over("gist"))["story"].to_numpy()
    groups = np.random.default_rng(0).permutation(groups.max() + 1)[groups]  # order sets the folds
    # A text counts once for each label that it has, or a much-used one would pass for a pattern.
    teaches = learnt & rows.drop("story").to_struct().is_first_distinct().to_numpy()
    lean, strength = np.zeros((len(texts), labels.max() + 1)), np.zeros(len(texts))
    best = np.zeros(len(texts), np.int64)
    names, cues = _cues(list(dict.fromkeys(texts)), word_pairs=side == "claim")
    text_of = numbered(texts)
    count = min(_FOLDS, len(np.unique(groups)))
    folds = list(GroupKFold(count).split(groups, groups=groups)) if count > 1 else []
    for others, own in track(folds, f"Guessing from the {side}"):
        train = others[teaches[others]]
        slopes = _slopes(cues[text_of[train]], labels[train], lean.shape[1])
        logits = (cues @ slopes)[text_of]
        lean[own] = logits[own] - logits[others].mean(axis=0)
        for label in np.unique(labels[own]):
            chosen = own[labels[own] == label]
            says = csr_array(cues[text_of[chosen]] * slopes[:, label])
            best[chosen], strength[chosen] = says.argmax(axis=1), says.max(axis=1).toarray()
    return Guess(lean, np.where(strength > _TELLING, names[best], ""))


def cues_of(text: str, word_pairs: bool) -> list[str]:
    tokens = _TOKEN.findall(unescape(text).lower())
    shortest = 1 << len(tokens).bit_length() >> 1
    length = f"{LENGTH}{shortest} to {max(2 * shortest - 1, 0)} tokens"
    phrases = pairwise(tokens) if word_pairs else ()
    return [length, *tokens, *(f"{a} {b}" for a, b in phrases if a[0].isalnum() and b[0].isalnum())]


def _cues(texts: list[str], word_pairs: bool) -> tuple[npt.NDArray[np.object_], csr_array]:
    """Their names, and (texts, cues): whether the text has the cue."""
    vectorizer = CountVectorizer(
        analyzer=lambda text: cues_of(text, word_pairs), binary=True, dtype=np.float32
    )
    cues = csr_array(vectorizer.fit_transform(texts))
    counts = cues.sum(axis=0)
    common = counts >= min(_FEWEST_TEXTS, counts.max())
    return vectorizer.get_feature_names_out()[common], cues[:, common]


def _slopes(cues: csr_array, labels: Indices, label_count: int) -> Floats:
    """(cues, labels), of a logistic regression on the cues that lean to a label."""
    slopes = np.zeros((cues.shape[1], label_count))
    present = np.unique(labels)
    if len(present) < 2 or not (used := chi2(cues, labels)[1] < _CHANCE).any():
        return slopes
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        found = LogisticRegression(C=1 / _PENALTY, max_iter=200).fit(cues[:, used], labels).coef_
    slopes[np.ix_(used, present)] = found.T if len(present) > 2 else found.T * [-0.5, 0.5]
    return slopes


def numbered(texts: Sequence[str]) -> Indices:
    """Equal texts get one number, in order of appearance."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(text, len(numbers)) for text in texts])
