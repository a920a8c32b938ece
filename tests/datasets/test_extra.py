"""The published data sets besides FNC and FEVER."""

import json
from collections import Counter

import pytest

from factmask.datasets import check_covid, climate_fever, scifact, summedits, symmetric
from factmask.datasets.catalog import CATALOG
from factmask.datasets.pairs import PAIRS
from factmask.environment import Environment
from factmask.errors import InputError
from factmask.steps import fetch, read_published


def write(path, *rows):
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_symmetric_spells_brackets_as_fever_does(tmp_path):
    row = {"id": "1", "label": "REFUTES", "claim": "A ."}
    generated = write(tmp_path / "a.jsonl", row | {"evidence_sentence": "B -LRB- b -RRB- ."})
    test, dev = symmetric.read(generated, write(tmp_path / "b.jsonl", row | {"evidence": "C ."}))
    assert (test.split, test.evidence, dev.split) == ("test", ["B ( b ) ."], "dev")


def test_scifact_pairs_a_claim_with_each_whole_abstract(tmp_path):
    documents = [{"doc_id": n, "abstract": [f"Aim {n}.", "Result."]} for n in (1, 2)]
    evidence = {"2": [{"sentences": [1], "label": "CONTRADICT"}]}
    row = {"id": 5, "claim": "C", "evidence": evidence, "cited_doc_ids": [1, 2, 1]}
    claims, corpus = write(tmp_path / "a.jsonl", row), write(tmp_path / "b.jsonl", *documents)
    pairs = [pair for pair in scifact.read(claims, claims, corpus) if pair.split == "test"]
    assert [(pair.id, pair.story, pair.label, pair.evidence) for pair in pairs] == [
        ("5-1", "5-1", "NOT ENOUGH INFO", ["Aim 1.", "Result."]),
        ("5-2", "5-1", "REFUTES", ["Aim 2.", "Result."]),
    ]
    with pytest.raises(InputError, match="line 1: document 2 is not in"):
        scifact.read(claims, claims, write(corpus, documents[0]))


def test_a_disputed_climate_claim_counts_only_by_its_sentences(tmp_path):
    sentences = [{"evidence": text, "evidence_label": "NOT_ENOUGH_INFO"} for text in "AB"]
    rows = [
        {"claim_id": key, "claim": "C", "claim_label": label, "evidences": sentences}
        for key, label in (("1", "DISPUTED"), ("2", "SUPPORTS"))
    ]
    *by_sentence, whole = climate_fever.read(write(tmp_path / "a.jsonl", *rows))
    assert [pair.id for pair in by_sentence] == ["1-1", "1-2", "2-1", "2-2"]
    assert (whole.split, whole.label, whole.evidence) == ("claims", "SUPPORTS", ["A", "B"])


def test_check_covid_gives_the_cited_sentences_in_order(tmp_path):
    corpus = write(tmp_path / "corpus.json", {"cord_id": "a", "abstract": ["A", "B", "C"]})
    row = {"id": "1", "claim": "X", "cord_id": "a", "label": "REFUTE"}
    rows = [row | {"evidence_set": [{"sent_index": n} for n in cited]} for cited in ([2, 0], [3])]
    (pair,) = check_covid.read(write(tmp_path / "a.json", rows[0]), corpus)
    assert (pair.story, pair.label, pair.evidence) == ("a", "REFUTES", ["A", "C"])
    with pytest.raises(InputError, match=r"line 2: .* lacks sentence 3 of a"):
        list(check_covid.read(write(tmp_path / "a.json", *rows), corpus))


def test_the_summaries_of_a_document_are_one_story(tmp_path):
    rows = [
        {"id": key, "summary": "S", "doc": document, "label": label, "split": split}
        for key, document, label, split in (
            ("a", "D", 1, "evaluation"),
            ("b", "D", 0, "evaluation"),
            ("c", "E", 0, "test"),
        )
    ]
    assert [pair[1:] for pair in summedits.read(write(tmp_path / "a.json", rows))] == [
        ("dev", "a", "SUPPORTS", "S", ["D"], None),
        ("dev", "a", "NOT SUPPORTED", "S", ["D"], None),
        ("test", "c", "NOT SUPPORTED", "S", ["E"], None),
    ]


@pytest.mark.parametrize(
    ("name", "sizes", "statuses"),
    [
        ("symmetric", {"test": 717, "dev": 708}, ["official"] * 2),
        ("scifact", {"train": 710, "dev": 178, "test": 339}, ["official"] * 2 + ["unofficial"]),
        ("climate_fever", {"test": 7_675, "claims": 1_381}, ["official"]),
        ("fever_retrieved", {"test": 4_575}, ["unofficial"]),
        ("check_covid", {"test": 1_504}, ["official"] * 2),
        ("factcheck_bench", {"test": 3_305}, ["official"]),
        ("summedits", {"dev": 353, "test": 1_445}, ["official"] * 3),
        ("counterfactual_snli", {"train": 8_330, "dev": 1_000, "test": 2_000}, ["official"] * 6),
        ("arc", {"train": 8_799, "dev": 1_554, "test": 3_559}, ["official"] * 3),
    ],
)
def test_the_real_files(shared_data, tmp_path, name, sizes, statuses):
    environment, extra, pairs = Environment(data_dir=shared_data), CATALOG[name], tmp_path / "pairs"
    receipts = [tmp_path / file for file in extra.files]
    for receipt, file in zip(receipts, extra.files, strict=True):
        fetch.run(receipt, file, environment)
    reader = f"factmask.datasets.{name}"
    read_published.run(receipts, pairs, tmp_path / "texts", reader, extra.labels, {}, environment)
    assert Counter(PAIRS.read(pairs)["split"]) == sizes and set(sizes) == set(extra.splits)
    assert list(PAIRS.about(pairs)["files"].values()) == statuses
