"""Nothing that a model is scored on stands in its training pairs, unless that is said."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factmask.datasets import own, scifact
from factmask.datasets.leaks import overlap_with_train, without_leaks
from factmask.datasets.own_settings import Layout
from factmask.datasets.pairs import PAIRS, Pair
from factmask.datasets.saving import write_dataset
from factmask.datasets.splitting import split_off
from factmask.datasets.stories import with_stories

SPELLINGS = [str, str.upper, lambda text: f" {text}!", lambda text: text.replace(" ", "  ,")]
LONG = "The bridge over the river was opened to traffic in May"


def pair(claim, evidence, split="train", label="SUPPORTS", story="", key=""):
    return Pair(key or f"{claim}/{evidence}", split, story, label, claim, [evidence])


def drawn(pairs, share=0.2):
    return split_off(with_stories(pairs), "test", share, "test")


@given(
    st.lists(
        st.tuples(
            st.integers(0, 40),
            st.integers(0, 40),
            st.sampled_from(["", "", "s1", "s2", "s3"]),
            st.sampled_from(["agree", "unrelated"]),
            st.sampled_from(SPELLINGS),
        ),
        max_size=120,
    )
)
def test_no_claim_evidence_or_story_is_on_both_sides(rows):
    pairs = drawn([
        pair(spell(f"claim {c}"), spell(f"text {e}"), label=label, story=story, key=str(n))
        for n, (c, e, story, label, spell) in enumerate(rows)
    ])  # fmt: skip
    for column in range(3):
        train, test = (
            {row[column] for row, done in zip(rows, pairs, strict=True) if done.split == split}
            for split in ("train", "test")
        )
        assert not train & test - {""}


def test_twins_stay_together_and_none_is_lost():
    pairs = drawn([pair(f"claim {n}", SPELLINGS[n % 4](f"text {n // 2}")) for n in range(200)])
    assert Counter(p.split for p in pairs) == {"train": 160, "test": 40}
    assert [p.split for p in pairs[::2]] == [p.split for p in pairs[1::2]]


def test_a_sentence_that_two_lists_share_ties_them():
    pairs = [
        Pair(str(n), "train", "", "agree", f"c{n}", [f"{LONG} {n // 2}", f"t{n}"])
        for n in range(99)
    ]
    splits = [p.split for p in drawn(pairs)]
    assert splits[:-1:2] == splits[1::2] and "test" in splits


def test_a_chain_is_cut_and_loses_few_pairs():
    chain = [pair(f"claim {n // 2}", f"text {(n + 1) // 2}") for n in range(1000)]
    sizes = Counter(p.split for p in drawn(chain))
    assert sizes["test"] == pytest.approx(200, abs=25) and 0 < sizes["crossing"] <= 10


@pytest.mark.parametrize("hub", ["", "No evidence was found."])
def test_a_text_that_most_rows_repeat_loses_none(hub):
    sizes = Counter(
        p.split for p in drawn([pair(f"c{n}", hub if n % 3 else f"t{n}") for n in range(300)])
    )
    assert sizes == {"train": 240, "test": 60}


@pytest.mark.parametrize(
    ("train", "fate"),
    [
        (pair(LONG, "It opened."), "copy"),
        (pair(LONG.upper() + "!", " it opened", label="REFUTES"), "copy"),
        (pair(LONG.replace("river", "rivr"), "It opened."), "copy"),
        (pair(LONG.replace("was", "was not"), "It opened.", label="REFUTES"), "train"),
        (pair("Another claim", "It opened."), "train"),
        (pair("Another claim", "Other text", story="bridge"), "same_story"),
        (pair(LONG, "It opened.", split="dev"), "copy"),
    ],
)
def test_copies_leave_training_and_the_test_set_stays(train, fate):
    test = pair(LONG, "It opened.", "test", story="bridge")
    assert without_leaks([train, test], by_story=True) == [train._replace(split=fate), test]


def test_what_is_left_out_and_what_is_shared_are_counted(tmp_path):
    pairs = [pair("a", "b"), pair("c", "d"), pair("a", "b", "test"), pair("e", "D.", "test")]
    files = tmp_path / "pairs", tmp_path / "texts"
    write_dataset(without_leaks(pairs), *files, labels="binary", sources=[])
    assert PAIRS.read(files[0])["split"].to_list() == ["train", "test", "test"]
    assert PAIRS.about(files[0])["splits"] == {
        "left_out": {"copy": {"SUPPORTS": 1}},
        "overlap": {"test": {"pairs": 2, "claim": 0, "evidence": 1}},
    }


def test_real_twins_are_never_split(shared_data):
    layout = Layout(
        columns={"claim": "sentence2", "evidence": "sentence1", "label": "gold_label"},
        labels={"entailment": "agree", "neutral": "discuss", "contradiction": "disagree"},
    )
    file = shared_data / "counterfactual_snli/revised_combined/train.tsv"
    pairs = own.read_pairs({"file": file}, layout)
    assert overlap_with_train(pairs)["test"] == {"pairs": 1333, "claim": 0, "evidence": 0}


def test_scifacts_shared_abstracts_are_measured(shared_data):
    names = "claims_train.jsonl", "claims_dev.jsonl", "corpus.jsonl.gz"
    pairs = scifact.read(*(shared_data / "scifact" / name for name in names))
    train = {tuple(p.evidence) for p in pairs if p.split == "train"}
    shared = sum(tuple(p.evidence) in train for p in pairs if p.split == "test")
    assert 100 < shared <= overlap_with_train(pairs)["test"]["evidence"] < shared + 10
