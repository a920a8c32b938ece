"""Common English words with opposite senses. Their vectors are as close as those of synonyms.

Stored aligners read this list as it is, so new words belong in relations.txt.
"""

import re
from functools import cache

_LINES = """
increase raise rise rose grow grew boost elevate enhance gain | decrease reduce fall fell decline
more greater higher larger bigger above | less fewer lower smaller below
high large big huge major | low small little tiny minor
most highest largest biggest maximum | least lowest smallest minimum
promote cause induce activate stimulate enable allow | prevent inhibit suppress block stop ban
improve help benefit protect strengthen | worsen harm impair damage weaken
good better best positive effective | bad worse worst negative ineffective
win won succeed success successful | lose lost fail failure unsuccessful
accept approve support confirm agree | reject refuse oppose deny disagree
true real correct accurate | false fake wrong inaccurate
before earlier early first | after later late last
begin began start open | end finish close
alive live survive | dead die dying
long longer | short shorter
fast faster quick rapid | slow slower
strong stronger | weak weaker
warm warmer hot hotter | cool cooler cold colder
old older | young younger new
safe | dangerous unsafe
same similar equal | different
include | exclude
present presence | absent absence
common frequent often | rare rarely seldom
possible likely able | impossible unlikely unable
legal | illegal
public | private
buy bought | sell sold
male man men | female woman women
north northern | south southern
east eastern | west western
"""
_UNINFLECTED = {"new", "last", "long", "present", "good", "man"}  # "news", "lasted", "goods"


@cache
def poles() -> dict[str, int]:
    """Words of one sense share a number, and their opposites have its negative."""
    return {
        form: sign * number
        for number, line in enumerate(_LINES.strip().splitlines(), 1)
        for sign, side in zip((1, -1), line.split("|"), strict=True)
        for word in side.split()
        for form in _forms(word)
    }


def _forms(word: str) -> list[str]:
    """With its regular inflections. Many of those are not words, and so never occur."""
    if word in _UNINFLECTED:
        return [word]
    stems = {word.removesuffix("e"), word + word[-1], re.sub("y$", "i", word)}
    return [word, f"{word}s", *(stem + end for stem in stems for end in ("es", "ed", "ing"))]
