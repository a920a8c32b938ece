"""Ours against AllenNLP's own model. `make test-allennlp` runs this file; `make test` does not."""

import numpy as np
import polars as pl
import pytest
import torch
from support.models import fitted, toy_setup, toy_task

from factmask.datasets import fever_retrieved, fnc
from factmask.models.allennlp import peer
from factmask.models.bags import Bags
from factmask.models.decomposable_attention import model as ours
from factmask.models.decomposable_attention.inference import batches
from factmask.models.decomposable_attention.settings import Settings
from factmask.models.interface import Setup
from factmask.models.token_runs import END
from factmask.sources.receipts import Receipt
from factmask.vectors.reading import read_vectors


def real_pairs(shared_data):
    files = (shared_data / "fnc" / f"train_{kind}.csv" for kind in ("stances", "bodies"))
    rows = [(pair.claim, pair.evidence[0]) for pair in fnc.read_pairs(*files, "train")[:48]]
    fever = list(fever_retrieved.read(shared_data / "fever" / "dev_retrieved_evidence.jsonl"))[:48]
    rows += [(pair.claim, pair.evidence[0]) for pair in fever]
    spaced = [[" ".join(text.lower().split()) for text in row] for row in rows]
    return pl.DataFrame(spaced, schema=["claim", "evidence"], orient="row")


@torch.inference_mode()
def test_logits_and_attention_agree_on_real_pairs(shared_data, download):
    source = Receipt(name="en_core_web_md", sha256="", status="official")
    setup = Setup(Settings(), read_vectors(download(source.name), source), 1, "cpu")
    pairs, verifier = real_pairs(shared_data), ours.DecomposableAttention(setup, None)
    network, bags = verifier.network, Bags.of(pairs)
    for layer in network.children():
        layer.bias.copy_(torch.linspace(-0.1, 0.1, len(layer.bias)))
    with peer.start() as allennlp:
        allennlp.load({"pairs": pairs}, setup, None)
        weights = {name: value.numpy() for name, value in network.state_dict().items()}
        theirs = allennlp.predict("pairs", weights, attention=True)

    def slots(text, side, row):
        """The slot of each token of the text."""
        used = side.tokens[row][side.counts[row] > 0].tolist()
        slot_of = {bags.vocabulary[token]: slot for slot, token in enumerate(used)}
        return [slot_of[token] for token in [*text.split(), END]]

    equations = network.equations()
    table, compared = equations.table(verifier.vectors(bags)), 0
    for indices, claim, evidence in batches(bags, verifier.device):
        logits = equations.logits(table, claim, evidence)
        np.testing.assert_allclose(logits, theirs["logits"][indices], atol=1e-4, rtol=0)
        per_token = equations.attention(table, claim, evidence)[0] / evidence.counts[:, None, :]
        for row, index in enumerate(indices.tolist()):
            rows = slots(pairs["claim"][index], claim, row)
            columns = slots(pairs["evidence"][index], evidence, row)
            expected = theirs[str(index)][: len(rows), : len(columns)]
            np.testing.assert_allclose(
                per_token[row][rows][:, columns], expected, atol=1e-4, rtol=0
            )
            compared += 1
    assert compared == 96


def test_it_learns_and_an_interrupted_training_ends_the_same(tmp_path, monkeypatch):
    setup = toy_setup(model="allennlp", epochs=6)
    weights, history = fitted(toy_task(tmp_path / "a"), setup)
    assert history[-1]["dev_score"] > 90

    def interrupted(self, name, state, rates, seed, original=peer.Peer.train_epoch):
        if seed & 0xFFFF == 3:
            raise KeyboardInterrupt
        return original(self, name, state, rates, seed)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(peer.Peer, "train_epoch", interrupted)
        fitted(toy_task(tmp_path / "b"), setup)
    resumed, its_history = fitted(toy_task(tmp_path / "b"), setup)
    assert its_history == history
    assert all(np.array_equal(weights[name], resumed[name]) for name in weights)


def test_it_feeds_the_same_tables(project):
    methods = {"da": {"epochs": 3}, "allennlp": {"epochs": 2}}
    project.configure(methods=methods, compare=["da", "allennlp"], masks=["oa_ner"])
    project.snakemake("results/metrics.csv")
    metrics = pl.read_csv(project.results / "metrics.csv").filter(metric="accuracy")
    assert dict(metrics.group_by("method").len().rows()) == {"da": 4, "allennlp": 4}


def test_its_attention_moves_a_bounded_distance_too(tmp_path):
    setup = toy_setup(model="allennlp", keep="last", attention_steps=2)
    start = ours.DecomposableAttention(setup, None).network.state_dict()
    end = fitted(toy_task(tmp_path), setup)[0]
    moved = {name: np.abs(end[name] - start[name].numpy()).max() for name in start}
    assert 0 < moved["attend2.weight"] < 2 * 0.01 < moved["compare1.weight"]
