"""Hashed features of each option of each unit. An option is a supersense, or none."""

import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factmask.annotation.contextual.units import AUXILIARIES, NAME, NAME_SENSES, Senses, Unit, Units
from factmask.annotation.text import Text
from factmask.annotation.wordnet import WORD_CLASS_OF_POS

BITS = 23  # of a feature's index
NO_SENSE = ""

Hashes = NDArray[np.uint32]
Indices = NDArray[np.intp]

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"})
_SAME_MARK = str.maketrans("“”‘’", "\"\"''")
_MULTIPLIER = np.uint32(0x9E3779B1)


class Options(NamedTuple):
    """One row per option. The rows of a unit are adjacent."""

    labels: list[str]
    counts: Indices  # of rows, by unit
    features: Hashes  # [rows, features], indices of weights


class Features:
    def __init__(self, units: Units) -> None:
        self._units = units
        self._token = lru_cache(1 << 18)(self._describe)

    def of(self, texts: Sequence[Text], units: Sequence[Sequence[Unit]]) -> Options:
        """`units` has one list per text, and at least one unit in all."""
        flat = [unit for found in units for unit in found]
        options = [_options(unit.kind, unit.senses) for unit in flat]
        counts = np.array([len(labels) for labels, _ in options])
        label, *standing = np.concatenate([hashes for _, hashes in options]).T
        columns = [_mix(np.repeat(fact, counts), label) for fact in self._context(texts, units)]
        standing = [_mix(column, np.uint32(n)) for n, column in enumerate(standing)]
        columns += [*standing, *(_mix(column, label) for column in standing)]
        features = np.stack(columns, axis=1)
        features >>= 32 - BITS
        return Options([label for labels, _ in options for label in labels], counts, features)

    def _context(self, texts: Sequence[Text], units: Sequence[Sequence[Unit]]) -> list[Hashes]:
        described = [d for t in texts for d in map(self._token, t.tokens, t.lemmas, t.pos)]
        # Position -1 stands for any place outside the unit's sentence.
        word, lemma, tag, sense, shape, suffix = np.array([*described, [0] * 6], np.uint32).T
        offsets = np.cumsum([0, *(len(text.tokens) for text in texts)])
        placed = zip(offsets[:-1].tolist(), texts, strict=True)
        starts = [offset + start for offset, text in placed for start in text.sentence_starts]
        rows = [(u.start, u.end, u.kind, _hash(u.lemma)) for found in units for u in found]
        first, end, kinds, lemmas = np.array(rows).T
        shift = np.repeat(offsets[:-1], list(map(len, units)))
        first, last = first + shift, end + shift - 1
        bounds = np.array([*starts, offsets[-1]])
        sentence = np.searchsorted(bounds, first, "right")
        low, high = bounds[sentence - 1], bounds[sentence]

        def inside(places: Indices) -> Indices:
            return np.where((low <= places) & (places < high), places, -1)

        def nearest(*pos: str) -> tuple[Indices, Indices]:
            """The nearest such word before the unit, and after it."""
            places = np.flatnonzero(np.isin(tag, [_hash(name) for name in pos]))
            places = np.concatenate([[-1], places, [len(tag)]])
            before = places[np.searchsorted(places, first) - 1]
            return inside(before), inside(places[np.searchsorted(places, last, "right")])

        left, left2, right, right2 = map(inside, (first - 1, first - 2, last + 1, last + 2))
        noun_left, noun_right = nearest("NOUN", "PROPN")
        verb_left, verb_right = nearest("VERB")
        length = np.minimum(last - first, 3).astype(np.uint32)
        is_far = (noun_right - last >= 4).astype(np.uint32)
        kind = kinds.astype(np.uint32)
        this = _mix(lemmas.astype(np.uint32), kind)
        around = [
            kind, shape[first], lemma[left], lemma[right], tag[left], tag[right],
            _mix(tag[right], tag[right2]), _mix(tag[left], tag[left2]),
            _mix(tag[left], tag[right]), _mix(tag[right], suffix[right]),
            lemma[noun_left], lemma[noun_right], lemma[verb_left], lemma[verb_right],
            sense[noun_left], sense[noun_right], sense[verb_left],
            _mix(sense[noun_right], is_far, tag[right]),
            _mix(word[first], word[last]), word[right], _mix(tag[right], word[right2]),
            _mix(tag[right], tag[right2], suffix[right2]), _mix(word[first], tag[left]),
            _mix(tag[first], tag[last], length),
        ]  # fmt: skip
        general = [
            word[first], word[last], sense[last], suffix[last], lemma[left2], lemma[right2],
            sense[left], sense[right], _mix(shape[left], shape[first], shape[right]),
            _mix(suffix[first], tag[left], tag[right]),
        ]  # fmt: skip
        facts = [_mix(fact, this) for fact in around] + [_mix(f, kind) for f in around + general]
        return [_mix(fact, np.uint32(template)) for template, fact in enumerate(facts)]

    def _describe(self, token: str, lemma: str, pos: str) -> tuple[int, ...]:
        """A function word is its own part of speech, since annotators disagree on those."""
        word = token.lower().translate(_SAME_MARK)
        lemma = lemma.lower() if pos in ("NOUN", "VERB", "AUX") else word
        senses = self._units.senses(lemma, WORD_CLASS_OF_POS.get(pos, "adv"))
        tag = pos if pos in _CONTENT and lemma not in AUXILIARIES else lemma
        sense = senses[0] if senses and tag in ("NOUN", "PROPN", "VERB") else tag
        shape = "AA" if token.isupper() else "Aa" if token.istitle() else "a" * token.isalpha()
        suffix = next((end for end in ("ing", "ed", "s", "en", "er") if word.endswith(end)), "")
        return tuple(map(_hash, (word, lemma, tag, sense, shape, suffix)))


@lru_cache(1 << 16)
def _options(kind: int, senses: Senses) -> tuple[list[str], Hashes]:
    """The labels, and for each its hash and what WordNet says of its standing among the others."""
    counts = Counter(senses)
    known = len(senses) - len(NAME_SENSES) * (kind == NAME)
    rows = []
    for rank, label in enumerate([*counts, NO_SENSE]):
        place = min(senses.index(label), 6, known) if label else -1
        share = round(4 * counts[label] / len(senses))
        standing = (
            label,
            (kind, rank if label else -1, min(len(counts), 5), min(known, 1)),
            (kind, place, share),
            (kind, place, senses[:3].count(label), min(known, 3)),
            (kind, senses[0], place, min(known, 1)),
        )
        rows.append([_hash(str(fact)) for fact in standing])
    return [*counts, NO_SENSE], np.array(rows, np.uint32)


def _hash(name: str) -> int:
    return zlib.crc32(name.encode(errors="replace"))


def _mix(first: Hashes, *others: Hashes | np.uint32) -> Hashes:
    for other in others:
        first = first * _MULTIPLIER
        first = (first ^ (first >> 15) ^ other) * _MULTIPLIER
    return first
