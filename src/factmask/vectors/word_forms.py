"""What a word's beginning and ending say of it."""

import re

from factmask.masking.tokens.layers import with_lemma

_ENDING = re.compile(
    r"(?<=.{4})(?:ations?|ating|ated?|ions?|ment|[ae]nce|[ae]nt|ness|ity|ive|ful|ing|est|[eo]r|ed"
    r"|al|ic|y|s)$"
)
_ADVERB = re.compile(r"(?<=.{4})ly$")
_LONGEST_STEM = 8
_TAIL = re.compile(r"(?<=.{3})(?:[ei]|(?<=([^aeiou]))\1)$")
_NEGATIVE = re.compile(
    r"un(?!der|i[^mn]|ion|less|til|cover|veil)([a-z]{4,}|fit)"
    r"|de((?:activ|stabil|regul|central|classif)[a-z]*)"
    r"|non-?([a-z]{4,})"
    r"|dis((?:agree|allow|appear|approv|connect|continu|honest|like|loyal|obe|qualif|satisf|simil"
    r"|trust|advantag)[a-z]*)"
    r"|(?:in|im(?=[mp])|il(?=l)|ir(?=r))(?!valuable|different|portant|tern|stall|formal|tens|tent)"
    r"([a-z]{2,}(?:[ai]ble|ective|ctive|usive|nsive|ient|dent|tent|[ae][cn]ant|vant|cant|rate"
    r"|quate|rect|lid|gal|ral|qual|lete|lar|cure|ture))"
    r"|(?!regard|never|none|wire)([a-z]{3,})less"
)


def stem_of(lemma: str) -> str:
    """The same for most words of one family: "direct", "director" and "direction"."""
    return _TAIL.sub("", _ENDING.sub("", _ADVERB.sub("", lemma)))[:_LONGEST_STEM]


def without_negative_affix(word: str) -> str:
    """Such as "safe" for "unsafe". Any other word stays as it is."""
    found = _NEGATIVE.fullmatch(word)
    return found[found.lastindex or 0] if found else word


def inflected(word: str, ending: str) -> str:
    stem = re.sub("(?<=[^aeiou])y$", "i", word) if ending[0] == "e" else word
    return with_lemma(stem.removesuffix("e") + ending, word)


def plural(word: str) -> str:
    """Or the third person of a verb."""
    needs_vowel = re.search("([sxz]|[cs]h|[^aeiou]y)$", word)
    return inflected(word, "es") if needs_vowel else with_lemma(f"{word}s", word)
