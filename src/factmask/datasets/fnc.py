"""The Fake News Challenge (FNC-1): headlines are claims, and article bodies are evidence."""

from collections import Counter
from pathlib import Path

from scipy.cluster.hierarchy import DisjointSet

from factmask.datasets.labels import STANCES
from factmask.datasets.pairs import Pair, checked_text
from factmask.datasets.rows import csv_rows, known_label
from factmask.datasets.sampling import choose_share, draw
from factmask.datasets.settings import FncSettings
from factmask.errors import InputError


def read_pairs(stances: Path, bodies: Path, split: str) -> list[Pair]:
    """One pair per row of `stances`. Repeated rows stay: the official score counts them."""
    body_by_id = _read_bodies(bodies)
    pairs: list[Pair] = []
    for place, (headline, body_id, stance) in csv_rows(stances, ["Headline", "Body ID", "Stance"]):
        body = body_by_id.get(body_id.strip())
        if body is None:
            problem = f"body {body_id!r} is not in {bodies}. Use the matching file of bodies."
            raise InputError(stances, place, problem)
        label = known_label(stance, STANCES, stances, place)
        claim = checked_text(headline, stances, place)
        pairs.append(Pair(f"{split}-{len(pairs) + 1}", split, "", label, claim, [body]))
    if not pairs:
        raise InputError(stances, None, "has no rows under its header. Copy it again.")
    return _with_stories(pairs)


def split_off_dev(pairs: list[Pair], settings: FncSettings) -> list[Pair]:
    """Move a share of the training pairs to `dev`."""
    if settings.dev_split == "row":
        dev = choose_share("fnc dev", [pair.id for pair in pairs], settings.dev_share)
    else:
        stories = _dev_stories(Counter(pair.story for pair in pairs), settings.dev_share)
        dev = {pair.id for pair in pairs if pair.story in stories}
    return [pair._replace(split="dev") if pair.id in dev else pair for pair in pairs]


def _read_bodies(path: Path) -> dict[str, str]:
    bodies: dict[str, str] = {}
    for place, (body_id, body) in csv_rows(path, ["Body ID", "articleBody"]):
        if bodies.setdefault(body_id.strip(), checked_text(body, path, place)) != body:
            raise InputError(
                path, place, f"body {body_id} occurs twice. Give each body its own id."
            )
    return bodies


def _with_stories(pairs: list[Pair]) -> list[Pair]:
    """A story is a connected group of related pairs. Each pair follows its body."""
    groups = DisjointSet(text for pair in pairs for text in (pair.claim, pair.evidence[0]))
    for pair in pairs:
        if pair.label != "unrelated":
            groups.merge(pair.claim, pair.evidence[0])
    names: dict[str, str] = {}  # a story is named after its first pair
    return [p._replace(story=names.setdefault(groups[p.evidence[0]], p.id)) for p in pairs]


def _dev_stories(sizes: Counter[str], share: float) -> set[str]:
    """In random order, take each story that brings dev nearer to its share."""
    missing = share * sizes.total()
    chosen = set()
    for story in sorted(sizes, key=lambda story: draw("fnc dev", story)):
        if sizes[story] < 2 * missing:
            chosen.add(story)
            missing -= sizes[story]
    return chosen
