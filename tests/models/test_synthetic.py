import re
from itertools import chain
from random import Random
from statistics import mean

import polars as pl
import pytest
from support.models import toy_setup, toy_task, toy_vectors, views_of

from factmask.augmentation.synthetic.edits import Editor
from factmask.augmentation.synthetic.pairs import PairMaker
from factmask.augmentation.synthetic.thesaurus import Thesaurus
from factmask.augmentation.synthetic.wording import AFFIRMING
from factmask.masking.shared.tags import TAG_MARK
from factmask.masking.shared.word_lists import NEGATIONS
from factmask.vectors.opposites import poles
from factmask.vectors.relations import WordRelation, related

PEOPLE = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
TOWNS = ["Oslo", "Rome", "Lima", "Kyiv", "Doha"]


def corpus(people=PEOPLE, towns=TOWNS):
    sentences = [
        f"{person} was the painter who {verb} prices in {town} during {1900 + n} ."
        for n, (person, town, verb) in enumerate(
            (p, t, v) for p in people for t in towns for v in ("increased", "reduced")
        )
    ]
    claims = [" ".join(sentence.split(" ")[:4]) for sentence in sentences]
    return pl.DataFrame({"label": "agree", "claim": claims, "evidence": sentences})


def made(kind, train=None):
    train = corpus() if train is None else train
    setup = toy_setup(omit_edits=["pronoun"])
    maker = PairMaker(train, setup.settings, setup.vectors, Random(0))
    pairs = [pair for _ in range(150) if (pair := maker.make(kind))]
    assert len(pairs) > 10
    return [tuple(set(side.split(" ")) for side in pair) for pair in pairs]


def new_pairs(train, seed=1, **settings):
    [view] = views_of(toy_task(None, train), toy_setup(seed, **settings))
    return view[len(train) :]


def facts(tokens):
    return {token for token in tokens if token in PEOPLE + TOWNS or token.isdigit()}


def is_negated(tokens):
    return bool(tokens & {*NEGATIONS, "unable", "yet", "failed", "refused"})


def test_a_supported_claim_adds_no_name_number_or_negation():
    assert all(facts(c) <= e and not is_negated(c) for c, e in made("unchanged"))


def test_a_swap_brings_in_a_word_that_the_evidence_lacks():
    pairs = made("word swapped")
    assert all(claim - evidence for claim, evidence in pairs)
    assert sum(not facts(claim) <= evidence for claim, evidence in pairs) > len(pairs) / 2


def test_a_swap_never_brings_a_synonym():
    rising = ["increase", "raise", "rise", "grow", "boost", "elevate", "enhance"]
    editor = Editor(Thesaurus([*rising, "fall"], toy_vectors()), Random(0))
    swaps = [editor.swapped(["increase"], 0, rising[:1]) for _ in range(100)]
    assert not [swap for swap in swaps if swap and swap[0] in rising] and ["fall"] in swaps


def test_opposites_cover_inflections_and_no_other_words():
    assert poles()["denied"] == -poles()["confirms"] and poles()["stopped"] == poles()["blocking"]
    assert not {"news", "lasted", "presented"} & poles().keys()


def test_a_reversed_claim_has_the_opposite_word():
    for claim, evidence in made("word reversed"):
        opposites = (related(word, WordRelation.OPPOSITE) for word in evidence | claim)
        assert claim.intersection(chain.from_iterable(opposites))


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("claim negated", (1, 0)), ("evidence negated", (0, 1)), ("both negated", (1, 1))],
)
def test_the_negation_is_on_its_side(kind, expected, monkeypatch):
    plain = [phrase for phrase in AFFIRMING if not is_negated({*phrase})]  # not "it is not a hoax"
    monkeypatch.setattr("factmask.augmentation.synthetic.pairs.AFFIRMING", plain)
    assert {tuple(map(is_negated, pair)) for pair in made(kind)} == {expected}


def test_a_removed_sentence_leaves_only_its_neighbours():
    first, second = corpus()["evidence"][[0, -1]]
    train = corpus()[:1].with_columns(evidence=pl.lit(f"{first}\n{second}"))
    for claim, evidence in made("sentence removed", train):
        assert evidence in (set(first.split()), set(second.split())) and not facts(claim) & evidence


