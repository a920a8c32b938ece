from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from support.models import fitted, toy_pairs, toy_setup, toy_task

from factmask.models.decomposable_attention import model
from factmask.training.networks import Trainer


def same(first, second):
    return all(np.array_equal(first[name], second[name]) for name in first)


@pytest.mark.parametrize(
    "settings",
    [
        {"precision": "float32"},
        {"precision": "bfloat16"},
        {
            "optimizer": "adagrad",
            "learning_rate": 0.05,
            "gradient_clamp": 5,
            "schedule": "constant",
        },
    ],
)
def test_it_learns_and_keeps_its_best_epoch(tmp_path, settings):
    task, setup = toy_task(tmp_path), toy_setup(epochs=10, **settings)
    weights, history = fitted(task, setup)
    score = task.dev_score(model.load(weights, setup).predict(task.dev))
    assert score == max(epoch["dev_score"] for epoch in history) > 90


def test_a_seed_repeats_its_result(tmp_path):
    first, again, other = (
        fitted(toy_task(tmp_path / str(n)), toy_setup(seed, epochs=1))[0]
        for n, seed in enumerate([1, 1, 2])
    )
    assert same(first, again) and not same(first, other)


def test_patience_stops_it(tmp_path):
    _, history = fitted(toy_task(tmp_path), toy_setup(learning_rate=1e-12, epochs=9, patience=2))
    assert len(history) == 3


def test_stopping_on_accuracy(tmp_path):
    task, setup = toy_task(tmp_path), toy_setup(epochs=1, learning_rate=1e-4, stop_on="accuracy")
    weights, [epoch] = fitted(task, setup)
    right = model.load(weights, setup).predict(task.dev).argmax(1) == task.labels.gold(
        task.dev["label"]
    )
    assert epoch["dev_score"] == pytest.approx(100 * right.mean())


@pytest.mark.parametrize("settings", [{}, {"average_from": 1, "keep": "last", "distractors": 2}])
def test_an_interrupted_training_resumes_and_ends_the_same(tmp_path, monkeypatch, settings):
    setup = toy_setup(learning_rate=0.002, **settings)
    undisturbed, its_history = fitted(toy_task(tmp_path / "a"), setup)
    epochs = []

    def run_epoch(self, epoch, name, original=Trainer.run_epoch):
        epochs.append(epoch)
        loss = original(self, epoch, name)
        if epochs == [1, 2, 3]:
            raise KeyboardInterrupt
        return loss

    monkeypatch.setattr(Trainer, "run_epoch", run_epoch)
    with pytest.raises(KeyboardInterrupt):
        fitted(toy_task(tmp_path / "b"), setup)
    resumed, history = fitted(toy_task(tmp_path / "b"), setup)
    assert epochs == [1, 2, 3, 3, 4]
    assert history == its_history and same(resumed, undisturbed)


def test_a_coarse_label_trains_the_sum_of_its_stances(tmp_path):
    coarse = dict.fromkeys(["discuss", "unrelated"], "NOT ENOUGH INFO")
    train = toy_pairs(600).with_columns(pl.col("label").replace(coarse))
    weights, _ = fitted(toy_task(tmp_path, train), toy_setup())
    predicted = model.load(weights, toy_setup()).predict(toy_pairs(50, 2, list(coarse)))
    assert predicted[:, 2:].sum(axis=1).mean() > 0.8


@pytest.mark.parametrize(("vocabulary", "differ"), [("pretrained", True), ("source", False)])
def test_words_of_the_target_alone_keep_their_vectors_by_default(tmp_path, vocabulary, differ):
    setup = toy_setup(epochs=1, vocabulary=vocabulary)
    verifier = model.load(fitted(toy_task(tmp_path), setup)[0], setup)
    one, other = verifier.predict(pl.DataFrame({"claim": ["w58", "w59"], "evidence": ["w1"] * 2}))
    assert np.allclose(one, other, atol=1e-6) != differ


def test_keeping_the_last_epoch_ignores_patience_and_dev(tmp_path):
    task = replace(toy_task(tmp_path), dev=toy_pairs(100).with_columns(label=pl.lit("agree")))
    setup = toy_setup(keep="last", patience=1)
    weights, history = fitted(task, setup)
    assert len(history) == 4
    assert task.dev_score(model.load(weights, setup).predict(task.dev)) == history[-1]["dev_score"]
    assert same(weights, fitted(toy_task(tmp_path / "other"), setup)[0])


def test_averaging_gives_the_mean_of_the_epochs(tmp_path):
    def trained(name, **settings):
        setup = toy_setup(schedule="constant", keep="last", **settings)
        return fitted(toy_task(tmp_path / name), setup)[0]

    epochs = [trained(str(n), epochs=n) for n in (2, 3, 4)]
    for name, value in trained("mean", average_from=2).items():
        np.testing.assert_allclose(value, np.mean([e[name] for e in epochs], axis=0), atol=1e-6)


