"""What every model in the registry must do."""

import numpy as np
import polars as pl
import pytest
from safetensors import numpy as safetensors
from support.models import toy_pairs, toy_task, toy_vectors
from support.tiny_encoder import save_tiny_encoder

from factmask.errors import FactmaskError
from factmask.models import registry
from factmask.models.allennlp import peer
from factmask.models.interface import Setup, model_of
from factmask.training import methods


@pytest.fixture(scope="module", params=registry.names())
def trained(request, tmp_path_factory):
    """The predictor from stored weights, its task, and its history."""
    folder = tmp_path_factory.mktemp(request.param)
    known = registry.Method(model=request.param, settings={}).settings
    small = {"epochs": 1, "hidden_size": 16, "precision": "float32", "max_tokens": 32}
    if "encoder" in known:
        small["encoder"] = str(save_tiny_encoder(folder / "encoder"))
    if request.param == "allennlp":
        try:
            with peer.start():
                pass
        except FactmaskError:
            pytest.skip("AllenNLP's environment is not built")
    method = registry.Method(
        model=request.param, settings={k: small[k] for k in small.keys() & known}
    )
    task, setup = (
        toy_task(folder, toy_pairs(64)),
        Setup(method.typed_settings, toy_vectors(), 1, "cpu"),
    )
    weights, history = methods.train(method, task, setup)
    stored = safetensors.load(safetensors.save(weights))
    return model_of(method).load(stored, setup), task, history


def test_the_stored_model_has_the_dev_score_of_its_training(trained):
    predictor, task, (epoch,) = trained
    assert task.dev_score(predictor.predict(task.dev)) == epoch["dev_score"]


def test_a_pair_gets_the_same_answer_alone_and_in_a_batch(trained):
    predictor, pairs = trained[0], toy_pairs(6, seed=3)
    alone = np.vstack([predictor.predict(pairs[n]) for n in range(len(pairs))])
    np.testing.assert_allclose(predictor.predict(pairs), alone, atol=1e-5)


def test_blank_texts_and_no_pairs(trained):
    blank = pl.DataFrame({"claim": ["", "w1", ""], "evidence": ["", "", "w1"]})
    found = trained[0].predict(blank)
    assert found.dtype == np.float32 and np.allclose(found.sum(axis=1), 1, atol=1e-5)
    assert trained[0].predict(blank[:0]).shape == (0, 4)
