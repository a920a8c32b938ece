"""Sentences by punctuation, for work that runs no annotator."""

import re

_TITLES = "".join(rf"(?<!\b{title}\.)" for title in "Mrs Prof Gen Gov Sen Rep Rev Inc".split())
# After two letters, a digit or a closing mark, so that "Dr. Lee" and "J. Doe" stay whole.
SENTENCE_END = re.compile(
    r"""(?<=[a-z]{2}[.!?]|[A-Z]{2}[.!?]|.[ \d)\]%”"][.!?]|.[.!?][”"])"""
    rf"""{_TITLES}\s+(?=[A-Z\d“"])|\n\s*"""
)
