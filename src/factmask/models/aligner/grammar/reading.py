"""All the rules, applied to many texts."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
import numpy.typing as npt

from factmask.models.aligner.grammar.comparisons import read_comparisons
from factmask.models.aligner.grammar.negation import read_negations
from factmask.models.aligner.grammar.quantities import read_quantities
from factmask.models.aligner.grammar.roles import read_roles
from factmask.models.aligner.grammar.sentence import Fact, Sentence
from factmask.models.aligner.grammar.verdicts import read_verdicts

_LONGEST = 512  # tokens of a line that the rules read


def read_sentence(line: str) -> Sentence:
    sentence = Sentence(line)
    for rule in (read_quantities, read_comparisons, read_verdicts, read_negations, read_roles):
        rule(sentence)
    return sentence


def facts_of(texts: Iterable[str]) -> tuple[npt.NDArray[np.float32], npt.NDArray[np.int32]]:
    """The distinct rows of facts, of which the first is blank, and each token's row.

    A text has a sentence to a line, and is closed by one more token, which is blank.
    """
    rows: defaultdict[tuple[float, ...], int] = defaultdict(count().__next__)
    blank = array("i", [rows[(0,) * len(Fact)]])
    known: dict[str, array[int]] = {}
    tokens = array("i")
    for text in texts:
        for line in text.split("\n") if text else ():
            if line not in known:
                *read, _ = f"{line} ".split(" ", _LONGEST)
                facts = zip(*read_sentence(" ".join(read)).facts, strict=True)
                unread = line.count(" ") + 1 - len(read)
                known[line] = array("i", map(rows.__getitem__, facts)) + blank * unread
            tokens += known[line]
        tokens += blank
    return np.array(list(rows), np.float32), np.frombuffer(tokens, np.int32)
