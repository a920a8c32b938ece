from random import Random

import numpy as np
import polars as pl

import factmask
from factmask.diagnosis.explanation import sentences_of, without_words, words_of


def test_the_sentence_and_words_that_a_model_reads_are_found():
    def doubt(claim, evidence):
        return 0.1 + 0.5 * ("never" in evidence.split()) + 0.2 * ("Lee" in claim)

    model = factmask.Model(lambda pairs: [1 - doubt(*pair) for pair in pairs], labels="binary")
    filler = " ".join(f"It rained on day {n}." for n in range(30))
    evidence = [f"{filler} Dr. Lee never sang. He danced.", "Lee sang of it."]
    pairs = [("Lee sang.", evidence), ("Bo sang.", "Bo sang."), ("", evidence)]
    expected = [("Dr. Lee never sang.", ["never", "lee"]), ("", []), ("", [])]
    assert model.explain_pairs(pairs) == expected


def test_sentences_keep_their_titles_and_initials():
    expected = ["Mrs. J. Doe left the U.S. Army in 1990.", "She said “no.”", "It is NATO.", "Bye"]
    assert sentences_of([" ".join(expected)]) == expected


def test_the_deciding_words_move_a_trained_model_more_than_random_ones(finished):
    model = factmask.Model(finished.results / "models/da/fever/lexicalized/seed1")
    folder, random = finished.results / "datasets/fever", Random(0)
    text = pl.read_parquet(folder / "texts.parquet")["text"]
    rows = pl.read_parquet(folder / "pairs.parquet").filter(split="test").sample(12, seed=0)
    pairs = [(text[c], text.gather(e).to_list()) for c, e in rows["claim", "evidence"].rows()]
    found = model.explain_pairs(pairs)
    drawn = [
        random.sample(words_of(f"{claim} {sentence}"), len(words))
        for (claim, _), (sentence, words) in zip(pairs, found, strict=True)
    ]
    whole = model.probabilities(pairs)

    def loss(removed):
        after = model.probabilities(map(without_words, pairs, removed))
        return (whole - after)[np.arange(len(pairs)), whole.argmax(axis=1)].mean()

    assert loss([e.words for e in found]) > max(1.5 * loss(drawn), 0)
