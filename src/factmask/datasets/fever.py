"""FEVER as pairs: gold sentences for verifiable claims, and one drawn sentence for the rest."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from factmask.datasets import wiki
from factmask.datasets.fever_claims import UNVERIFIABLE, Claim
from factmask.datasets.pairs import Pair
from factmask.datasets.sampling import choose_share, draw
from factmask.datasets.settings import FeverSettings
from factmask.errors import InputError

_STANCE = {"SUPPORTS": "agree", "REFUTES": "disagree"}

Pages = dict[str | int, dict[int, str]]  # sentences by line, by a page's id and by its number


def build_pairs(
    train: list[Claim],
    test: list[Claim],
    retrieved: pl.DataFrame,
    dump: Path,
    settings: FeverSettings,
) -> Iterator[Pair]:
    """The splits `train`, `dev` and `test`, and `nearest`: test with nearest pages alone."""
    pages = _read_needed_pages(dump, train + test, retrieved)
    drawn_pages = {key: (nearest, random) for key, nearest, random in retrieved.rows()}
    dev = choose_share("fever dev", [claim.id for claim in train], settings.dev_share)
    for split, claims, nearest_share in (
        ("train", [c for c in train if c.id not in dev], settings.nearest_page_share),
        ("dev", [c for c in train if c.id in dev], settings.nearest_page_share),
        ("test", test, settings.nearest_page_share),
        ("nearest", test, 1.0),
    ):
        unverifiable = [claim.id for claim in claims if claim.label == UNVERIFIABLE]
        use_nearest = choose_share("nearest page", unverifiable, nearest_share)
        for claim in claims:
            if claim.label == UNVERIFIABLE:
                nearest, random = drawn_pages[claim.id]
                is_near = claim.id in use_nearest and nearest is not None
                label, page = ("discuss", nearest) if is_near else ("unrelated", random)
                choices = list(pages[page].values())
                evidence = [choices[draw("sentence", claim.id) % len(choices)]]
            else:
                label, evidence = _STANCE[claim.label], _gold_sentences(claim, pages, dump)
            yield Pair(str(claim.id), split, str(claim.id), label, claim.text, evidence)


def _read_needed_pages(dump: Path, claims: list[Claim], retrieved: pl.DataFrame) -> Pages:
    ids = pl.Series(list({page for claim in claims for page, _ in claim.cited}), dtype=pl.String)
    numbers = pl.concat([retrieved["nearest"], retrieved["random"]]).cast(pl.UInt32)
    needed = pl.col("id").is_in(ids.implode()) | pl.col("number").is_in(numbers.implode())
    pages: Pages = {}
    for frame in wiki.read_pages(dump):
        for number, page, lines in frame.filter(needed).select("number", "id", "lines").rows():
            pages[number] = pages[page] = wiki.sentences(lines)
    return pages


def _gold_sentences(claim: Claim, pages: Pages, dump: Path) -> list[str]:
    for page, line in claim.cited:
        if line not in pages.get(page, {}):
            lacks = f"line {line} of page {page!r}" if page in pages else f"page {page!r}"
            problem = f"claim {claim.id} cites {lacks}, which {dump} lacks. Use the matching dump."
            raise InputError(claim.file, claim.place, problem)
    return list(dict.fromkeys(pages[page][line] for page, line in claim.cited))
