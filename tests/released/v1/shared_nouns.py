"""Each noun becomes `shared` if the other text has it too, and `alone` if not."""

from factmask import Text, tag


def mask(claim: Text, evidence: Text, settings: object) -> tuple[list[str], list[str]]:
    return masked(claim, evidence), masked(evidence, claim)


def masked(text: Text, other: Text) -> list[str]:
    lemmas = set(other.lemmas)
    return [
        tag("shared" if lemma in lemmas else "alone") if pos in ("NOUN", "PROPN") else token
        for token, lemma, pos in zip(text.tokens, text.lemmas, text.pos, strict=True)
    ]
