import numpy as np
import polars as pl
import pytest
import torch
from support.models import fitted, toy_setup, toy_task

from factmask.errors import FactmaskError
from factmask.models.aligner import model
from factmask.models.aligner.matching import match


def setup_of(**settings):
    return toy_setup(model="aligner", batch_size=16, **settings)


def overlap_pairs(count, prefix):
    """The evidence has all of the claim's three words, two of them, or none."""
    rng, rows = np.random.default_rng(0), []
    for label in rng.choice(["agree", "disagree", "unrelated"], count).tolist():
        words = [f"{prefix}{n}" for n in rng.choice(500, 12, replace=False)]
        start = {"agree": 0, "disagree": 1, "unrelated": 3}[label]
        rows.append((label, " ".join(words[:3]), " ".join(words[start : start + 8])))
    return pl.DataFrame(rows, ["label", "claim", "evidence"], orient="row")


@pytest.mark.parametrize(
    "settings",
    [{"precision": "float32"}, {"precision": "bfloat16"}, {"second_opinion": 0.4}],
)
def test_what_it_learns_holds_for_words_that_it_never_saw(tmp_path, settings):
    setup = setup_of(random_masking=0.3, **settings)
    weights, _ = fitted(toy_task(tmp_path, overlap_pairs(400, "a")), setup)
    target, labels = overlap_pairs(100, "b"), toy_task(None).labels
    predicted = model.load(weights, setup).predict(target).argmax(axis=1)
    assert (predicted == labels.gold(target["label"])).mean() > 0.95


@pytest.mark.parametrize(("enough", "epochs"), [(1, 1), (201, 3), (10**6, 4)])
def test_a_small_data_set_gets_more_epochs(tmp_path, enough, epochs):
    _, history = fitted(toy_task(tmp_path), setup_of(subsample=100, enough_pairs=enough))
    assert len(history) == epochs


def test_the_second_opinion_learns_by_itself(tmp_path):
    setup = setup_of(second_opinion=1, epochs=12)
    weights, _ = fitted(toy_task(tmp_path, overlap_pairs(400, "a")), setup)
    target, labels = overlap_pairs(100, "b"), toy_task(None).labels
    predicted = model.load(weights, setup).predict(target).argmax(axis=1)
    assert (predicted == labels.gold(target["label"])).mean() > 0.9


def test_a_model_without_the_rules_reads_idioms_as_they_stand():
    verifier, pairs = (
        model.Aligner(setup_of()),
        pl.DataFrame({"claim": "pass away", "evidence": ""}),
    )
    weights = {name: value.numpy() for name, value in verifier.network.state_dict().items()}
    released = {name: value for name, value in weights.items() if "contrasts" not in name}
    for stored, word in ((weights, "die"), (released, "away")):
        assert word in model.load(stored, setup_of()).encode(pairs).sequences.vocabulary


def test_a_rare_word_weighs_more_than_a_common_one():
    pairs = pl.DataFrame({"claim": ["Foley said"] * 2, "evidence": ["Foley", "said"]})
    examples = model.Aligner(setup_of()).encode(pairs)
    sides = (torch.from_numpy(examples.sequences.padded(np.arange(2), side)) for side in (0, 1))
    rare, common = match(examples.lexicon, *sides).density[:, 0, 0]
    assert rare > 0.8 > 0.2 > common > 0


def test_padding_changes_nothing():
    long = " ".join(f"w{n}" for n in range(50))
    pairs = pl.DataFrame({"claim": ["w1 w2 not", long], "evidence": ["w7 w2 w3", long]})
    verifier = model.Aligner(setup_of(precision="float32"))
    forward = verifier.encode(pairs).training(np.random.default_rng(0))
    beside = forward(np.array([0, 1]))[0].softmax(0).detach()
    np.testing.assert_allclose(beside, verifier.predict(pairs[:1])[0], atol=1e-5)


def test_the_features_see_lemmas_neighbours_and_opposites():
    pairs = pl.DataFrame(
        {"claim": ["Ann increased prices\x1eprice"], "evidence": ["ann reduced price"]}
    )
    examples = model.Aligner(setup_of()).encode(pairs)
    sides = (torch.from_numpy(examples.sequences.padded(np.array([0]), side)) for side in (0, 1))
    features = match(examples.lexicon, *sides).claim.features[0, :3]
    name, exact, in_same_place, opposite, found = (features[:, n] for n in (2, 6, 10, 12, 15))
    assert name.tolist() == exact.tolist() == [1, 0, 0] and found.tolist() == [1, 0, 1]
    assert (in_same_place > 0).tolist() == (opposite > 0).tolist() == [False, True, False]


def test_blank_and_huge_texts_and_no_pairs():
    verifier, huge = model.Aligner(setup_of()), " ".join(f"x{n}" for n in range(20_000))
    pairs = pl.DataFrame({"claim": ["", "w1", "", huge], "evidence": ["", "", "w1", huge]})
    np.testing.assert_allclose(verifier.predict(pairs).sum(axis=1), [1] * 4, atol=1e-5)
    assert verifier.predict(pairs[:0]).shape == (0, 4)


def test_averaging_must_start_within_the_epochs_that_run(tmp_path):
    with pytest.raises(FactmaskError, match="average_from is past the last epoch of toy"):
        fitted(toy_task(tmp_path), setup_of(enough_pairs=600, average_from=2))


def test_words_match_by_spelling_or_lemma_and_not_by_their_first_letters():
    claim, evidence = "Austria went\x1ego building\x1ebuild", "Australia goes\x1ego building"
    examples = model.Aligner(setup_of()).encode(
        pl.DataFrame({"claim": claim, "evidence": evidence})
    )
    sides = (torch.from_numpy(examples.sequences.padded(np.array([0]), side)) for side in (0, 1))
    assert match(examples.lexicon, *sides).claim.features[0, :3, 15].tolist() == [0, 1, 1]
