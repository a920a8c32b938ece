"""Headlines in Title Case or CAPITALS, spelled as running text so that annotators see their names.

casing.txt is written by tools/make_casing.py.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

_WORD = re.compile(r"([^\W\d_]+)")
_LOWER_CASE = re.compile(r"(?:[a-z]+|[a-z]+-[a-z-]+|[a-z]+'[a-z]+)\W*$")  # not iPhone or al-Qaeda
_SENTENCE_END = re.compile(r"""[.!?:]["'”]?\s|["“]$""")
_LONGEST_HEADLINE = 400  # characters
_UNCAPITALISED = frozenset(  # in titles
    """
    a about after an and as at but by for from in into nor of off on or out over per than the to up
    via vs with
    """.split()
)
_NEVER_A_NAME = _UNCAPITALISED | frozenset(
    """
    all are be been can could did does had has have he her his is it its not said says she that
    they this was were who would you
    """.split()
)


class _Lexicon(NamedTuple):
    spellings: dict[str, str]  # of common words and acronyms, by their lower case
    given_names: frozenset[str]
    phrases: frozenset[str]  # names that hold a common word: "White House"


def as_running_text(line: str, context: Sequence[str]) -> str:
    """The line itself, unless it is a headline. `context` shows how its words are spelled."""
    if not is_headline(line):
        return line
    parts = _WORD.split(line)
    gaps, words = parts[::2], parts[1::2]  # each word has a gap before it, and one after
    shouts = sum(map(str.isupper, words)) > 0.6 * len(words)
    spelled = [_usual(word, shouts) for word in words]
    _restore_names(words, gaps[1:-1], spelled)
    seen = _spellings_in(tuple(context))
    for n, word in enumerate(words):
        if word.lower() not in _NEVER_A_NAME:
            spelled[n] = seen.get(word.lower(), spelled[n])
        if n and gaps[n] == "'" and len(word) <= 2:
            spelled[n] = word.lower()  # Won't
        elif len(word) == 1 and not {".", "&"}.isdisjoint(gaps[n][-1:] + gaps[n + 1][:1]):
            spelled[n] = word  # U.S.
        elif spelled[n].islower() and word[0].isupper() and _starts_sentence(n, words, gaps):
            spelled[n] = spelled[n].capitalize()
    parts[1::2] = spelled
    return "".join(parts)


def is_headline(line: str) -> bool:
    """Whether all words that titles capitalise have a capital, and common words are among them."""
    if len(line) > _LONGEST_HEADLINE and not line.isupper():
        return False
    words = [w for w in line.split() if w[0].isalpha() and w.strip(",.:") not in _UNCAPITALISED]
    if len(words) < 3 or any(_LOWER_CASE.match(word) for word in words):
        return False
    spellings = _lexicon().spellings
    return any(spellings.get(w.lower(), "").islower() for w in _WORD.findall(" ".join(words[1:])))


def _starts_sentence(n: int, words: list[str], gaps: list[str]) -> bool:
    if not n:
        return not any(map(str.isdigit, gaps[0]))
    return bool(_SENTENCE_END.search(gaps[n])) and (len(words[n - 1]) > 2 or gaps[n][0] != ".")


def _usual(word: str, shouts: bool) -> str:
    usual = _lexicon().spellings.get(word.lower())
    if word.istitle() or (word.isupper() and (shouts or len(word) > 4)):
        if usual and (usual.islower() or word.isupper()):
            return usual
        return word.title() if shouts and len(word) > 3 else word
    return word


def _restore_names(words: list[str], gaps: list[str], spelled: list[str]) -> None:
    """Known names of several words, and the word after a given name: "Mark Rivers"."""
    lexicon, titled = _lexicon(), ["of" if w.lower() == "of" else w.title() for w in words]
    for n, gap in enumerate(gaps):
        if gap != " ":
            continue
        surname = words[n + 1].lower()
        if titled[n] in lexicon.given_names and surname not in _NEVER_A_NAME:
            spelled[n : n + 2] = [s.title() if s.islower() else s for s in spelled[n : n + 2]]
        for size in (2, 3):
            phrase = titled[n : n + size]
            if " ".join(phrase) in lexicon.phrases and set(gaps[n : n + size - 1]) == {" "}:
                spelled[n : n + size] = phrase


@lru_cache(maxsize=256)
def _spellings_in(texts: tuple[str, ...]) -> Mapping[str, str]:
    """Each word's commonest spelling, leaving out the capitals of sentences and headlines."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in (line for text in texts for line in text.split("\n") if not is_headline(line)):
        parts = _WORD.split(line)
        gaps, words = parts[::2], parts[1::2]
        for n, word in enumerate(words):
            begins_name = gaps[n + 1] == " " and words[n + 1 : n + 2] and words[n + 1].istitle()
            is_name = begins_name and word.lower() not in _NEVER_A_NAME
            if not word.istitle() or is_name or not _starts_sentence(n, words, gaps):
                counts[word.lower()][word] += 1
    return {key: forms.most_common(1)[0][0] for key, forms in counts.items()}


@cache
def _lexicon() -> _Lexicon:
    text = Path(__file__).with_suffix(".txt").read_text("utf-8")
    words, given_names, phrases = (section.splitlines() for section in text.split("\n\n"))
    return _Lexicon({w.lower(): w for w in words}, frozenset(given_names), frozenset(phrases))
