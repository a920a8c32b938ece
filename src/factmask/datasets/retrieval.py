"""Pages for claims that cite none: the nearest by BM25, and a random one."""

from collections.abc import Callable, Iterable
from pathlib import Path

import polars as pl
import tantivy
from filelock import FileLock

from factmask.datasets import wiki
from factmask.datasets.sampling import draw
from factmask.files import atomic
from factmask.progress import say, track
from factmask.storage import Format

# Pages are given by their number in `wiki.read_pages`. `nearest` is null if no word is shared.
RETRIEVED = Format("retrieved pages", 1, {"id": pl.Int64, "nearest": pl.Int64, "random": pl.Int64})

_WRITER_MEMORY = 512 << 20
_CANDIDATES = 5
_WORDS = (
    tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    .filter(tantivy.Filter.remove_long(40))
    .filter(tantivy.Filter.lowercase())
    .filter(tantivy.Filter.ascii_fold())
    .filter(tantivy.Filter.stopword("english"))
    .filter(tantivy.Filter.custom_stopword(["lrb", "rrb", "lsb", "rsb", "lcb", "rcb"]))
    .build()
)


def build_index(dump: Path, folder: Path) -> None:
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("text", tokenizer_name="words", index_option="freq")
    schema.add_integer_field("number", fast=True)
    with atomic(folder) as partial:
        partial.mkdir()
        index = tantivy.Index(schema.build(), str(partial))
        index.register_tokenizer("words", _WORDS)
        with index.writer(_WRITER_MEMORY, num_threads=1) as writer:
            for pages in wiki.read_pages(dump):
                for number, text in pages.select("number", pl.col("text").fill_null("")).rows():
                    writer.add_document(tantivy.Document(number=number, text=text))


def ensure_index(dump: Callable[[], Path], folder: Path) -> None:
    """Build the index again if any of its files is gone. Other shards wait for that."""
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        try:
            tantivy.Index.open(str(folder)).searcher()
        except (ValueError, OSError):
            say(f"{folder} is not a whole index. Building it again.")
            build_index(dump(), folder)


def retrieve(folder: Path, claims: Iterable[tuple[int, str]]) -> pl.DataFrame:
    index = tantivy.Index.open(str(folder))
    searcher = index.searcher()
    return RETRIEVED.frame(
        [
            (key, _nearest(index.schema, searcher, claim), draw("page", key) % searcher.num_docs)
            for key, claim in track(claims, "Retrieving pages")
        ]
    )


def _nearest(schema: tantivy.Schema, searcher: tantivy.Searcher, claim: str) -> int | None:
    # Built from terms, so that nothing in a claim is read as query syntax.
    terms = [
        (tantivy.Occur.Should, tantivy.Query.term_query(schema, "text", word, "freq"))
        for word in dict.fromkeys(_WORDS.analyze(claim))
    ]
    query, limit = tantivy.Query.boolean_query(terms), _CANDIDATES
    # Ties go to the first page of the dump: the index's own order varies between builds.
    while hits := searcher.search(query, limit, count=False).hits:
        tied = [address for score, address in hits if score >= hits[0][0] * (1 - 1e-5)]
        if len(tied) < limit:
            return min(int(number or 0) for number in searcher.fast_field_values("number", tied))
        limit *= 10
    return None
