"""A text's names, by capitals and word lists. An annotator would take as long as the encoder."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from factmask.masking.shared.name_lists import (
    REGIONS,
    TITLES,
    is_common_word,
    is_people,
    name_lists,
)
from factmask.masking.shared.name_mentions import WORD, gender_of, key_of

_GIVEN, _PLACES = ("female", "male", "unisex"), ("country", "state", "city")
_SHORT_TITLES = {"Dr", "Mr", "Mrs", "Ms", "St", "Prof", "Gen", "Gov", "Sen", "Rep"}
_BEFORE_A_PLACE = {"in", "at", "from", "near"}
_AFTER_A_SENTENCE = re.compile(r"""[.!?:\n"“]""")
_TERM = re.compile(r"([^\W\d_]++)(?:-?\d|(?:['’]s)? (?:disease|syndrome|virus|vaccine))|[^\W\d_]+")


class Mentions(NamedTuple):
    """By the keys of words."""

    names: dict[str, bool]  # in order, each with whether our lists have it
    people: list[set[str]]  # the words of each full name
    places: set[str]  # and peoples: a reader knows more of them than their spelling
    unsure: set[str]  # only alone at the start of a sentence, where any word has a capital
    capitalised: set[str]
    no_names: set[str]  # in lower case somewhere, or terms such as "Covid-19"


class _Run(NamedTuple):
    """Capitalised words in a row."""

    words: list[str]
    opens_sentence: bool
    is_place: bool


@lru_cache(maxsize=256)  # many pairs share one article
def mentions_in(text: str) -> Mentions:
    found = Mentions({}, [], set(), set(), set(), set(map(key_of, _TERM.findall(text))))
    found.no_names.update(key_of(word) for word in WORD.findall(text) if not word[0].isupper())
    sure: set[str] = set()
    for run in _runs(text):
        if person := _person_in(run.words):
            found.people.append(set(map(key_of, person)))
        for word in run.words:
            found.capitalised.add(key := key_of(word))
            if is_name := word in person or _is_rare(word):
                found.names[key] = _is_listed(word)
                is_alone = run.opens_sentence and len(run.words) == 1
                (found.unsure if is_alone and not found.names[key] else sure).add(key)
            is_known = word in REGIONS or is_people(word) or _is_listed(word, *_PLACES)
            if is_known or (is_name and run.is_place):
                found.places.add(key)
    found.unsure.difference_update(sure)
    return found


def _runs(text: str) -> Iterator[_Run]:
    parts, start = ["", *WORD.split(text), ""], 2  # each word has a gap after it
    for n in range(2, len(parts) - 1, 2):
        if not parts[n][0].isupper():
            start = n + 2
        elif parts[n + 1] not in (" ", "-") or not parts[n + 2][:1].isupper():
            words, (before, gap) = parts[start : n + 1 : 2], parts[start - 2 : start]
            has_stop = not before or bool(_AFTER_A_SENTENCE.search(gap))
            is_place = before.lower() in _BEFORE_A_PLACE or _is_listed(" ".join(words), *_PLACES)
            yield _Run(words, has_stop and before not in _SHORT_TITLES, is_place)
            start = n + 2


def _person_in(run: list[str]) -> list[str]:
    """What follows a given name, as in "Tom Cruise"; or several rare words that name no place."""
    words = list(filter(_is_spelled_as_name, run))
    for n, word in enumerate(words[:-1]):
        is_usual = _is_listed(word, *_GIVEN)
        if word not in TITLES and (is_usual or (_is_rare(word) and gender_of(word))):
            end = n + 1 + is_usual
            return [*words[n:end], *filter(_is_rare, words[end:])]
    is_rare = len(words) > 1 and all(map(_is_rare, words))
    return words if is_rare and not _is_listed(" ".join(words), *_PLACES) else []


def _is_listed(name: str, *sorts: str) -> bool:
    """Among those sorts of names, or among any."""
    return any(name in name_lists()[sort] for sort in sorts or name_lists())


@lru_cache(maxsize=1 << 16)
def _is_rare(word: str) -> bool:
    is_word = len(word) > 2 and _is_spelled_as_name(word)
    return is_word and word not in REGIONS and not is_common_word(word)


def _is_spelled_as_name(word: str) -> bool:
    """Initials and acronyms are left alone: "HIV" and "DNA" are no names."""
    return word[1:2].islower() and word[-1].islower()
