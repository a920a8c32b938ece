"""FEVER as pairs: gold sentences for verifiable claims, and one drawn sentence for the rest."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import polars as pl

from factmask.datasets import wiki
from factmask.datasets.fever_claims import UNVERIFIABLE, Claim, read_claims
from factmask.datasets.leaks import without_leaks
from factmask.datasets.pairs import NO_EVIDENCE, Pair
from factmask.datasets.sampling import choose_share, draw
from factmask.datasets.settings import FeverSettings
from factmask.datasets.splitting import split_off_dev
from factmask.errors import InputError
from factmask.progress import say

_STANCE = {"SUPPORTS": "agree", "REFUTES": "disagree"}


class _Page(NamedTuple):
    id: str
    sentences: dict[int, str]  # by line


Pages = dict[str | int, _Page]  # by a page's id and by its number


def check(train: Path, test: Path, dump: Path) -> Iterable[object]:
    return read_claims(train, test)


def build_pairs(
    train: list[Claim],
    test: list[Claim],
    retrieved: pl.DataFrame,
    dump: Path,
    settings: FeverSettings,
    *,
    official: bool = False,
) -> list[Pair]:
    """The splits `train`, `dev` and `test`, and `nearest`: test with nearest pages alone.

    A pair's story is the page that its claim is about: the first that it cites, or the nearest.
    Nobody can mend the `official` files, so there a citation that the dump lacks is no error: as
    for FEVER's scorer, the claim still counts.
    """
    pages = _read_needed_pages(dump, train + test, retrieved)
    _check_citations(train + test, pages, dump, official)
    drawn_pages = {key: (nearest, random) for key, nearest, random in retrieved.rows()}
    pairs = []
    for split, claims, nearest_share in (
        ("train", train, settings.nearest_page_share),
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
                story = pages[random if nearest is None else nearest].id
                choices = list(pages[page].sentences.values())
                evidence = [choices[draw("sentence", claim.id) % len(choices)]]
            else:
                label, story = _STANCE[claim.label], claim.cited[0][0]
                found = (_sentence(pages, page, line) for page, line in claim.cited)
                evidence = list(dict.fromkeys(filter(None, found)))
            place = NO_EVIDENCE if split == "train" and not evidence else split
            pairs.append(Pair(str(claim.id), place, story, label, claim.text, evidence or [""]))
    return _with_dev(without_leaks(pairs), settings)


def _with_dev(pairs: list[Pair], settings: FeverSettings) -> list[Pair]:
    """A sentence of a random page ties its pair to nothing. In test too, it may be any page's."""
    tied = [pair._replace(evidence=[""]) if pair.label == "unrelated" else pair for pair in pairs]
    drawn = split_off_dev(tied, settings.dev_share, settings.dev_split, "fever dev")
    return [pair._replace(split=own.split) for pair, own in zip(pairs, drawn, strict=True)]


def _read_needed_pages(dump: Path, claims: list[Claim], retrieved: pl.DataFrame) -> Pages:
    ids = pl.Series(list({page for claim in claims for page, _ in claim.cited}), dtype=pl.String)
    numbers = pl.concat([retrieved["nearest"], retrieved["random"]]).cast(pl.UInt32)
    needed = pl.col("id").is_in(ids.implode()) | pl.col("number").is_in(numbers.implode())
    pages: Pages = {}
    for frame in wiki.read_pages(dump):
        for number, page, lines in frame.filter(needed).select("number", "id", "lines").rows():
            pages[number] = pages[page] = _Page(page, wiki.sentences(lines))
    return pages


def _sentence(pages: Pages, page: str, line: int) -> str | None:
    return pages[page].sentences.get(line) if page in pages else None


def _check_citations(claims: list[Claim], pages: Pages, dump: Path, official: bool) -> None:
    broken = {
        claim.id: (claim, page, line)
        for claim in claims
        for page, line in claim.cited
        if not _sentence(pages, page, line)
    }
    if broken and not official:
        claim, page, line = next(iter(broken.values()))
        lacks = f"line {line} of page {page!r}" if page in pages else f"page {page!r}"
        problem = f"claim {claim.id} cites {lacks}, which {dump} lacks. Use the matching dump."
        raise InputError(claim.file, claim.place, problem)
    if broken:
        say(
            f"{len(broken):,} claims cite a sentence that {dump.name} lacks, such as claim "
            f"{min(broken)}. They keep their label and their other sentences."
        )
