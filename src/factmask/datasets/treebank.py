"""The Penn Treebank's spellings of brackets and quotes, which FEVER and its offspring use."""

import re

_ESCAPES = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    "-COLON-": ":", "``": '"', "''": '"', "`": "'",
}  # fmt: skip
_ESCAPE = re.compile("|".join(f"{key[0]}(?i:{key[1:]})" for key in _ESCAPES))


def unescape(text: str) -> str:
    """Restore brackets and quotes, so that they are spelled as in other text."""
    return _ESCAPE.sub(lambda match: _ESCAPES[match[0].upper()], text)
