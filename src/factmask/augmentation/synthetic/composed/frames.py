"""The frames, which are model-written. Those of one family in frames.txt all say the same.

A word in capitals is a slot. A family's title names the slots that cannot change places, and `>`
marks a frame for evidence only.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

Frame = list[str]


class FrameFamily(NamedTuple):
    name: str
    is_directed: bool
    claims: list[Frame]
    evidence: list[Frame]


@cache
def families() -> list[FrameFamily]:
    found = []
    for block in Path(__file__).with_suffix(".txt").read_text("utf-8").split("\n\n"):
        title, *lines = block.splitlines()
        name, _, directed = title.strip("[]").partition(":")
        claims = [line.split() for line in lines if not line.startswith(">")]
        evidence = [line.removeprefix(">").split() for line in lines]
        found.append(FrameFamily(name, bool(directed), claims, evidence))
    return found
