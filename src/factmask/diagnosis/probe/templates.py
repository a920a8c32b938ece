"""Pairs that test one skill each. They are for probing alone: no model of ours trains on them.

A file of `templates/` holds one kind. A template is three lines: a claim, evidence that supports
it, and other evidence that does so too. `[this|that]` gives the first two a second reading, in
which the evidence again supports the claim. `{Ann}` is a slot for a name.
"""

import re
from functools import cache
from pathlib import Path
from random import Random

from factmask.datasets.pairs import Pair
from factmask.datasets.sampling import draw

# By kind: the label of a claim against the other reading's evidence.
KINDS = {
    "negation": "REFUTES",
    "swapped_entity": "REFUTES",
    "swapped_roles": "REFUTES",
    "numbers": "REFUTES",
    "before_and_after": "REFUTES",
    "comparatives": "REFUTES",
    "debunking": "REFUTES",
    "irrelevant_evidence": "NOT ENOUGH INFO",
}
MUST_FLIP, MUST_HOLD = "must_flip", "must_not_flip"  # against the verdict on the plain pair
ROLES = ("plain", MUST_FLIP, MUST_FLIP, MUST_HOLD, MUST_HOLD)

# All made up, so that nothing that a model knows of the world bears on a pair.
_NAMES = {
    ("Ann", "Eve"): "Clara Voss, Nadia Pell, Ruth Okafor, Helen Marsh, Priya Nandan, Lucia Ferro",
    ("Bob", "Tom"): "Peter Lund, Omar Haddon, Victor Reyes, Hugh Tanaka, Daniel Osei, Martin Kroll",
    ("Oslo", "Lima"): "Brenwick, Dunmere, Halvern, Marlstow, Tarnby, Westhollow",
    ("Acme", "Bolt"): "Corvex, Dalmont Group, Fenwright, Kestrel Works, Norlane, Veltrix",
}
_READINGS = re.compile(r"\[([^]|]*)\|([^]|]*)]")


@cache
def templates() -> dict[str, list[list[Pair]]]:
    """By kind, each template's pairs in the order of ROLES."""
    folder = Path(__file__).with_suffix("")
    texts = {kind: (folder / f"{kind}.txt").read_text("utf-8").split("\n\n") for kind in KINDS}
    return {
        kind: [_pairs(text, f"template {n}", KINDS[kind]) for n, text in enumerate(texts[kind], 1)]
        for kind in KINDS
    }


def template_pairs() -> list[Pair]:
    return [pair for groups in templates().values() for group in groups for pair in group]


def _pairs(template: str, name: str, flipped: str) -> list[Pair]:
    """Each reading of a claim or of the evidence occurs with both labels."""
    lines = template.format_map(_names_for(template)).splitlines()
    claim, evidence, reworded = (_READINGS.sub(r"\1", line) for line in lines)
    other_claim, other_evidence, _ = (_READINGS.sub(r"\2", line) for line in lines)
    rows = [
        ("SUPPORTS", claim, evidence),
        (flipped, claim, other_evidence),
        (flipped, other_claim, evidence),
        ("SUPPORTS", claim, reworded),
        ("SUPPORTS", other_claim, other_evidence),
    ]
    return [Pair(name, "test", name, label, first, [second]) for label, first, second in rows]


def _names_for(template: str) -> dict[str, str]:
    random = Random(draw("template", template))
    return {
        slot: name
        for slots, names in _NAMES.items()
        for slot, name in zip(slots, random.sample(names.split(", "), len(slots)), strict=True)
    }
