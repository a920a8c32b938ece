"""Fields within a cell, such as `sources.passage`. A path goes through lists."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import Any


def dig(cell: Any, path: Sequence[str]) -> Any:
    """What is found within lists comes as one flat list. A missing field is a `KeyError`."""
    if not path or cell is None:
        return cell
    if isinstance(cell, list):
        found = (dig(item, path) for item in cell)
        return [leaf for part in found for leaf in (part if isinstance(part, list) else [part])]
    if not isinstance(cell, dict) or path[0] not in cell:
        among = ", ".join(map(repr, list(cell)[:12])) if isinstance(cell, dict) else "none"
        raise KeyError(f"no field {path[0]!r} among {among}")
    return dig(cell[path[0]], path[1:])


def with_text(cell: Any, path: Sequence[str], text: str) -> Any:
    """A copy with `text` in the first place that the path finds, and blanks in the others."""
    return _filled(cell, path, chain([text], repeat(""))) if path else text


def _filled(cell: Any, path: Sequence[str], texts: Iterator[str]) -> Any:
    if isinstance(cell, list):
        return [_filled(item, path, texts) for item in cell]
    if cell is None:
        return None
    return cell | {path[0]: _filled(cell[path[0]], path[1:], texts)} if path else next(texts)
