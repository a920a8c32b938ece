"""Each name becomes another plausible one of its type, the same on both sides."""

from factmask.annotation.text import Text
from factmask.masking.shared.renaming import renamed, replacements

READS = {"entities"}


def mask(claim: Text, evidence: Text, settings: object) -> tuple[list[str], list[str]]:
    table = replacements(claim, evidence)
    first, second = (renamed(" ".join(text.tokens), table).split() for text in (claim, evidence))
    return first, second
