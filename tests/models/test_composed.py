"""Pairs that are composed from frames."""

from random import Random

import numpy as np
import polars as pl
import pytest
from support.models import toy_setup, toy_vectors

from factmask.augmentation.synthetic.composed.amounts import amounts, dates
from factmask.augmentation.synthetic.composed.composer import COMPOSED_KINDS, Composer
from factmask.augmentation.synthetic.composed.frames import families
from factmask.augmentation.synthetic.composed.scenes import SceneWriter
from factmask.augmentation.synthetic.composed.stock import WordStock
from factmask.augmentation.synthetic.thesaurus import Thesaurus
from factmask.augmentation.synthetic.wording import AFFIRMING, DENYING, around
from factmask.masking.tokens.layers import word_of
from factmask.models.aligner.model import Aligner
from factmask.models.interface import Setup
from factmask.vectors.word_forms import inflected, plural

NAMES = [first + last for first in "BDFGHKLMNPRSTVZ" for last in ("ox", "arl", "ini", "udo")]


def parts(seed=0, words=NAMES):
    random, thesaurus = Random(seed), Thesaurus(words, toy_vectors(300))
    return WordStock([], thesaurus, random), thesaurus, random


def made(kind, count=300, **options):
    composer = Composer(*parts(**options))
    return [pair for _ in range(count) if (pair := composer.make(kind))]


def is_turned(pairs):
    """Whether the aligner's fixed features find that the evidence turns each claim around."""
    setup = Setup(toy_setup(model="aligner").settings, toy_vectors(300), 1, "cpu")
    examples = Aligner(setup).encode(pl.DataFrame(pairs, ["claim", "evidence"], orient="row"))
    return examples.compared(np.arange(len(pairs)), examples.lexicon)[1].pair[:, 4].numpy()


def test_every_frame_can_be_filled():
    writer = SceneWriter(*parts())
    for family in families():
        for frame in family.evidence:
            assert not any(map(str.isupper, writer.statement(writer.scene(family), frame)))


@pytest.mark.parametrize("kind", COMPOSED_KINDS)
def test_each_kind_gives_pairs_even_without_a_corpus(kind):
    pairs = made(kind, 100, words=[])
    assert len(pairs) > 5 and all(side and "  " not in side for pair in pairs for side in pair)


@pytest.mark.parametrize(
    "kind",
    [
        *("unchanged", "both negated", "negated and denied", "echoed", "echo negated"),
        *("claim negated", "denied", "roles swapped", "number changed", "reversed"),
    ],
)
def test_the_rules_that_read_mostly_agree_with_those_that_write(kind):
    assert (is_turned(made(kind)) == (COMPOSED_KINDS[kind][0] == "disagree")).mean() > 0.7


@pytest.mark.parametrize("worded", [amounts, dates])
@pytest.mark.parametrize("agree", [True, False])
def test_two_wordings_of_a_number_agree_as_asked(worded, agree):
    random = Random(0)
    pairs = [
        [f"Ann won {' '.join(side)} again" for side in worded(random, agree)] for _ in range(300)
    ]
    assert (is_turned(pairs) != agree).mean() > 0.97


@pytest.mark.parametrize(("wordings", "turns"), [(AFFIRMING, 0), (DENYING, 1)])
def test_only_a_denial_turns_a_statement_around(wordings, turns):
    texts = [" ".join(around(["Ann", "hired", "Bo"], phrase)) for phrase in wordings]
    found = is_turned([("Ann hired Bo", text) for text in texts])
    assert [text for text, turned in zip(texts, found, strict=True) if turned != turns] == []


def test_the_seed_fixes_them():
    assert made("unchanged", 20) == made("unchanged", 20) != made("unchanged", 20, seed=1)


def test_regular_endings():
    forms = [inflected("hire", "ed"), inflected("heavy", "er"), plural("city"), plural("boy")]
    assert list(map(word_of, forms)) == ["hired", "heavier", "cities", "boys"]
