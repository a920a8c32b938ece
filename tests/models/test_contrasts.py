"""What the fixed features find between a claim and its evidence."""

import numpy as np
import polars as pl
import pytest
import torch
from support.models import toy_setup, toy_vectors

from factmask.models.aligner.contrasts import GIST
from factmask.models.aligner.model import Aligner
from factmask.models.interface import Setup

REASONS = ("polarity", "opposite", "roles", "value")  # the first of a pair's contrasts
CASES = [
    ("Ann hired Bo", "Ann hired Bo in May", ""),
    ("Ann hired Bo", "Bo hired Ann", "roles"),
    ("Ann hired Bo", "Bo was hired by Ann", ""),
    ("Ann hired Bo", "Ann was hired by Bo", "roles"),
    ("Ann married Bo", "Bo married Ann", ""),
    ("Ann is the aunt of Bo", "Bo 's aunt is Ann", ""),
    ("Ann is the aunt of Bo", "Bo is Ann 's aunt", "roles"),
    ("Ann went from Oslo to Rome", "Ann went to Rome from Oslo", ""),
    ("Ann went from Oslo to Rome", "Ann went from Rome to Oslo", "roles"),
    ("Ann will sell it to Bo", "Bo will buy it from Ann", "opposite roles"),
    ("Ann is taller than Bo", "Ann is shorter than Bo", "opposite"),
    ("Ann is taller than Bo", "Bo is less tall than Ann", "opposite roles"),
    ("Ann is taller than Bo", "Bo is not as tall as Ann", "opposite roles"),
    ("Ann ate before Bo sang", "Before Bo sang , Ann ate", ""),
    ("Ann ate before Bo sang", "Bo sang after Ann ate", "opposite roles"),
    ("The ice is safe", "The ice is unsafe", "opposite"),
    ("Ann sang", "Bo did not dance , but Ann sang", ""),
    ("Ann never sang", "Ann did not dance , but she sang", "polarity"),
    ("Ann never sang", "It is false that Ann sang", ""),
    ("Ann sang", "A blog says Ann sang .\nThat is a hoax .", "polarity"),
    ("Ann has over 100 cows", "Ann has 140 cows", ""),
    ("Ann has fewer than 100 cows", "Ann has 140 cows", "value"),
    ("Ann has 12 cows", "Ann has twelve cows and 30 hens", ""),
    ("Ann left before 1990", "Ann left in 1990", "value"),
    ("Ann left before Bo", "Ann left in 1980 , and Bo in 1990", ""),
    ("Ann left after Bo", "Ann left in 1980 , and Bo in 1990", "value"),
    ("Ann is older than Bo", "Ann was born in 1980 , and Bo in 1990", ""),
    ("Ann fired Bo", "On Monday Bo fired Ann", "roles"),
    ("Ann ended second in the race", "Ann ended the race in second place", ""),
    ("Ann can lend tools", "We borrow tools from Ann", "opposite roles"),
    ("Ann has three children\x1echild", "Ann is a mother of 3", ""),
    ("Ann is the mother of Bo", "Bo is Ann 's daughter", "opposite roles"),
    ("Ann is the tallest\x1etall player", "No player is taller\x1etall than Ann", "opposite roles"),
    ("Ann is the tallest\x1etall player", "Another player is taller\x1etall than Ann", "roles"),
    ("Ann left before Bo", "Ann left first , and Bo left next", ""),
    ("Ann is faster\x1efast than Bo", "Ann ran it in 50 minutes\x1eminute and Bo in 55", ""),
    ("The rent rose\x1erise", "The rent went\x1ego down", "opposite"),
    ("The rent rose\x1erise", "The rent went\x1ego from 900 to 700", "opposite"),
    ("The road is concave", "The road is convex", "opposite"),
    ("It was made in Oslo", "It was not made in Rome but in Oslo", ""),
    ("It was made in Rome", "It was not made in Rome but in Oslo", "polarity"),
]


def contrasts(cases):
    setup = Setup(toy_setup(model="aligner").settings, toy_vectors(300), 1, "cpu")
    pairs = pl.DataFrame([case[:2] for case in cases], ["claim", "evidence"], orient="row")
    examples = Aligner(setup).encode(pairs)
    return examples.compared(np.arange(len(pairs)), examples.lexicon)[1]


def gist(name, claim, evidence):
    return contrasts([(claim, evidence)]).gist[0, GIST.index(name)].item()


@pytest.mark.parametrize("case", CASES, ids=lambda case: " / ".join(case[:2]))
def test_each_reason_turns_a_statement_around(case):
    *found, is_odd = contrasts([case]).pair[0, : len(REASONS) + 1].tolist()
    assert " ".join(name for name, flag in zip(REASONS, found, strict=True) if flag) == case[2]
    assert is_odd == len(case[2].split()) % 2


def test_a_pairs_contrasts_do_not_depend_on_its_batch():
    alone = torch.cat([contrasts([case]).pair for case in CASES])
    torch.testing.assert_close(contrasts(CASES).pair, alone)


@pytest.mark.parametrize(
    ("evidence", "is_usurped"),
    [
        ("Bo won the race", True),
        ("Bo won the race , and Ann came\x1ecome second", True),
        ("Ann won the race , and Bo came second", False),
        ("She won the race against Bo", False),
        ("Bo saw the race", False),
    ],
)
def test_another_name_takes_the_place_of_the_claims(evidence, is_usurped):
    assert gist("usurped", "Ann won the race", evidence) == is_usurped


def test_a_word_is_borne_out_by_a_narrower_one_and_not_by_a_broader_one():
    assert gist("linked", "an animal", "a dog") > 0.6 and gist("linked", "a dog", "an animal") == 0
