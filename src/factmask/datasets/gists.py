"""When two texts count as the same one."""

import re
import unicodedata
from functools import lru_cache

from factmask.datasets.pairs import Pair
from factmask.datasets.treebank import unescape

_WORD = re.compile(r"[^\W_]+")
_SHORTEST_PART = 25  # letters; a shorter sentence of a list, such as "Methods.", links nothing


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", unescape(text)).casefold())


@lru_cache(maxsize=1 << 18)
def gist(text: str) -> str:
    """A text without its case, spacing and punctuation."""
    return "".join(words_of(text))


def evidence_gist(pair: Pair) -> str:
    parts = pair.evidence
    return gist(parts[0]) if len(parts) == 1 else "".join(map(gist, parts))


def evidence_gists(pair: Pair) -> list[str]:
    """Of the whole evidence, and of each text in a list. Blank evidence has none."""
    parts = (part for part in map(gist, pair.evidence) if len(part) >= _SHORTEST_PART)
    return list(filter(None, dict.fromkeys([evidence_gist(pair), *parts])))


def gists_of(pair: Pair) -> list[str]:
    """All that ties a pair to others: its evidence first, and then its claim."""
    return [*evidence_gists(pair), *filter(None, [gist(pair.claim)])]
