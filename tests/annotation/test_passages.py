from hypothesis import given
from hypothesis import strategies as st

from factmask.annotation.annotator import annotate
from factmask.annotation.text import Span, Text


class Splitter:
    """Splits at spaces, calls each passage's last word an entity, and keeps its batches."""

    def __init__(self):
        self.batches = []

    def annotate(self, passages):
        self.batches.append(list(passages))
        split = [passage.split(" ") for passage in passages]
        return [Text(w, w, w, [0], [Span(len(w) - 1, len(w), "ORG")]) for w in split]


def test_paragraphs_make_one_text_and_each_is_annotated_once():
    splitter = Splitter()
    first, _ = annotate(splitter, ["a b\r\n\r\nc\nd e", "a  b"])
    assert (first.tokens, first.sentence_starts) == (list("abcde"), [0, 2])
    assert first.entities == [(1, 2, "ORG"), (4, 5, "ORG")]
    assert splitter.batches == [["a b", "c d e"]]


def test_a_long_sentence_is_not_batched_with_short_ones():
    splitter = Splitter()
    annotate(splitter, [f"short {n}" for n in range(50)] + ["word " * 1200])
    assert [len(batch) for batch in splitter.batches] == [50, 1]


@given(st.lists(st.tuples(st.sampled_from(["ab ", "c. ", "d", "-", "\n"]), st.integers(1, 9000))))
def test_long_texts_are_cut_but_lose_nothing(runs):
    raw, splitter = "".join(piece * count for piece, count in runs[:6]), Splitter()
    [text] = annotate(splitter, [raw])
    assert "".join(text.tokens) == "".join(raw.split())
    assert all(0 < len(passage) <= 10_000 for batch in splitter.batches for passage in batch)


def test_a_long_run_without_spaces_reaches_the_annotator_in_short_pieces():
    [text] = annotate(Splitter(), ["Stop " + "!?" * 4000])
    assert (text.tokens[0], max(map(len, text.tokens))) == ("Stop", 100)
