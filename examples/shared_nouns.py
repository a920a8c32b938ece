"""Each noun becomes `noun-shared` if the other text has it too, and `noun-alone` if not."""

from factmask.annotation.text import Text
from factmask.masking.shared.tags import tag


def mask(claim: Text, evidence: Text, settings: object) -> tuple[list[str], list[str]]:
    return masked(claim, evidence), masked(evidence, claim)


def masked(text: Text, other: Text) -> list[str]:
    lemmas = set(other.lemmas)
    return [
        tag("noun-shared" if lemma in lemmas else "noun-alone")
        if pos in ("NOUN", "PROPN")
        else token
        for token, lemma, pos in zip(text.tokens, text.lemmas, text.pos, strict=True)
    ]
