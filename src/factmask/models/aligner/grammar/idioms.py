"""Plain words in the place of idioms: "passed away" is read as "died". The list is model-written.

A line of idioms.txt holds phrases and, after ">", what they mean. A phrase's words are lemmas, and
it leaves out articles, possessives and adverbs.
"""

from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

from factmask.masking.tokens.layers import with_lemma
from factmask.models.aligner.grammar.sentence import word_for, word_set
from factmask.vectors.word_forms import inflected, plural

Idiom = tuple[list[str], list[str]]  # the words after its first, and the plain words

_SKIPPED = word_set("a an the his her its their")
_MOST_SKIPPED = 2  # in a row


def without_idioms(tokens: list[str]) -> list[str]:
    done: list[str] = []
    unread = 0
    for place, idioms in enumerate(map(_started_by, tokens)):
        if not idioms or place < unread or (place and word_for(tokens[place]).is_title):
            continue
        second = _next_word(tokens, place + 1)
        for rest, (first, *others) in idioms.get(_lemma_at(tokens, second), ()):
            if end := _end_of(rest, tokens, second):
                done += [*tokens[unread:place], _in_form_of(tokens[place], first), *others]
                unread = end
                break
    return done + tokens[unread:]


def _end_of(words: list[str], tokens: list[str], start: int) -> int:
    """Where the words end, or 0 if they do not follow."""
    for word in words:
        start = _next_word(tokens, start)
        if _lemma_at(tokens, start) != word:
            return 0
        start += 1
    return start


def _next_word(tokens: list[str], start: int) -> int:
    for place, token in enumerate(tokens[start : start + _MOST_SKIPPED], start):
        if token not in _SKIPPED and not token.endswith("ly"):
            return place
    return start + _MOST_SKIPPED


def _lemma_at(tokens: list[str], place: int) -> str:
    word = word_for(tokens[place]) if place < len(tokens) else None
    return _lemmas().get(word.text, word.lemma) if word and not word.is_title else ""


def _in_form_of(token: str, base: str) -> str:
    word = word_for(token)
    if base == "be":
        return with_lemma("is", base)
    if word.text == word.lemma or word.text in _lemmas():
        return base
    if word.text.endswith("s"):
        return plural(base)
    return inflected(base, "ing" if word.text.endswith("ing") else "ed")


@lru_cache(maxsize=1 << 17)
def _started_by(token: str) -> dict[str, list[Idiom]] | None:
    word = word_for(token)
    return _idioms().get(word.text) or _idioms().get(word.lemma)


@cache
def _lemmas() -> dict[str, str]:
    """The list's words stand for themselves, whatever their lemma: "longer", "married"."""
    return {word: word for phrases, _ in _lines() for phrase in phrases for word in phrase}


@cache
def _idioms() -> dict[str, dict[str, list[Idiom]]]:
    """By their first two words, and the longest first."""
    found: dict[str, dict[str, list[Idiom]]] = defaultdict(lambda: defaultdict(list))
    idioms = [(phrase, plain) for phrases, plain in _lines() for phrase in phrases]
    for (first, *rest), plain in sorted(idioms, key=lambda idiom: -len(idiom[0])):
        found[first][rest[0]].append((rest, plain))
    return found


@cache
def _lines() -> list[tuple[list[list[str]], list[str]]]:
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    sides = (line.split(" > ") for line in lines)
    return [(list(map(str.split, phrases.split(", "))), plain.split()) for phrases, plain in sides]
