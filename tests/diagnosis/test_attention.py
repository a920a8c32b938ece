import polars as pl
import pytest
import torch
from support.models import toy_setup
from support.texts import text

from factmask.annotation.store import ANNOTATIONS, to_frame
from factmask.diagnosis.attention import evidence_attention
from factmask.diagnosis.error_analysis import analyse, evidence_tokens
from factmask.models.decomposable_attention.model import DecomposableAttention
from factmask.models.token_runs import END
from factmask.vectors.embedding import embed


def test_weights_equal_those_of_a_network_that_sees_each_token():
    setup = toy_setup()
    verifier = DecomposableAttention(setup, None)
    rows = [("w1 w2 w1", "w3 W1 w3 w4 w3"), ("w5", ""), ("", "w6"), ("w7", "w8 " * 40 + "w7")]
    found = evidence_attention(verifier, pl.DataFrame(rows, ["claim", "evidence"], orient="row"))

    def keys(tokens):
        return (
            verifier.network.equations().table(torch.tensor(embed(tokens, setup.vectors, 1))).keys
        )

    for row, pair in enumerate(rows):
        claim, evidence = (side.lower().split() for side in pair)
        weights = (keys([*claim, END]) @ keys([*evidence, END]).T).softmax(dim=1)
        expected = dict(zip(evidence, weights[:-1, :-1].sum(dim=0).tolist(), strict=True))
        ours = found.filter(row=row)
        assert dict(ours.select("word", "weight").rows()) == pytest.approx(expected, abs=1e-5)
        assert ours["weight"].is_sorted(descending=True)


@pytest.fixture
def tokens():
    texts = [text("[GPE Paris ] is a city"), text("A [ORG Big Firm ] runs runs"), text("")]
    texts[0].pos[:] = ["PROPN", "AUX", "DET", "NOUN"]
    texts[1].pos[:] = ["DET", "PROPN", "PROPN", "VERB", "NOUN"]
    pairs = pl.DataFrame(
        {"id": list("abcd"), "evidence": [[1, 0], [0], [0], [2]]},
        schema_overrides={"evidence": pl.List(pl.UInt32)},
    )
    return evidence_tokens(pairs, to_frame(ANNOTATIONS, range(3), texts))


def test_only_the_wrong_models_own_words_count(tokens):
    def attended(right, words):
        return pl.DataFrame({"id": list("abcd"), "right": right, "words": [words] * 3 + [[]]})

    inside = attended([True, True, False, True], ["city", "is", "a"])
    outside = attended([False, True, False, False], ["firm", "city", "runs"])
    distribution, summary = analyse([(inside, [outside])] * 2, tokens)
    assert distribution.filter(pl.col("attended") > 0).rows() == [
        ("PROPN", 2, 50, 6, pytest.approx(100 / 3)),
        ("VERB", 2, 50, 2, pytest.approx(100 / 9)),
    ]
    assert summary["attended"] == {"words": 4, "noun_share": 50, "entity_share_of_nouns": 100}
    assert summary["evidence"] == pytest.approx(
        {"words": 18, "noun_share": 500 / 9, "entity_share_of_nouns": 60}
    )
    assert [seed["pairs"] for seed in summary["by_seed"]] == [1, 1]


def test_no_errors_give_no_shares(tokens):
    right = pl.DataFrame({"id": "a", "right": True, "words": [["firm"]]})
    distribution, summary = analyse([(right, [right])], tokens)
    assert distribution.is_empty() and summary["attended"]["noun_share"] is None


def test_with_one_domain_the_models_own_errors_count(tokens):
    own = pl.DataFrame({"id": ["a", "b"], "right": [True, False], "words": [["firm"], ["city"]]})
    distribution, _ = analyse([(own, [])], tokens)
    assert distribution.filter(pl.col("attended") > 0)["pos"].to_list() == ["NOUN"]
