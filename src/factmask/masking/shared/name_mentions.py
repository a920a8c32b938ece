"""The names of a pair, and which of their words must stay for its label to hold."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from factmask.annotation.text import Text
from factmask.masking.shared.entity_types import coarse_type
from factmask.masking.shared.name_lists import REGIONS, is_common_word, is_people, name_lists
from factmask.masking.shared.word_lists import FUNCTION_WORDS

WORD = re.compile(r"([^\W\d_]+)")
_INITIALS = re.compile(r"\b([A-Z])[a-z]+ (?:'s |of |for |and )?(?=([A-Z])[a-z])")
NATIONALITY, AMOUNT = "nationality", "amount"
_KINDS = {"NORP": NATIONALITY, "LANGUAGE": NATIONALITY}
NAME_TYPES = ("person", "organization", "location", "misc")
_SHARED_STEM = 4  # letters


class Name(NamedTuple):
    kind: str  # one of NAME_TYPES, NATIONALITY or AMOUNT
    words: tuple[str, ...]


class Reading(NamedTuple):
    """Of one text. Words in sets are keys."""

    names: list[Name]
    words: set[str]
    lower_case: set[str]
    capitalised: set[str]
    initials: set[str]  # of each two capitalised words in a row


@lru_cache(maxsize=1 << 16)
def key_of(word: str) -> str:
    """Without case and accents."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word))).casefold()


@lru_cache(maxsize=256)  # many pairs share one article
def read(text: Text) -> Reading:
    names = []
    for start, end, label in text.entities:
        kind = _KINDS.get(label) or coarse_type(label)
        if kind == "person" and start and gender_of(before := text.tokens[start - 1]):
            start -= not is_common_word(before)  # annotators tend to miss a claim's first word
        if words := tuple(WORD.findall(" ".join(text.tokens[start:end]))):
            names.append(Name(kind if kind in (*NAME_TYPES, NATIONALITY) else AMOUNT, words))
    words_of_text = set(WORD.findall(whole := " ".join(text.tokens)))
    lower_case = {key_of(word) for word in words_of_text if not word[0].isupper()}
    capitalised = {key_of(word) for word in words_of_text if word[0].isupper()}
    names, initials = list(dict.fromkeys(names)), set(map("".join, _INITIALS.findall(whole)))
    return Reading(names, lower_case | capitalised, lower_case, capitalised, initials)


def sort_of_place(name: Name) -> str | None:
    whole = " ".join(name.words)
    return next((s for s in ("state", "country", "city") if whole in name_lists()[s]), None)


def gender_of(word: str) -> str | None:
    lists = name_lists()
    return next(
        (g for g in ("female", "male") if word in lists[g] or word in lists[f"rare {g}"]), None
    )


def is_acronym(word: str) -> bool:
    return len(word) > 1 and word.isupper()


def words_that_stay(claim: Reading, evidence: Reading) -> set[str]:
    """The keys of words that mean more than their spelling.

    A reader links "Bill" to "William", "Lyon" to "French" and "Marx" to "Marxist" by knowledge that
    other names would not carry.
    """
    names = [*claim.names, *evidence.names]
    unmatched = [name for name in claim.names if not _keys([name]) <= evidence.words]
    stay = claim.lower_case | evidence.lower_case | FUNCTION_WORDS | set(map(key_of, REGIONS))
    stay |= _keys(name for name in names if name.kind in (NATIONALITY, AMOUNT))
    stay.update(_with_one_stem(claim.capitalised | evidence.capitalised))
    stay.update(_other_forms(unmatched, claim, evidence))
    places = [name for name in names if name.kind == "location"]
    if _needs_geography(unmatched, evidence.names):
        stay |= _keys(places)
    peoples = {
        w[:2] for name in names for w in name.words if name.kind == NATIONALITY or is_people(w)
    }
    peoples |= {"De"} if "Da" in peoples else set()  # Danish
    countries = (place for place in places if sort_of_place(place) == "country")
    return stay | _keys(country for country in countries if country.words[-1][:2] in peoples)


def _keys(names: Iterable[Name]) -> set[str]:
    return {key_of(word) for name in names for word in name.words}


def _with_one_stem(keys: set[str]) -> Iterator[str]:
    """Derived words and other spellings: "Italy" and "Italian", "Ginsberg" and "Ginsburg"."""
    for first, second in pairwise(sorted(keys)):
        stem = max(_SHARED_STEM, len(first) - 3) if len(first) > 3 else 3
        if first[:stem] == second[:stem] and not (is_common_word(first) and is_common_word(second)):
            yield from (first, second)


def _other_forms(unmatched: list[Name], claim: Reading, evidence: Reading) -> Iterator[str]:
    """Where two names overlap, the words that differ: those of "Bill Gates" and "William Gates"."""
    for name in unmatched:
        shared = {key for key in _keys([name]) & evidence.words if not is_common_word(key)}
        if name.kind == "person" and shared:
            alike = [other for other in evidence.names if shared & _keys([other])]
            if theirs := _keys(alike) - claim.words:
                yield from theirs | _keys([name]) - evidence.words


def _needs_geography(unmatched: list[Name], of_evidence: list[Name]) -> bool:
    """Whether a place of the claim may hold, or lie in, one of the evidence. Two cities do not."""
    kinds = ("location", NATIONALITY)
    asked, given = ([n for n in side if n.kind in kinds] for side in (unmatched, of_evidence))
    sorts = set(map(sort_of_place, [*asked, *given]))
    return bool(asked and given) and (len(sorts) > 1 or None in sorts)
