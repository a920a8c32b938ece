from random import Random

import numpy as np
import pytest
import torch
from support.tiny_deberta import WORDS, save_tiny_deberta
from transformers import AutoModelForSequenceClassification

from factmask.models.ready.attention import Remaining, position_buckets
from factmask.models.ready.dense import Dense, IntegerDense, has_integers
from factmask.models.ready.encoder import Encoder
from factmask.models.ready.head import OVERLAPS
from factmask.models.ready.inputs import LONGEST_INPUT, Reader, Tokens

CPU = torch.device("cpu")
needs_integers = pytest.mark.skipif(not has_integers(CPU), reason="no integer kernels")


@pytest.fixture(scope="module")
def folder(made_once):
    return made_once("deberta", save_tiny_deberta)


@pytest.fixture(scope="module")
def batch():
    random, sizes = Random(0), [(5, 20), (1, 0), (12, 150), (3, 2), (8, 40)]
    return [Tokens(*(random.choices(range(4, 500), k=n) for n in size)) for size in sizes]


@pytest.fixture(scope="module")
def reader(folder):
    return Reader(folder, Encoder(folder, CPU).words)


def test_whole_and_in_float32_it_is_the_model_of_transformers(folder, batch):
    network = AutoModelForSequenceClassification.from_pretrained(folder).eval()
    with torch.no_grad():
        theirs = [network(torch.tensor([x.ids]), output_hidden_states=True) for x in batch]
    ours = Encoder(folder, CPU, kept_evidence={})(batch)
    logits = np.vstack([output.logits[:, [0, 2, 1]] for output in theirs])
    np.testing.assert_allclose(ours[:, :3], logits, atol=1e-4)
    claim = theirs[0].hidden_states[-2][0, -6:-1].mean(0)
    np.testing.assert_allclose(ours[0, -64:], claim, atol=1e-4)


@needs_integers
def test_in_integers_it_is_close_and_no_pair_depends_on_its_batch(folder, batch):
    exact = Encoder(folder, CPU, kept_evidence={})
    ranges = exact.measure_ranges(batch)
    error = np.abs(Encoder(folder, CPU, ranges, {})(batch) - exact(batch))
    assert 0 < error.mean() < 0.1 * np.abs(exact(batch)).mean()
    narrowing = Encoder(folder, CPU, ranges, {0: 0.5, 2: 0.1})
    np.testing.assert_array_equal(narrowing(batch), np.vstack([narrowing([x]) for x in batch]))


@needs_integers
def test_integer_kernels_meet_few_sizes(folder, batch, monkeypatch):
    ranges = Encoder(folder, CPU, kept_evidence={}).measure_ranges(batch)
    sizes, call = set(), IntegerDense.__call__
    monkeypatch.setattr(IntegerDense, "__call__", lambda s, x: sizes.add(len(x)) or call(s, x))
    encoder = Encoder(folder, CPU, ranges, {0: 0.5})
    for length in range(1, 60):
        encoder([Tokens([7], [8] * length)])
    assert sizes == {32, 64}


@needs_integers
def test_one_huge_input_leaves_the_others_their_digits():
    torch.manual_seed(0)
    rows, exact = torch.randn(50, 64), Dense(torch.randn(32, 64), torch.randn(32))
    rows[:, 0] = 300 + 20 * rows[:, 0]
    exact.weight[:, 0] /= 20
    rounded = IntegerDense(exact, rows.mean(0), rows.std(0))
    assert (rounded(rows) - exact(rows)).norm() < 0.03 * (exact(rows) - exact(rows).mean(0)).norm()


def test_narrowing_keeps_the_claim_and_the_phrase_that_it_attends_to():
    tokens = Tokens([7, 8], list(range(100, 200)))
    pair = Remaining(
        tokens, position_buckets({"position_buckets": 16, "max_position_embeddings": 64})
    )
    attention = torch.full((1, len(pair), len(pair)), 1e-3)
    attention[0, -2, 71] = 1
    pair.note_interest(attention, torch.ones(1, len(pair), 4))
    kept = [tokens.ids[row] for row in pair.narrow(0)]
    assert len(kept) == len(pair) == 16 + 5 and kept[0] == 1 and kept[-4:] == [2, 7, 8, 2]
    assert {168, 169, 170, 171, 172} < set(kept)


def test_of_long_evidence_the_sentences_on_the_claim_are_read_in_order(reader):
    sentences = [" ".join(f"W{10 * n + k}" for k in range(10)) + " ." for n in range(40)]
    claim = "W381 W383 W205 W207"
    evidence = [WORDS[n] for n in reader(claim, [" ".join(sentences)]).evidence]
    assert 90 < len(evidence) < 120 and evidence.index("W205") < evidence.index("W381")
    assert reader(claim, sentences) == reader(claim, [" ".join(sentences)])
    assert len(reader(claim, sentences[:8]).evidence) == 88


def test_overlap_grows_with_the_shared_tokens(reader):
    texts = ("", "W300", "W400 W300", "W401 W400")
    blank, none, half, whole = (reader.overlap(reader("W400 W401", [text])) for text in texts)
    assert len(whole) == OVERLAPS and blank[1] == none[1] == none[3] == 0
    assert (half[1], whole[0], whole[1]) == pytest.approx((0.5, 1, 1), abs=0.01)


def test_any_pair_fits_the_encoder(reader, capsys):
    text = " ".join(WORDS[7:] * 5)
    assert len(reader(text, [text]).ids) < LONGEST_INPUT
    assert "claims are cut after 256 tokens" in capsys.readouterr().err
    assert reader("", []) == reader(" ", ["", "\n"]) == Tokens([3], [])
    assert reader("W1 [SEP] W2", ["[CLS]"]).ids.count(2) == 2
