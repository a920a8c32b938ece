"""Raw pairs, checked and cut into chunks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from factmask.environment import Device, Environment
from factmask.errors import FactmaskError, InputError
from factmask.tables.cells import text_of, texts_of

Evidence = str | Sequence[str]
RawPair = tuple[str, list[str]]
Item = TypeVar("Item")

_CHARACTERS_PER_CHUNK = 1_000_000
_PAIRS_PER_CHUNK = 4_000


def environment_of(cache_dir: str | Path | None, device: Device) -> Environment:
    folders = {"cache_dir": Path(cache_dir).expanduser()} if cache_dir else {}
    return Environment.model_validate({"device": device, **folders})


def checked_cores(cores: int | None) -> int | None:
    if cores is not None and not (isinstance(cores, int) and cores > 0):
        raise FactmaskError(f"The number of cores must be 1 or more, not {cores!r}.")
    return cores


def raw_pair(claim: Any, evidence: Any, source: object, place: str) -> RawPair:
    return text_of(claim, source, place), texts_of(evidence, source, place)


def raw_pairs(pairs: Iterable[tuple[str, Evidence]]) -> Iterator[RawPair]:
    """A caller's pairs. Unlike a file's, they may hold anything."""
    for index, pair in enumerate(pairs):
        place = f"index {index}"
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise InputError("pairs", place, f"expected (claim, evidence), not {repr(pair)[:60]}.")
        first, second = (side.tolist() if hasattr(side, "tolist") else side for side in pair)
        claim, evidence = raw_pair(first, second, "pairs", place)
        try:
            "".join([claim, *evidence]).encode()
        except UnicodeEncodeError:
            raise InputError("pairs", place, "a text is not valid Unicode. Use UTF-8.") from None
        yield claim, evidence


def check_free(columns: Iterable[str], added: Iterable[str], source: object) -> None:
    """Refuse a table in which added columns would replace something."""
    for column in set(columns).intersection(added):
        raise InputError(source, None, f"already has a column {column!r}. Rename or remove it.")


def in_chunks(
    items: Iterable[Item], pair_of: Callable[[Item], RawPair], most: int | None = None
) -> Iterator[list[Item]]:
    """Chunks that are large enough to batch well, and small enough to keep memory flat."""
    chunk: list[Item] = []
    characters = 0
    for item in items:
        claim, evidence = pair_of(item)
        chunk.append(item)
        characters += len(claim) + sum(map(len, evidence))
        if characters >= _CHARACTERS_PER_CHUNK or len(chunk) == (most or _PAIRS_PER_CHUNK):
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk
