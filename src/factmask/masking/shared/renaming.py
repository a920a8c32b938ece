"""Other names for the entities of a pair, such that its label still holds."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from random import Random
from typing import NamedTuple

from factmask.annotation.text import Text
from factmask.datasets.sampling import draw
from factmask.masking.shared.name_lists import TITLES, is_common_word, name_lists, new_names
from factmask.masking.shared.name_mentions import (
    NAME_TYPES,
    WORD,
    Name,
    gender_of,
    is_acronym,
    key_of,
    read,
    sort_of_place,
    words_that_stay,
)

_CUES = {"female": {"she", "her", "actress"}, "male": {"he", "his", "him"}}
_TAKES_AN = re.compile(r"(?!Eu|U[gkrt][aru]|Uni)[AEIOU]")
_NO_NAMES = TITLES | {"Award", "Awards", "Prize", "Show"}  # within what passes for a person
_LONGEST_PLACE = 3  # words
_FEWEST_CHOICES = 3
_VOWELS, _CONSONANTS = "AEIOU", "BCDFGHKLMNPRSTV"


class Replacement(NamedTuple):
    new: str
    kind: str  # one of NAME_TYPES


Replacements = Mapping[tuple[str, ...], Replacement]  # by the keys of a word or a place's words


def replacements(claim: Text, evidence: Text) -> Replacements:
    """A name is replaced word by word, so "Obama" stays within "Barack Obama"."""
    sides = read(claim), read(evidence)
    names = [name for side in sides for name in side.names if name.kind in NAME_TYPES]
    if not names:
        return {}
    stay, taken = words_that_stay(*sides), sides[0].words | sides[1].words
    told, seed = _told_gender(names, taken), " ".join(claim.tokens)
    alone = {key_of(name.words[0]) for name in names if len(name.words) == 1}

    def may_change(old: str, sort: str) -> bool:
        first, *others = keys = list(map(key_of, old.split()))
        if others:  # "South Korea" must go on holding "Korea"
            return alone.isdisjoint(keys) and not any(map(_is_rare, stay.intersection(keys)))
        is_shared = first in sides[0].words and first in sides[1].words
        is_spelled_out = any(old[:2] in side.initials for side in sides)
        return first not in stay and (sort != "acronym" or (is_shared and not is_spelled_out))

    found: dict[tuple[str, ...], Replacement] = {}
    # A word of several names is replaced as the most telling of them asks.
    for name in sorted(names, key=lambda name: (-_precedence(name), -len(name.words))):
        for old, sort in _parts(name, told):
            keys = tuple(map(key_of, old.split()))
            if keys not in found and may_change(old, sort):
                choices = _choices(old, sort, Random(draw("renamed", f"{seed} {old}")))
                if new := next((new for new in choices if key_of(new) not in taken), None):
                    found[keys] = Replacement(new, name.kind)
                    taken.add(key_of(new))
    return found


def renamed(text: str, table: Replacements) -> str:
    """Only the names change, wherever they have a capital. Spaces and punctuation stay."""
    parts = WORD.split(unicodedata.normalize("NFC", text)) if table else []
    is_changed, first_words = False, {keys[0] for keys in table}
    for start in range(1, len(parts), 2):
        if not (parts[start][:1].isupper() and key_of(parts[start]) in first_words):
            continue
        for size in range(_LONGEST_PLACE, 0, -1):
            old = parts[start : start + 2 * size - 1]
            found = table.get(tuple(map(key_of, old[::2])))
            if found and len(old) == 2 * size - 1 and all(map(str.isspace, old[1::2])):
                new = found.new.upper() if is_acronym(old[0]) else found.new
                parts[start : start + len(old)] = [new, *[""] * (len(old) - 1)]
                is_changed = True
                break
    return "".join(parts) if is_changed else text


def _precedence(name: Name) -> int:
    if sort_of_place(name) and name.kind == "location":
        return 2
    return 3 if name.kind == "person" and len(name.words) > 1 else int(name.kind == "person")


def _parts(name: Name, told: str | None) -> Iterator[tuple[str, str]]:
    """What to replace of one name, each with the sort of name that would suit."""
    words = [word for word in name.words if len(word) > 1 and word[0].isupper()]
    if name.kind == "person":
        yield from _parts_of_person([word for word in words if word not in _NO_NAMES], told)
        return
    for size in range(2, _LONGEST_PLACE + 1):
        for place in zip(*(name.words[start:] for start in range(size)), strict=False):
            if (sort := sort_of_place(Name("location", place))) and any(map(_is_rare, place)):
                yield " ".join(place), sort
    for word in filter(_is_rare, words):
        if is_acronym(word):
            yield from [(word, "acronym")] * (name == Name("organization", (word,)))
        elif sort := sort_of_place(Name("location", (word,))):
            yield word, sort
        elif name.kind == "location":
            yield word, "city"
        else:
            yield word, (word == words[0] != words[-1] and gender_of(word)) or "surname"


def _parts_of_person(words: list[str], told: str | None) -> Iterator[tuple[str, str]]:
    """`told` is the gender that the pair's pronouns show."""
    lists = name_lists()
    gender = gender_of(words[0]) if words else None
    # A word with a meaning is a name too in "Tom Cruise" and "Jack Smith", but not in "Toy Story".
    is_full_name = len(words) > 1 and any(words[0] in lists[g] for g in (*_CUES, "unisex"))
    of_first_name = gender if is_full_name else told or gender  # the longer lists are less sure
    for word in words:
        is_listed = word != words[0] and word in lists["surname"]
        is_name = _is_rare(word) or is_listed or (is_full_name and word in words[:2])
        if is_acronym(word) or len(word) < 3 or not is_name:
            continue
        if len(words) == 1:
            yield word, gender or "surname"
        elif word == words[0] or (word != words[-1] and gender_of(word)):
            yield word, of_first_name or told or "unisex"
        else:
            yield word, "surname"


