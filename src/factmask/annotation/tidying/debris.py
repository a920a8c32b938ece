"""What copying leaves in a text, and what hides a name from an annotator."""

import re

import ftfy

from factmask.datasets.treebank import unescape

_FTFY = ftfy.TextFixerConfig(uncurl_quotes=False, explain=False, unescape_html=True)
_NEEDS_FTFY = re.compile(r"[^ -%'-~\n]")
_APOSTROPHE = re.compile("[‘’ʼ´]")
_BETWEEN_WORDS = re.compile("(?<=[a-z])\u200b(?=[A-Z])")
# The two joiners belong to the spelling of other scripts, and of emoji.
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]"
    "|(?<=[ -\u024f])[\u200c\u200d]+|[\u200c\u200d]+(?=[ -\u024f])"
)
_FOOTNOTE = re.compile(
    r"""
    [ ]?\[ (?: \d{1,3} | (?:note|nb)[ ]\d+ | [a-z ]{3,20}[ ]needed | edit ) \]
    | (?<=\S) \[ \d{1,3} (?:[,–-][ ]?\d{1,3})+ \]
    | (?<=[.,;:\]]) \[ [a-z] \]
    | (?: (?<=[^\d\s][.,;:]) | (?<=[a-z]{3}) ) [¹²³⁰⁴-⁹†‡]+    # but not km²
    """,
    re.VERBOSE,
)
_NEAR_A_FOOTNOTE = re.compile("[\\[¹²³⁰⁴-⁹†‡]")  # far quicker to look for
_BREAK_IN_A_LIST = re.compile(r"(?<=[^\W\d_])[ ]*([\t\n])[ \t]*(?=[^\W\d_])")
_LONGEST_ITEM = 6  # words


def without_debris(text: str) -> str:
    if _NEEDS_FTFY.search(text):
        text = _INVISIBLE.sub("", _BETWEEN_WORDS.sub(" ", ftfy.fix_text(_spaced(text), _FTFY)))
    text = unescape(_APOSTROPHE.sub("'", text))
    return _FOOTNOTE.sub(_gap, text) if _NEAR_A_FOOTNOTE.search(text) else text


def with_lists_apart(text: str) -> str:
    """A comma after each name of a list, or those on adjacent lines would read as one."""

    def separator(gap: re.Match[str]) -> str:
        line = text[max(gap.start() - 200, 0) : gap.start()].rpartition("\n")[2]
        words = line.rpartition("\t")[2].split()
        is_name = words[-1][0].isupper() and text[gap.end()].isupper()
        return f",{gap[1]}" if is_name and len(words) <= _LONGEST_ITEM else gap[0]

    return _BREAK_IN_A_LIST.sub(separator, text) if "\t" in text or "\n" in text else text


def _spaced(text: str) -> str:
    """ftfy deletes control characters, though some of them separate words."""
    return re.sub("[\x0b\x1c-\x1f]", " ", text)


def _gap(mark: re.Match[str]) -> str:
    return " " if mark.string[mark.end() : mark.end() + 1].isalnum() else ""
