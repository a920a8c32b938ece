"""Headlines In Title Case, where annotators take most words for proper nouns."""

from dataclasses import replace
from itertools import pairwise

from factmask.annotation.contextual.units import Units
from factmask.annotation.text import Text
from factmask.annotation.wordnet import bases

_LOWER_CASE_IN_PROSE = frozenset({"NOUN", "VERB", "AUX", "ADJ"})


def as_running_text(text: Text, units: Units) -> Text:
    """In such a sentence, a proper noun outside the entities is a common word if WordNet has it."""
    suspects = [
        index
        for first, limit in pairwise([*text.sentence_starts, len(text.tokens)])
        if not any(
            text.pos[index] in _LOWER_CASE_IN_PROSE and text.tokens[index].islower()
            for index in range(first, limit)
        )
        for index in range(first, limit)
        if text.pos[index] == "PROPN"
    ]
    if not suspects:
        return text
    named = {index for start, end, _ in text.entities for index in range(start, end)}
    lemmas, pos = text.lemmas.copy(), text.pos.copy()
    for index in set(suspects) - named:
        word = text.tokens[index].lower()
        readings = (
            (lemma, word_class.upper())
            for word_class in ("noun", "verb", "adj")
            for lemma in (*bases(word, word_class), word)
            if units.senses(lemma, word_class)
        )
        lemmas[index], pos[index] = next(readings, (lemmas[index], "PROPN"))
    return replace(text, lemmas=lemmas, pos=pos)
