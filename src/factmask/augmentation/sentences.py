"""The sentences of masked texts, and those nearest to a claim."""

import numpy as np
import polars as pl
import pyarrow.compute as pc

from factmask.masking.shared.word_lists import FUNCTION_WORDS, NEGATIONS
from factmask.masking.tokens.layers import lemma_of, word_of

_LONGEST = 80  # tokens; a longer sentence is cut into pieces of this length
_IGNORED = FUNCTION_WORDS | NEGATIONS
_VOTE = 1 << 20  # shared in whole numbers, so that ties are exact
_BYTES_PER_CHUNK = 10_000_000  # of evidence, counted for each pair that has it


def sentences_of(texts: pl.Series) -> pl.DataFrame:
    """`text`, an index into the texts, and `sentence`, in order. Together they are the texts."""
    lines = texts.str.split("\n")
    line = pl.col("sentence")
    pieces = line.str.extract_all(rf"(?:[^ ]+ ){{0,{_LONGEST - 1}}}[^ ]+")
    frame = lines.to_frame("sentence").with_row_index("text").explode("sentence").filter(line != "")
    is_long = line.str.count_matches(" ", literal=True) >= _LONGEST
    numbered = frame.with_row_index("line")
    cut = numbered.filter(is_long).with_columns(pieces).explode("sentence")
    return (
        pl.concat([numbered.filter(~is_long), cut]).sort("line", maintain_order=True).drop("line")
    )


def nearest_evidence(pairs: pl.DataFrame, count: int) -> pl.DataFrame:
    """The pairs with at most `count` sentences of evidence each, in their original order.

    Each content word of the claim has one vote, which the sentences that hold it share. Ties go
    to the earlier sentence. A pair's result does not depend on the other pairs.
    """
    if pairs.is_empty():
        return pairs
    by_evidence = pairs.select("claim", "evidence").with_row_index("pair").sort("evidence")
    read = pl.col("evidence").str.len_bytes().cast(pl.Int64).cum_sum()
    chunks = by_evidence.with_columns(chunk=read // _BYTES_PER_CHUNK).partition_by("chunk")
    chosen = pl.concat(_nearest(chunk, count) for chunk in chunks)
    return pairs.with_columns(chosen.sort("pair")["evidence"])


def _nearest(pairs: pl.DataFrame, count: int) -> pl.DataFrame:
    """Pairs with the same evidence stand in a row."""
    pairs = pairs.with_columns(text=pl.col("evidence").rle_id())
    texts = pairs.unique("text", maintain_order=True)["evidence"]
    sentences = sentences_of(texts).filter(pl.len().over("text") > count).with_row_index("row")
    cut = pairs.join(sentences, on="text", how="semi")
    numbers: dict[str, int] = {}
    held = _lemmas(sentences, "sentence", numbers, "text", "row")
    held = held.with_columns(vote=_VOTE // pl.len().over("text", "lemma").cast(pl.Int64))
    votes = _lemmas(cut, "claim", numbers, "pair", "text").join(held, on=["text", "lemma"])
    first = cut.select("pair", "text").join(sentences.group_by("text").head(count), on="text")
    candidates = [votes, first.with_columns(vote=pl.lit(0, pl.Int64))]
    kept = (
        pl.concat(frame.select("pair", "row", "vote") for frame in candidates)
        .group_by("pair", "row")
        .sum()
        .sort("pair", -pl.col("vote"), "row")
        .group_by("pair")
        .head(count)
        .sort("pair", "row")
        .with_columns(kept=pl.lit(sentences["sentence"]).gather(pl.col("row")))
        .group_by("pair")
        .agg(pl.col("kept").str.join("\n"))
    )
    joined = pairs.join(kept, on="pair", how="left")
    return joined.select("pair", evidence=pl.coalesce("kept", "evidence"))


def _lemmas(frame: pl.DataFrame, texts: str, numbers: dict[str, int], *keys: str) -> pl.DataFrame:
    """The keys of each row, with each distinct `lemma` among the content words of its text.

    Lemmas are numbered, and `numbers` gains the new ones.
    """
    split = pc.split_pattern(frame[texts].rechunk().to_arrow(), " ")
    tokens = split.flatten().dictionary_encode()
    spellings = pl.Series(tokens.dictionary, dtype=pl.String).str.to_lowercase()
    lemmas = [
        numbers.setdefault(lemma_of(token), len(numbers))
        if is_word and word_of(token) not in _IGNORED
        else -1
        for token, is_word in zip(spellings, spellings.str.contains(r"[\p{L}\p{N}]"), strict=True)
    ]
    lemma = np.array(lemmas, np.int64)[tokens.indices.to_numpy()]
    row = split.value_parent_indices().to_numpy()
    found = pl.Series((row << 32 | lemma)[lemma >= 0]).unique()
    return frame.select(keys)[found // (1 << 32)].with_columns(lemma=found % (1 << 32))
