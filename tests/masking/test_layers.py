"""Sentences and lemmas travel with masked tokens, and only what is read is annotated."""

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from factmask.annotation.annotator import annotate, load_annotator
from factmask.annotation.text import Span, Text
from factmask.errors import FactmaskError
from factmask.masking import registry
from factmask.masking.shared.tags import tag
from factmask.masking.tokens.layers import masked_texts, with_layers, without_lemmas

SOURCE = Text(
    tokens="Dr . Ann Lee sang Bo left .".split(),
    lemmas="Dr . Ann Lee sing Bo leave .".split(),
    pos=["X"] * 8,
    sentence_starts=[0, 5],
    entities=[Span(2, 4, "PERSON"), Span(5, 6, "PERSON")],
)
PAIRS = [
    "Dr. Lee flew to St. Louis. The Beatles weren't there in May 1964.",
    "About 20 of The Hague's judges resigned. Ann Lee stayed",
]


@pytest.mark.parametrize(
    ("mask", "expected"),
    [
        ("lexicalized", "Dr . Ann Lee sang\x1esing\nBo left\x1eleave ."),
        ("deletion", "Dr . sang\x1esing\nleft\x1eleave ."),
        ("basic_ner", f"Dr . {tag('person')} sang\x1esing\n{tag('person')} left\x1eleave ."),
    ],
)
def test_a_sentence_ends_where_the_annotator_says(mask, expected):
    claim, evidence = masked_texts(registry.load(mask), SOURCE, SOURCE, layered=True)
    assert (claim, evidence) == (expected.replace("\n", " "), expected)


@given(st.lists(st.sampled_from([*SOURCE.tokens, "new", tag("x")])))
def test_layers_change_no_token_of_any_mask(masked):
    bare = pl.select(without_lemmas(pl.lit(with_layers(masked, SOURCE)))).item()
    assert bare.replace("\n", " ") == " ".join(masked)


@pytest.mark.parametrize("backend", ["spacy", "stanza"])
def test_a_mask_gives_the_same_tokens_from_its_own_layers_alone(backend, download, stanza_folder):
    model = download("en_core_web_md") if backend == "spacy" else stanza_folder
    whole = annotate(load_annotator(backend, model), PAIRS)
    masks = [name for name in registry.built_in() if not registry.uses_supersenses(name)]
    for layers in set(map(registry.layers, masks)):
        texts = annotate(load_annotator(backend, model, layers=layers), PAIRS)
        assert any(texts[0].pos) == ("pos" in layers)
        for mask in (registry.load(name) for name in masks if registry.layers(name) == layers):
            assert mask(*texts) == mask(*whole)


def test_a_mistyped_layer(tmp_path):
    (file := tmp_path / "mine.py").write_text("READS = {'lemma'}\nmask = lambda a, b, settings: 0")
    with pytest.raises(FactmaskError, match=r"mine\.py: .*Did you mean 'lemmas'"):
        registry.layers(str(file))
