"""Gold corpora as texts. Only their tokens and spans are filled in."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from factmask.annotation.text import Span, Text
from factmask.errors import InputError
from factmask.tables.lines import read_lines

_WORD_CLASSES = {"n.": "noun.", "v.": "verb."}
_WORDNET_NAMES = {"naturalobject": "object", "other": "Tops"}


def read_wikigold(path: Path) -> list[Text]:
    """A token and its IOB tag per line."""
    texts = []
    for rows in _sentences(path, " ", 2):
        entities: list[Span] = []
        for index, (_, tag) in enumerate(rows):
            if tag.startswith("I-") and entities and entities[-1][1:] == (index, tag[2:]):
                entities[-1] = entities[-1]._replace(end=index + 1)
            elif tag != "O":
                entities.append(Span(index, index + 1, tag[2:]))
        if rows[0][0] != "-DOCSTART-":
            texts.append(Text([token for token, _ in rows], [], [], [0], entities))
    return _some(texts, path)


def read_streusle(path: Path) -> list[Text]:
    """CoNLL-U-Lex. A unit with a gap runs from its first word to its last."""
    texts = []
    for rows in _sentences(path, "\t", 19):
        words = [row for row in rows if row[0].isdecimal()]
        units = [row[10].partition(":")[0] for row in words]
        last = {unit: index for index, unit in enumerate(units) if unit != "_"}
        spans = []
        for index, row in enumerate(words):
            prefix, name = row[13][:2], row[13][2:].lower()
            if prefix in _WORD_CLASSES:
                label = _WORD_CLASSES[prefix] + _WORDNET_NAMES.get(name, name)
                spans.append(Span(index, last.get(units[index], index) + 1, label))
        texts.append(Text([row[1].replace(" ", "") for row in words], [], [], [0], [], spans))
    return _some(texts, path)


def _some(texts: list[Text], path: Path) -> list[Text]:
    if not texts:
        raise InputError(path, None, "has no sentences. Copy the corpus again.")
    return texts


def _sentences(path: Path, separator: str, columns: int) -> Iterator[list[list[str]]]:
    lines = enumerate(read_lines(path), 1)
    for _, block in groupby(lines, lambda line: bool(line[1].strip())):
        rows = []
        for number, line in block:
            row = unicodedata.normalize("NFC", line).strip().split(separator)
            if len(row) == columns:
                rows.append(row)
            elif line.strip() and not line.startswith("#"):
                problem = f"{len(row)} columns instead of {columns}. Copy the corpus again."
                raise InputError(path, f"line {number}", problem)
        if rows:
            yield rows
