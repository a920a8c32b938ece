"""Reading word vectors as they are published: GloVe's text format, or a spaCy pipeline."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl

from factmask.errors import InputError
from factmask.sources.receipts import Receipt
from factmask.vectors.store import GLOVE_SCALE, Matrix, Vectors

_GLOVE_MEMBER = "glove.6B.300d.txt"


def read_vectors(path: Path, source: Receipt) -> Vectors:
    if path.is_dir():
        words, rows, matrix = _read_spacy(path)
    else:
        words, matrix = _read_glove(path)
        rows = list(range(len(words)))
    # Look-up ignores case: the lower-case spelling wins, and failing that the most frequent one.
    chosen = (
        pl.DataFrame({"spelling": words, "row": rows})
        .with_columns(word=pl.col("spelling").str.to_lowercase())
        .sort(pl.col("word") != pl.col("spelling"), "row", "spelling")
        .unique("word", keep="first", maintain_order=True)
    )
    if source.name != "glove":
        matrix *= GLOVE_SCALE / np.sqrt(np.square(matrix).mean(dtype=np.float64))
    return Vectors(chosen["word"], matrix[chosen["row"].to_numpy()], source)


def _read_spacy(pipeline: Path) -> tuple[list[str], list[int], Matrix]:
    from spacy.vocab import Vocab

    vocabulary = Vocab().from_disk(pipeline / "vocab", exclude=["lookups"])
    rows = vocabulary.vectors.key2row
    if not rows:
        raise InputError(pipeline, None, "has no word vectors. Use en_core_web_md or _lg.")
    matrix = np.asarray(vocabulary.vectors.data, dtype=np.float32)
    return [vocabulary.strings[key] for key in rows], list(rows.values()), matrix


def _read_glove(path: Path) -> tuple[list[str], Matrix]:
    if path.suffix != ".zip":
        with path.open("rb") as lines:
            return _parse_glove(lines, path)
    with zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        if len(names) != 1 and _GLOVE_MEMBER not in names:
            raise InputError(path, None, "holds several files. Unpack it and name one of them.")
        with archive.open(names[0] if len(names) == 1 else _GLOVE_MEMBER) as member:
            return _parse_glove(member, path)


def _parse_glove(lines: Iterable[bytes], path: Path) -> tuple[list[str], Matrix]:
    """A token may hold spaces, so a vector is the last fields of its line."""
    words, vectors, size = [], [], 0
    for number, line in enumerate(lines, 1):
        fields = line.rstrip().split(b" ")
        is_word2vec_header = number == 1 and len(fields) == 2 and all(map(bytes.isdigit, fields))
        if is_word2vec_header or not line.strip():
            continue
        size = size or sum(1 for field in fields[1:] if field.lstrip(b"+-.")[:1].isdigit())
        try:
            vector = np.array(fields[-size:], dtype=np.float32)
            if not 0 < size < len(fields) or not np.isfinite(vector).all():
                raise ValueError
            words.append(b" ".join(fields[:-size]).decode("utf-8-sig"))
        except ValueError:
            problem = f"expected a UTF-8 word and {size or 'its'} numbers, as in GloVe's files."
            raise InputError(path, f"line {number}", problem) from None
        vectors.append(vector)
    if not words:
        raise InputError(path, None, "holds no vectors. Copy it again.")
    return words, np.stack(vectors)
