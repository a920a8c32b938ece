"""Reading stored annotations: for another data set, and a window at a time."""

import polars as pl
import pytest

from factmask.annotation import windows
from factmask.annotation.reuse import taken_over
from factmask.annotation.store import ANNOTATIONS, SUPERSENSES, to_frame
from factmask.annotation.text import Span, Text
from factmask.datasets.pairs import PAIRS, TEXTS
from factmask.masking.store import MASKED
from factmask.steps import mask


def shards(folder, layout, words):
    """Two files, in which the text with id n is the one word at place n."""
    texts = [Text([w], [w], ["NOUN"], [0], [], [Span(0, 1, f"noun.{w}")]) for w in words]
    paths = [folder / f"{layout.name}{first}" for first in (0, 1)]
    for first, path in enumerate(paths):
        layout.write(path, to_frame(layout, range(len(texts))[first::2], texts[first::2]))
    return paths


def test_a_text_is_taken_over_under_its_new_id(tmp_path):
    ours, theirs = ["new", "b", "a", "c"], ["a", "b", "a", "c", "gone"]
    for name, words in ("ours", ours), ("theirs", theirs):
        TEXTS.write(tmp_path / name, TEXTS.frame(list(enumerate(words))))
    texts, earlier = [tmp_path / "ours", tmp_path / "theirs"], shards(tmp_path, ANNOTATIONS, theirs)
    found = taken_over(ANNOTATIONS, pl.Series([0, 1, 2], dtype=pl.UInt32), texts, earlier)
    assert found.select("text_id", "tokens").rows() == [(1, ["b"]), (2, ["a"])]


@pytest.mark.parametrize("name", ["lexicalized", "oa_ner_ss"])
def test_masking_in_windows_changes_nothing(tmp_path, monkeypatch, name):
    words = ["animal", "body", "food", "plant", "shape", "time", "unused"]
    rows = [(str(n), "test", "", "agree", n % 6, [n * 5 % 6, n // 4], None) for n in range(11)]
    PAIRS.write(tmp_path / "pairs", PAIRS.frame(rows))
    layers = [shards(tmp_path, layout, words) for layout in (ANNOTATIONS, SUPERSENSES)]

    def masked():
        mask.run(tmp_path / "pairs", *layers, tmp_path / "out", name, {}, tmp_path / "scratch")
        return MASKED.read(tmp_path / "out")

    whole = masked()
    monkeypatch.setattr(mask, "_PAIRS_PER_WINDOW", 2)
    monkeypatch.setattr(windows, "_TEXTS_PER_BATCH", 2)
    assert masked().equals(whole) and whole["claim"].n_unique() == 6
    assert len(list(tmp_path.glob("scratch/annotations*"))) == 6