def test_a_hedge_adds_words_to_the_evidence():
    known = set(" ".join(corpus()["evidence"]).split())
    assert all(evidence - known for _, evidence in made("evidence hedged"))


def test_the_count_follows_the_setting_up_to_what_the_corpus_bears():
    assert len(new_pairs(corpus(), synthetic_pairs=100)) == 100
    assert len(new_pairs(corpus(), synthetic_pairs=10**9)) == 4 * len(corpus())
    assert new_pairs(corpus().with_columns(evidence=pl.lit("")), synthetic_pairs=9).is_empty()


def test_the_seed_fixes_them():
    first, again, other = (new_pairs(corpus(), seed, synthetic_pairs=50) for seed in (1, 1, 2))
    assert first.equals(again) and not first.equals(other)


def test_omitted_edits_take_their_stance_along():
    pairs = new_pairs(corpus(), synthetic_pairs=200, omit_edits=["swap", "opposite", "negation"])
    assert set(pairs["label"]) == {"agree", "discuss", "unrelated", "NOT ENOUGH INFO"}


def test_composed_pairs_can_be_left_out_and_get_no_distractors():
    settings = {"model": "aligner", "synthetic_pairs": 200, "distractors": 50}
    lines = new_pairs(corpus(), **settings)["evidence"].str.count_matches("\n")
    assert lines[:60].max() > 5 > lines[60:].max()
    rest = new_pairs(corpus(), omit_edits=["composed"], **settings)["evidence"]
    assert len(rest) == 200 and rest.str.contains("painter|prices").all()


def test_a_stance_that_the_source_lacks_gets_more_pairs():
    sources = (corpus(), corpus().with_columns(label=pl.lit("unrelated")))
    labels = [new_pairs(s, synthetic_pairs=240, omit_edits=["composed"])["label"] for s in sources]
    assert (labels[1] == "agree").sum() > 2 * (labels[0] == "agree").sum()


def test_a_sentence_on_the_same_topic_lacks_part_of_the_claim():
    setup = toy_setup()
    maker = PairMaker(corpus(), setup.settings, setup.vectors, Random(0))
    pairs = [pair for _ in range(150) if (pair := maker.make("same topic"))]
    lines = [({*claim.split()}, {*x.split()}) for claim, text in pairs for x in text.split("\n")]
    assert all(claim - line for claim, line in lines)
    assert sum(bool(claim & line) for claim, line in lines) > 0.9 * len(lines) > 0


def test_a_long_claim_is_borne_out_only_with_its_own_sentence():
    random, words = Random(0), [f"{a}{b}o" for a in "bdfgklmnprst" for b in "bdfgklmnprst"]
    sentences = [" ".join(random.sample(words, 16)) for _ in range(200)]
    train = pl.DataFrame({"label": "agree", "claim": "bbo", "evidence": sentences})
    setup = toy_setup()
    reteller = PairMaker(train, setup.settings, setup.vectors, random).reteller()

    def shares(kind):
        pairs = [pair for _ in range(200) if (pair := reteller.make(kind))]
        assert {evidence.count("\n") + 1 for _, evidence in pairs} >= {1, 2, 4}
        return mean(
            max(len({*claim.split()} & {*line.split()}) for line in evidence.split("\n"))
            for claim, evidence in pairs
        )

    assert shares("unchanged") > 1.4 * shares("only context") > 0


def test_under_a_mask_the_ids_are_as_the_mask_would_give_them():
    train = corpus(
        [f"{TAG_MARK}person-c{n}" for n in (1, 2)], [f"{TAG_MARK}location-e{n}" for n in (1, 2, 3)]
    )
    for kind in ("unchanged", "word swapped", "other evidence"):
        for pair in made(kind, train):
            claim, evidence = ({token for token in side if "-" in token} for side in pair)
            assert all(re.fullmatch(rf"{TAG_MARK}\w+-c[1-9]", tag) for tag in claim)
            assert all(re.fullmatch(rf"{TAG_MARK}\w+-e[1-9]", tag) for tag in evidence - claim)
            if kind != "word swapped":
                assert claim & evidence == (claim if kind == "unchanged" else set())
