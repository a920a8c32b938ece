"""OA-NER, and every other content word becomes its word class and an id, such as `verb-c1`."""

from functools import lru_cache
from operator import itemgetter

from factmask.annotation.text import Text
from factmask.masking import oa_ner
from factmask.masking.shared.overlap import Side, tag_overlap
from factmask.masking.shared.word_lists import NEGATIONS

BUILT_ON = "oa_ner"
Settings = oa_ner.Settings

_KINDS = {
    "NOUN": "noun", "PROPN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb",
    "NUM": "number",
}  # fmt: skip


def mask(claim: Text, evidence: Text, settings: Settings) -> tuple[list[str], list[str]]:
    return tag_overlap(_side(claim, settings), _shared_side(evidence, settings))


def _side(text: Text, settings: Settings) -> Side:
    mentions = oa_ner.mentions(text, settings)
    named = {index for start, end, _ in text.entities for index in range(start, end)}
    mentions += [
        (index, index + 1, _KINDS[pos], text.lemmas[index].casefold(), None)
        for index, pos in enumerate(text.pos)
        if pos in _KINDS and index not in named and text.tokens[index].lower() not in NEGATIONS
    ]
    return Side(text.tokens, sorted(mentions, key=itemgetter(0)))


_shared_side = lru_cache(maxsize=256)(_side)
