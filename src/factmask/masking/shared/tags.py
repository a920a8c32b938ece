"""Tags, the tokens that stand in for masked words."""

from collections.abc import Iterable

from factmask.annotation.text import Span

# The unit separator counts as white space, so no token holds it and no word can pass for a tag.
TAG_MARK = "\x1f"


def tag(name: str) -> str:
    return TAG_MARK + name


def display(tokens: Iterable[str]) -> str:
    """Masked tokens as people read them."""
    return " ".join(tokens).replace(TAG_MARK, "")


def substitute(tokens: list[str], spans: Iterable[Span], tags: Iterable[str | None]) -> list[str]:
    """The tokens with each span replaced by its tag, or by nothing for None."""
    masked: list[str] = []
    position = 0
    for (start, end, _), replacement in zip(spans, tags, strict=True):
        masked += tokens[position:start]
        if replacement is not None:
            masked.append(replacement)
        position = end
    return masked + tokens[position:]
