"""Masked text, as the page shows it."""

from difflib import SequenceMatcher

from factmask.masking.shared.tags import TAG_MARK

MOST_TOKENS = 600  # shown of one text


def shown(text: str) -> str:
    tokens = text.split(" ", MOST_TOKENS)
    return " ".join([*tokens[:MOST_TOKENS], *["…"] * (len(tokens) > MOST_TOKENS)])


def replaced(text: str, plain: str) -> dict[int, str]:
    """By a tag's place, the words that it stands for, unless another tag adjoins it."""
    tokens, words = shown(text).split(" "), plain.split(" ")[: 2 * MOST_TOKENS]
    changes = SequenceMatcher(None, tokens, words).get_opcodes() if TAG_MARK in text else []
    return {
        start: " ".join(words[first:last])
        for kind, start, end, first, last in changes
        if kind == "replace" and end - start == 1 and tokens[start].startswith(TAG_MARK)
    }
