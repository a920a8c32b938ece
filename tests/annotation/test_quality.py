"""The measures of annotation, on cases small enough to count."""

import json

import pytest
from support.texts import text

from factmask.annotation.annotator import load_annotator
from factmask.annotation.semcor import read_semcor
from factmask.annotation.supersenses import open_tagger
from factmask.diagnosis.annotation_quality import authors
from factmask.diagnosis.annotation_quality.corpora import read_streusle, read_wikigold
from factmask.diagnosis.annotation_quality.entities import score_entities
from factmask.diagnosis.annotation_quality.spans import annotate_anew
from factmask.diagnosis.annotation_quality.supersenses import score_taggers
from factmask.environment import Environment
from factmask.errors import InputError
from factmask.workflow.corpora import corpus


class Fixed:
    """An annotator or a tagger that gives the texts that it was made with."""

    def __init__(self, *marked):
        self.texts = [text(one) for one in marked]

    def annotate(self, passages):
        by_letters = {"".join(one.tokens): one for one in self.texts}
        return [by_letters[passage.replace(" ", "")] for passage in passages]

    def tag(self, texts):
        return self.texts


def test_entities_are_compared_by_characters_and_without_numbers():
    gold = text("[ORG Coca-Cola ] hired [PER Ann Lee ] of [LOC Oslo ] in 2005")
    found = text("[ORG Coca - Cola ] hired Ann [PERSON Lee ] of [ORG Oslo ] in [DATE 2005 ]")
    f1 = {row["measure"]: round(row["f1"]) for row in score_entities([gold], [found])}
    assert (f1["all types"], f1["spans"], f1["organization"], f1["person"]) == (33, 67, 67, 0)


def test_label_accuracy_leaves_out_units_that_a_tagger_does_not_find():
    gold = text("{verb.change took place } in {noun.time May } {adv.all too }")
    taggers = {
        "words": Fixed("{verb.social took } place in {noun.time May } too"),
        "units": Fixed("{verb.change took place } in {noun.plant May } too"),
    }
    rows = score_taggers(taggers, [gold], [gold])
    assert [(row["f1"], row["label_accuracy"]) for row in rows] == [(50, 100), (50, 0)]


def test_words_are_aligned_with_the_authors_tags(tmp_path):
    rows = {
        "plain": {"claim": "Ann Lee sang", "evidence": "-LRB- Lee -RRB- sang daily in Oslo"},
        "masked": {
            "claim": "PERSON-c1 sang",
            "evidence": "-LRB- PERSON-c1 -RRB- sang SET-e1 in Oslo",
        },
    }
    for name, row in rows.items():
        (tmp_path / f"{name}.jsonl").write_text(json.dumps(row))
    annotator = Fixed("[PERSON Ann Lee ] sang", "( [ORG Lee ] ) sang daily in [GPE Oslo ]")
    words = authors.align(annotator, tmp_path / "plain.jsonl", tmp_path / "masked.jsonl")
    assert authors.disagreements(words).select("kind", "words").rows() == [
        ("link", "Lee"), ("only_theirs", "daily"), ("only_ours", "Oslo"),
    ]  # fmt: skip
    assert authors.summarise(words)["percent"].round().to_list() == [80, 75, 75, 67, 0, None]


def test_a_broken_corpus_is_named_with_its_line(tmp_path):
    path = tmp_path / "gold.txt"
    path.write_text("Ann I-PER\nLee I-PER\nOslo I-LOC\nRome B-LOC\n\n-DOCSTART- O\n")
    assert [one.entities for one in read_wikigold(path)] == [
        [(0, 2, "PER"), (2, 3, "LOC"), (3, 4, "LOC")]
    ]
    with pytest.raises(InputError, match="line 1: 1 columns instead of 19"):
        read_streusle(path)


def test_a_missing_corpus_is_named():
    with pytest.raises(SystemExit, match=r"DIR/wikigold/gold\.txt"):
        corpus("wikigold/gold.txt", None)(None)


def test_streusle_s_multi_word_units(shared_data):
    second = read_streusle(shared_data / "streusle" / "streusle.ud_dev.conllulex")[1]
    assert [span[:2] for span in second.supersenses] == [(0, 2), (4, 5), (5, 6)]


def test_the_tagger_beats_first_sense_on_held_out_sentences(download):
    gold = read_semcor(download("semcor"), download("wordnet"), "dev")["dev"][::8]
    annotated = annotate_anew(load_annotator("spacy", download("en_core_web_md")), gold)
    names = ("contextual", "first_sense")
    taggers = {name: open_tagger({"tagger": name}, Environment()) for name in names}
    contextual, first_sense = score_taggers(taggers, gold, annotated)
    assert contextual["f1"] > max(74, first_sense["f1"] + 5)
    assert contextual["label_accuracy"] > first_sense["label_accuracy"]
