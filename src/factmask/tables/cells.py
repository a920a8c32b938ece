"""The texts in a table's cells."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import Any

from factmask.errors import InputError

MAX_TEXT_LENGTH = 1_000_000  # characters: about 200,000 tokens

_WHOLE_NUMBER = re.compile(r"^(-?\d+)\.0+$")
_SAVED_LIST = re.compile(r"""\[\s*["'].*["']\s*]$""", re.DOTALL)


def text_of(cell: Any, file: object, place: str | None) -> str:
    """A cell as one text. Numbers and dates read as they are written; an empty cell is blank."""
    if isinstance(cell, str):
        _check_length(len(cell), file, place)
        return cell
    if cell is None or cell != cell:  # pandas writes NaN for an empty cell
        return ""
    if isinstance(cell, list | tuple | dict | bytes):
        problem = f"expected one text, not {repr(cell)[:60]}. Check which column is named."
        raise InputError(file, place, problem)
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def texts_of(cell: Any, file: object, place: str | None) -> list[str]:
    """A cell of evidence: one text, or a list of them. The limit is on their sum."""
    if isinstance(cell, str) and _SAVED_LIST.match(cell):
        cell = _as_list(text_of(cell, file, place))
    if not isinstance(cell, list | tuple):
        return [text_of(cell, file, place)]
    texts = [text_of(part, file, place) for part in cell]
    _check_length(sum(map(len, texts)), file, place)
    return texts or [""]


def as_key(text: str) -> str:
    """An id or a label, without stray spaces or the point that exports add to whole numbers."""
    return _WHOLE_NUMBER.sub(r"\1", text.strip())


def _as_list(text: str) -> str | list[str]:
    """A list of texts as JSON, or pandas, writes it into a CSV cell."""
    for parse in json.loads, ast.literal_eval:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            with warnings.catch_warnings(action="ignore"):
                parts = parse(text)
            if isinstance(parts, list):
                "".join(parts).encode()  # texts, and whole characters
                return parts
    return text


def _check_length(length: int, file: object, place: str | None) -> None:
    if length > MAX_TEXT_LENGTH:
        problem = f"a text has {length:,} characters; the limit is {MAX_TEXT_LENGTH:,}. Split it."
        raise InputError(file, place, problem)
