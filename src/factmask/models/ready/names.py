"""Stock names in the place of a pair's own, so that who is named cannot move the verdict."""

import re
from collections.abc import Sequence
from itertools import pairwise

from factmask.masking.shared.name_mentions import WORD, key_of
from factmask.models.ready.mentions import Mentions, mentions_in

# Each is one token, and could be a given name, a surname, a town or a firm.
_STOCK = """
    Morgan Ellis Parker Quinn Riley Carter Bailey Logan Harper Sawyer Dalton Preston Keaton Lennox
    Sutton Monroe Hayden Spencer Tanner Weston Emerson Holden Marlow Porter Ramsey Sheldon Warren
    Barton Clifton Denton Fulton Garland Hadley Irving Kendall Langley Milton Norton Palmer Ripley
""".split()
_STEM = 5  # letters


def neutral(claim: str, evidence: Sequence[str]) -> tuple[str, list[str]]:
    """Word by word, and the same on both sides."""
    asked, given = mentions_in(claim), mentions_in("\n".join(evidence))
    names, stay = asked.names | given.names, _needed(asked, given)
    taken = stay | (asked.capitalised | given.capitalised) - names.keys()
    free = (name for name in _STOCK if key_of(name) not in taken)
    table = dict(zip((key for key in names if key not in stay), free, strict=False))

    def replaced(word: re.Match[str]) -> str:
        return table.get(key_of(word[0]), word[0])

    return WORD.sub(replaced, claim), [WORD.sub(replaced, part) for part in evidence]


def _needed(asked: Mentions, given: Mentions) -> set[str]:
    """The words of which the verdict may need more than their spelling."""
    shared = asked.capitalised & given.capitalised
    people = set[str]().union(*asked.people, *given.people)
    stay = asked.no_names | given.no_names | (asked.unsure | given.unsure) - shared
    unmatched = (asked.names.keys() | asked.places) - shared - stay
    if unmatched - people:  # "French" may be "Lyon", and "Tylenol" may be "paracetamol"
        unknown = {key for key, is_listed in asked.names.items() if not is_listed}
        stay |= (asked.places | given.places | unknown) - shared - people
    for name in asked.people:  # "Bill Gates" and "William Gates"
        if name & unmatched:
            stay.update(
                *(name ^ other for other in given.people if name & other and other - shared)
            )
    for first, second in pairwise(sorted(asked.capitalised | given.capitalised)):
        is_across = {first, second} & unmatched and {first, second} & given.capitalised
        if is_across and first[:_STEM] == second[:_STEM]:  # "Ginsberg" and "Ginsburg"
            stay |= {first, second}
    return stay
