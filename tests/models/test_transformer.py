import shutil

import numpy as np
import polars as pl
import pytest
import transformers
from support.models import fitted, toy_pairs, toy_task, toy_vectors
from support.tiny_encoder import save_tiny_encoder

from factmask.errors import FactmaskError
from factmask.files import write_json
from factmask.masking.shared.tags import tag
from factmask.models.interface import Setup
from factmask.models.transformer import model
from factmask.models.transformer.examples import closed_tags
from factmask.models.transformer.settings import Settings
from factmask.sources.encoders import checked, content_of, folder_of


@pytest.fixture
def encoder(tmp_path):
    return save_tiny_encoder(tmp_path / "encoder")


def setup_of(encoder, **settings):
    values = {
        "learning_rate": 0.003,
        "batch_size": 8,
        "epochs": 3,
        "precision": "float32",
        **settings,
    }
    return Setup(Settings(encoder=str(encoder), **values), toy_vectors(), 1, "cpu")


def test_it_learns_tags_and_then_needs_its_encoder_no_more(encoder, tmp_path):
    def tagged(pairs):
        cues = ["true", "false", "maybe", "elsewhere"]
        tags = [tag(f"person-c{n}") for n in (1, 12, 2, 3)]
        return pairs.with_columns(pl.col("evidence").str.replace_many(cues, tags))

    setup, task = setup_of(encoder, keep="last"), toy_task(tmp_path, tagged(toy_pairs(600)))
    weights, _ = fitted(task, setup)
    shutil.rmtree(encoder)
    verifier = model.load(weights, setup)
    assert task.dev_score(verifier.predict(tagged(task.dev))) > 90
    assert verifier.predict(task.dev[:0]).shape == (0, 4)


def test_a_seed_repeats_its_result(encoder, tmp_path):
    first, again = (
        fitted(toy_task(tmp_path / name), setup_of(encoder, epochs=1))[0] for name in "ab"
    )
    assert all(np.array_equal(first[name], again[name]) for name in first)


def test_a_known_tag_is_one_token_and_other_text_stays_text(encoder):
    train = pl.DataFrame({"claim": [tag("person-c1")], "evidence": ["w1"]})
    tokenizer = model.Transformer.pretrained(setup_of(encoder), train).tokenizer
    [text] = closed_tags(pl.Series([f"{tag('person-c1')} {tag('person-c12')} [SEP]"]))
    first, *rest = tokenizer.encode(text, add_special_tokens=False).tokens
    assert "person-c1" in first and rest == ["person", "-", "[UNK]", "[", "sep", "]"]


def test_a_pair_scores_the_same_alone_and_beside_one_that_is_cut(encoder):
    pairs = pl.DataFrame({"claim": ["w1", ""], "evidence": ["w2", "w3 " * 999 + "w4"]})
    verifier = model.Transformer.pretrained(setup_of(encoder, evidence_sentences=None), pairs)
    alone = verifier.predict(pairs[:1])[0]
    beside = verifier.encode(pairs)._logits(np.array([0, 1]))[0].softmax(0).detach()
    np.testing.assert_allclose(alone, beside, atol=1e-6)


def test_mistakes_are_explained(encoder, tmp_path):
    with pytest.raises(FactmaskError, match=r"reads 200 tokens\. Lower max_tokens"):
        model.Transformer.pretrained(setup_of(encoder, max_tokens=300), toy_pairs(2))
    with pytest.raises(FactmaskError, match=r"lacks config\.json"):
        folder_of(str(tmp_path))
    with pytest.raises(FactmaskError, match="is not a folder, and is not in Hugging Face's cache"):
        folder_of(str(tmp_path / "absent"))


def test_a_receipt_holds_only_for_its_content(encoder, tmp_path):
    recorded = {"name": str(encoder), "sha256": content_of(encoder)}
    write_json(receipt := tmp_path / "receipt.json", recorded)
    (encoder / "README.md").touch()
    assert checked(receipt) == recorded
    (encoder / "model.safetensors").write_bytes(b"other")
    with pytest.raises(FactmaskError, match="has changed since"):
        checked(receipt)


def test_no_kernels_are_fetched_from_the_hub(encoder, monkeypatch):
    loader, given = transformers.AutoModelForSequenceClassification, {}

    def from_pretrained(*arguments, original=loader.from_pretrained, **options):
        given.update(options)
        return original(*arguments, **options)

    monkeypatch.setattr(loader, "from_pretrained", from_pretrained)
    model.Transformer.pretrained(setup_of(encoder), toy_pairs(2))
    assert given["use_kernels"] is False and not given.get("trust_remote_code")
