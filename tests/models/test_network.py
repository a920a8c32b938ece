"""The fast form against the equations of Parikh et al. (2016), token by token."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import torch
from support.models import toy_pairs, toy_setup

from factmask.models.bags import Bags
from factmask.models.decomposable_attention import equations, light
from factmask.models.decomposable_attention.dropout import Dropout
from factmask.models.decomposable_attention.inference import batches
from factmask.models.decomposable_attention.model import DecomposableAttention
from factmask.models.token_runs import END
from factmask.vectors.embedding import embed


def textbook_logits(net, setup, claim, evidence):
    def project(text):
        return net.project(torch.tensor(embed([*text.split(), END], setup.vectors, setup.seed)))

    def attend(x):
        return net.attend2(net.attend1(x).relu()).relu()

    def compare(x, aligned):
        return net.compare2(net.compare1(torch.cat([x, aligned], 1)).relu()).relu().sum(0)

    a, b = project(evidence), project(claim)
    e = attend(a) @ attend(b).T
    v = torch.cat([compare(a, e.softmax(1) @ b), compare(b, e.softmax(0).T @ a)])
    return net.aggregate2(net.aggregate1(v).relu())


@pytest.fixture
def verifier():
    made = DecomposableAttention(toy_setup(), None)
    for layer in made.network.children():
        layer.bias.data = torch.linspace(-0.2, 0.2, len(layer.bias))
    return made


def test_logits_and_gradients_equal_the_textbooks(verifier):
    repeats = pl.DataFrame({"claim": ["w1 w1 w2", ""], "evidence": ["w3 w1 w3 w3 new", "w1"]})
    pairs = pl.concat([toy_pairs(20).drop("label"), repeats])
    net, bags = verifier.network, Bags.of(pairs)
    ours, batched = net.equations(), list(batches(bags, verifier.device))
    table = ours.table(verifier.vectors(bags))
    fast = torch.cat([ours.logits(table, claim, evidence) for _, claim, evidence in batched])
    order = np.concatenate([indices for indices, _, _ in batched])
    slow = torch.stack([textbook_logits(net, verifier.setup, *row) for row in pairs[order].rows()])
    torch.testing.assert_close(fast, slow, atol=1e-5, rtol=1e-5)
    gradients = [
        torch.autograd.grad(x.square().sum(), list(net.parameters())) for x in (fast, slow)
    ]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_a_pair_scores_the_same_alone_and_beside_a_long_one(verifier):
    long = " ".join(f"x{n}" for n in range(2000))
    pairs = pl.DataFrame({"claim": ["w1 w2", "w4 w5 w6 w7"], "evidence": ["w2 w3", long]})
    np.testing.assert_allclose(
        verifier.predict(pairs)[0], verifier.predict(pairs[:1])[0], atol=1e-6
    )


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_dropout_has_its_rate_and_the_gradient_of_a_plain_mask(dtype):
    values = torch.randn(400, 50, generator=torch.Generator().manual_seed(0)).to(dtype)
    values.requires_grad_()
    dropped = Dropout(0.2, np.random.default_rng(0)).relu_(values.clone())
    kept = dropped > 0
    assert kept.sum() / (values > 0).sum() == pytest.approx(0.8, abs=0.02)
    upstream = values.detach().flip(0)
    assert torch.equal(dropped, values * kept)
    assert torch.equal(torch.autograd.grad(dropped, values, upstream)[0], upstream * kept)


def test_blank_texts_and_no_pairs(verifier):
    pairs = pl.DataFrame({"claim": ["", "w1", ""], "evidence": ["", "", "w1"]})
    np.testing.assert_allclose(verifier.predict(pairs).sum(axis=1), [1, 1, 1], atol=1e-6)
    assert verifier.predict(pairs[:0]).shape == (0, 4)


@pytest.mark.parametrize(("pooling", "ignores_length"), [("sum", False), ("mean", True)])
def test_only_mean_pooling_ignores_length(pooling, ignores_length):
    pairs = pl.DataFrame({"claim": "w1", "evidence": [" ".join(["w2 w3"] * n) for n in (500, 999)]})
    shorter, longer = np.log(
        DecomposableAttention(toy_setup(pooling=pooling), None).predict(pairs) + 1e-30
    )
    assert np.allclose(shorter, longer, atol=0.02) == ignores_length


def test_attention_in_blocks_gives_the_same_probabilities(verifier, monkeypatch):
    pairs = toy_pairs(20).with_columns(pl.col("claim") + " w1 w1")
    at_once = verifier.predict(pairs)
    monkeypatch.setattr(equations, "MOST_ATTENTION_WEIGHTS", 0)
    np.testing.assert_allclose(verifier.predict(pairs), at_once, atol=1e-5)


@pytest.mark.parametrize("most", [0, 1 << 24])
@pytest.mark.parametrize("pooling", ["sum", "mean"])
def test_numpy_gives_torchs_probabilities(pooling, most, monkeypatch):
    verifier = DecomposableAttention(toy_setup(pooling=pooling), {"w1", "w2", "w3"})
    for layer in verifier.network.children():
        layer.bias.data = torch.linspace(-0.2, 0.2, len(layer.bias))
    odd = pl.DataFrame({"claim": ["w1 w1 w2", ""], "evidence": ["w3 w1 w3 new", ""]})
    pairs = pl.concat([toy_pairs(20).drop("label"), odd])
    expected = verifier.predict(pairs)
    weights = {name: value.numpy() for name, value in verifier.network.state_dict().items()}
    predictor = light.load(weights | verifier.extras(), verifier.setup)
    monkeypatch.setattr(equations, "MOST_ATTENTION_WEIGHTS", most)
    np.testing.assert_allclose(predictor.predict(pairs), expected, atol=1e-5, strict=True)
    assert predictor.predict(pairs[:0]).shape == (0, 4)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_long_claim_with_long_evidence_takes_bounded_memory():
    script = """
import polars as pl
from support.models import fitted, views_of, toy_setup
from factmask.models.decomposable_attention.model import DecomposableAttention
text = " ".join(f"x{n}" for n in range(20_000))  # all its attention weights would take 1.6 GB
pairs = pl.DataFrame({"claim": [text], "evidence": [text]})
DecomposableAttention(toy_setup(), None).predict(pairs)
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""
    kilobytes = subprocess.check_output(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[1]
    )
    assert int(kilobytes) < 1_500_000


def test_an_epoch_has_every_pair_once_and_little_padding(verifier):
    examples = verifier.encode(toy_pairs(2_000))
    first, second = (examples.order(np.random.default_rng(epoch)) for epoch in (1, 2))
    assert sorted(first) == list(range(2_000)) and list(first) != list(second)
    lengths = examples.bags.lengths[first].reshape(-1, 20, 2)
    spread = lengths.max(axis=1) - lengths.min(axis=1)
    assert spread[:, 0].mean() < 0.5 and spread[:, 1].mean() < 3.5
