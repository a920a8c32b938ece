"""No mask: the control."""

from factmask.annotation.text import Text

READS: set[str] = set()


def mask(claim: Text, evidence: Text, settings: object) -> tuple[list[str], list[str]]:
    return claim.tokens, evidence.tokens