def test_a_teacher_pulls_its_student_only_through_the_consistency(tmp_path):
    def trained(name, teachers, **settings):
        task = replace(toy_task(tmp_path / name), teachers=teachers)
        return fitted(task, toy_setup(dropout=0, epochs=2, keep="last", **settings))[0]

    def loss(weights):
        predicted = model.load(weights, toy_setup()).predict(dev := toy_pairs(100, seed=1))
        return -np.log(predicted[range(100), toy_task(None).labels.gold(dev["label"])]).mean()

    blind = [toy_pairs(600).with_columns(evidence=pl.lit("w1"))]
    alone = trained("alone", [])
    assert same(alone, trained("untied", blind, consistency=0))
    assert loss(trained("tied", blind, consistency=5)) > loss(alone) + 0.3


def test_class_balance_lifts_the_rare_label(tmp_path):
    train = pl.DataFrame({"label": ["agree"] * 9 + ["discuss"], "claim": "w1", "evidence": "w2"})
    for balance, expected in ((0, 0.1), (1, 0.5)):
        setup = toy_setup(class_balance=balance, epochs=80, keep="last", dropout=0)
        weights, _ = fitted(toy_task(tmp_path / str(balance), train), setup)
        assert model.load(weights, setup).predict(train)[0, 2] == pytest.approx(expected, abs=0.05)


def test_however_long_a_training_its_attention_moves_a_bounded_distance(tmp_path):
    def moved(name, **settings):
        setup = toy_setup(keep="last", epochs=8, **settings)
        start = model.DecomposableAttention(setup, None).network.state_dict()
        end = fitted(toy_task(tmp_path / name), setup)[0]
        distances = {key: np.abs(end[key] - start[key].numpy()).max() for key in start}
        return [distances[f"{layer}.weight"] for layer in ("project", "attend2", "compare1")]

    bound = 2 * 0.01  # two of Adam's steps at the full rate
    *attention, rest = moved("bounded", attention_steps=2)
    assert 0 < min(attention) <= max(attention) < bound < rest
    assert min(moved("free", attention_steps=None)) > bound


@pytest.mark.parametrize(("steps", "every", "expected"), [(1, 4, 4), (8, 8, 2), (None, 8, 1)])
def test_slow_attention_learns_from_fewer_batches_at_a_higher_rate(steps, every, expected):
    setup = toy_setup(epochs=1, batch_size=4, attention_steps=steps, attention_every=every)
    verifier = model.DecomposableAttention(setup, None)
    trainer = Trainer([verifier], [toy_pairs(64).with_columns(weight=1.0)])
    trainer.run_epoch(1, "toy")
    state, network = trainer.optimizer.state, verifier.network
    assert state[network.compare1.weight]["step"] == 16
    assert state[network.project.weight]["step"] == 16 / expected
    rates = [group["lr"] for group in trainer.optimizer.param_groups]
    assert rates[-1] == pytest.approx(rates[0] * (steps or 16) / 16 * expected)


def test_a_batch_shares_evidence_but_has_that_of_many_texts():
    texts = [" ".join(f"e{text}x{n}" for n in range(9)) for text in range(50) for _ in range(16)]
    pairs = pl.DataFrame({"claim": "w1", "evidence": texts})
    examples = model.DecomposableAttention(toy_setup(), None).encode(pairs)
    order = examples.order(np.random.default_rng(0))
    assert sorted(order) == list(range(800))
    distinct = [len(set(batch // 16)) for batch in order.reshape(-1, 32)]
    assert max(distinct) == 8 and np.mean(distinct) > 6


def test_a_short_training_moves_all_layers_at_the_full_rate(tmp_path):
    bounded, free = (
        fitted(toy_task(tmp_path / str(steps)), toy_setup(attention_steps=steps))[0]
        for steps in (300, None)
    )
    assert same(bounded, free)


def test_mapped_labels_are_no_longer_told_apart(tmp_path):
    train = toy_pairs(300)
    swapped = train.with_columns(pl.col("label").replace({"discuss": "unrelated"}))
    setup = toy_setup(label_space="fever", epochs=1)
    first, second = (
        fitted(toy_task(tmp_path / n, t), setup)[0] for n, t in (("a", train), ("b", swapped))
    )
    assert same(first, second)


def test_stored_epochs_hold_the_kept_one(tmp_path):
    weights, _ = fitted(toy_task(tmp_path), toy_setup(epochs=2, keep="last", store_epochs=True))
    first, second, kept = (weights[f"{epoch}project.weight"] for epoch in ("1/", "2/", ""))
    assert (second == kept).all() and (first != kept).any()
