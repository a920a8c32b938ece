"""What the fixed features find between a claim and its evidence."""

import numpy as np
import polars as pl
import pytest
import torch
from support.models import toy_setup, toy_vectors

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
]


def contrasts(cases):
    setup = Setup(toy_setup(model="aligner").settings, toy_vectors(300), 1, "cpu")
    pairs = pl.DataFrame([case[:2] for case in cases], ["claim", "evidence"], orient="row")
    examples = Aligner(setup).encode(pairs)
    return examples.compared(np.arange(len(pairs)), examples.lexicon)[1].pair


@pytest.mark.parametrize("case", CASES, ids=lambda case: " / ".join(case[:2]))
def test_each_reason_turns_a_statement_around(case):
    *found, is_odd = contrasts([case])[0, : len(REASONS) + 1].tolist()
    assert " ".join(name for name, flag in zip(REASONS, found, strict=True) if flag) == case[2]
    assert is_odd == len(case[2].split()) % 2


def test_a_pairs_contrasts_do_not_depend_on_its_batch():
    alone = torch.cat([contrasts([case]) for case in CASES])
    torch.testing.assert_close(contrasts(CASES), alone)
