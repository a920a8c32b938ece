"""The contract that every back end meets, on real pipelines."""

import socket
from itertools import pairwise, permutations

import pytest
import spacy

from factmask.annotation import workers
from factmask.annotation.annotator import annotate, load_annotator
from factmask.annotation.store import ANNOTATIONS, to_frame, to_texts
from factmask.errors import InputError
from factmask.files import digest

SHORT = "Anna Brandt visited Lisbon."


@pytest.fixture(scope="module", params=["spacy", "stanza"])
def model(request, download):
    is_spacy = request.param == "spacy"
    folder = download("en_core_web_md") if is_spacy else request.getfixturevalue("stanza_folder")
    return request.param, folder


@pytest.fixture(scope="module")
def annotator(model):
    return load_annotator(*model)


def test_tokens_lemmas_tags_sentences_and_entities(annotator):
    [text] = annotate(annotator, [f"{SHORT} David Novak left Toronto."])
    assert text.tokens == "Anna Brandt visited Lisbon . David Novak left Toronto .".split()
    assert (text.lemmas[2], text.lemmas[7]) == ("visit", "leave")
    assert text.pos == ["PROPN", "PROPN", "VERB", "PROPN", "PUNCT"] * 2
    assert text.sentence_starts == [0, 5]
    assert text.entities == [(0, 2, "PERSON"), (3, 4, "GPE"), (5, 7, "PERSON"), (8, 9, "GPE")]


def test_every_text_keeps_its_place_and_its_characters(annotator):
    raw = [
        "",
        SHORT,
        " \n\t",
        f'{SHORT}\n\n"Yes, he\nsaid"',
        "a\x1fb\u00a0c 東京",
        "x" * 900,
        SHORT,
    ]
    texts = annotate(annotator, raw)
    assert ["".join(text.tokens) for text in texts] == ["".join(text.split()) for text in raw]
    for text in texts:
        assert len(text.tokens) == len(text.lemmas) == len(text.pos)
        assert all(token.split() == [token] for token in text.tokens)
        assert all(0 <= start < end <= len(text.tokens) for start, end, _ in text.entities)
        assert all(first.end <= second.start for first, second in pairwise(text.entities))


def test_a_token_of_two_words_does_not_shift_the_entities(annotator):
    [text] = annotate(annotator, ["Anna Brandt cannot Lisbon."])
    assert text.tokens == "Anna Brandt can not Lisbon .".split()
    assert [entity[:2] for entity in text.entities] == [(0, 2), (4, 5)]


def test_no_texts(annotator):
    assert annotate(annotator, []) == []


def test_annotations_survive_parquet(annotator, tmp_path):
    texts = annotate(annotator, ["", SHORT])
    ANNOTATIONS.write(tmp_path / "a.parquet", to_frame(ANNOTATIONS, [7, 9], texts))
    restored = to_texts(ANNOTATIONS.read(tmp_path / "a.parquet"))
    assert [repr(text) for text in restored] == [repr(text) for text in texts]


def test_needs_no_network_and_writes_nothing_to_the_model_folder(model, monkeypatch):
    def refuse(*_):
        raise AssertionError("annotation used the network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    before = digest(model[1])
    assert annotate(load_annotator(*model), [SHORT])[0].entities
    assert digest(model[1]) == before


def test_a_wrong_folder_is_named(model, tmp_path):
    with pytest.raises(InputError, match=str(tmp_path)):
        load_annotator(model[0], tmp_path)


def test_spacys_rules_give_the_same_by_word_as_by_token(download):
    """Phrases are read in context, and words that meet only as they are learnt form none."""
    folder = download("en_core_web_md")
    passages = ["Let's go, y'all: it ain't gonna rain.", "She saw his saws, and he's left."]
    passages += [" , ".join(words) for words in permutations(["let", "'s", "gon", "na"])]
    theirs = spacy.load(folder, exclude=["parser"])
    expected = [[(t.lemma_, t.pos_) for t in doc] for doc in theirs.pipe(passages)]
    backend = load_annotator("spacy", folder)
    for chosen in (slice(2, 3), slice(None), slice(None)):  # the last meets no new word
        found = [
            list(zip(t.lemmas, t.pos, strict=True)) for t in backend.annotate(passages[chosen])
        ]
        assert found == expected[chosen]


def test_workers_give_each_text_its_own_annotation(download, monkeypatch):
    monkeypatch.setattr(workers, "_CHARACTERS_PER_WORKER", 1)
    monkeypatch.setattr(workers, "_CHARACTERS_BEFORE_WORKERS", 1)
    recipe = ("spacy", download("en_core_web_md"), "cpu", frozenset({"entities"}))
    texts = [f"{SHORT} " * count for count in (2, 5, 1, 0, 3)]
    alone = list(map(repr, workers.Workers(*recipe, cores=1).annotate(texts)))
    monkeypatch.setattr(workers.Workers, "_own", None)  # so this process cannot do the work
    assert list(map(repr, workers.Workers(*recipe, cores=2).annotate(texts))) == alone
    with pytest.raises(InputError, match="not a spaCy pipeline"):
        workers.Workers("spacy", recipe[1].parent, *recipe[2:], cores=2).annotate(texts)


def test_stanza_does_not_pad_short_sentences_to_a_long_one(stanza_folder, monkeypatch):
    backend = load_annotator("stanza", stanza_folder)
    ner, padded = backend.pipeline.processors["ner"].trainers[0], []

    def predict(batch, original=ner.predict):
        tags = original(batch)
        padded.append(len(tags) * max(map(len, tags)))
        return tags

    monkeypatch.setattr(ner, "predict", predict)
    [text] = annotate(backend, [f"{SHORT} " * 50 + "left " * 1200])
    assert max(b - a for a, b in pairwise([*text.sentence_starts, len(text.tokens)])) > 1000
    assert max(padded) <= 2000