def _told_gender(names: list[Name], words: set[str]) -> str | None:
    """Pronouns tell it only where the pair has one person."""
    genders = [gender for gender, cues in _CUES.items() if cues & words]
    people = {name.words[-1] for name in names if name.kind == "person"}
    full_names = {name.words[0] for name in names if name.kind == "person" and name.words[1:]}
    return genders[0] if len(genders) == len(people) == len(full_names) == 1 else None


def _is_rare(word: str) -> bool:
    return not is_common_word(word)


def _choices(old: str, sort: str, random: Random) -> Iterator[str]:
    """In the order to try them. With the same initial, "J." and "JFK" still fit the name."""
    if sort == "acronym":
        for _ in range(_FEWEST_CHOICES):
            rest = (random.choice(_VOWELS if c in _VOWELS else _CONSONANTS) for c in old[1:])
            yield from filter(_is_rare, [old[0] + "".join(rest)])
        return
    initial = key_of(old)[:1].upper()
    for pool in _pools(sort, initial, bool(_TAKES_AN.match(initial + old[1:])), old[-1] == "s"):
        start = random.randrange(len(pool) or 1)
        yield from (new for new in pool[start:] + pool[:start] if new[:3] != old[:3])


@cache
def _pools(sort: str, initial: str, takes_an: bool, ends_in_s: bool) -> list[list[str]]:
    """The best choices first. All take the same article. A final s keeps "Abrams' plan" right."""
    fitting = [name for name in new_names(sort) if bool(_TAKES_AN.match(name)) == takes_an]
    alike = [name for name in fitting if name[0] == initial]
    with_s = [[name for name in pool if name[-1] == "s"] for pool in (alike, fitting) if ends_in_s]
    pools = [*with_s[:1], alike, *with_s[1:]]
    return [*(pool for pool in pools if len(pool) >= _FEWEST_CHOICES), fitting]
