"""Overlap ids: the same thing gets the same tag in claim and evidence."""

from collections.abc import Hashable, Iterable

from factmask.masking.shared.containment import Names
from factmask.masking.shared.tags import TAG_MARK

# Start, end, the tag's type, a key, and words. Equal keys are one thing, whatever their types, and
# None means no id. If there are words, containment within a type matches too. This is a plain
# tuple because a data set has millions.
Mention = tuple[int, int, str, Hashable | None, frozenset[str] | None]


class Side:
    """All that can be worked out from one text alone, so that its pairs share that work."""

    __slots__ = ("firsts", "names", "numbers", "slots", "template")

    def __init__(self, tokens: list[str], mentions: Iterable[Mention]) -> None:
        """The mentions are ordered and disjoint."""
        template: list[str] = []
        slots: list[tuple[int, int]] = []  # a place in the template, and a number in `firsts`
        # Each key's first mention, with the numbers of the earlier ones that containment relates.
        firsts: list[tuple[str, Hashable, frozenset[str] | None, list[int] | None]] = []
        names: dict[str, Names] = {}
        numbers: dict[Hashable, int] = {}
        position = 0
        for start, end, kind, key, words in mentions:
            template += tokens[position:start]
            position = end
            if key is None:
                template.append(TAG_MARK + kind)
                continue
            if (number := numbers.get(key)) is None:
                number = numbers[key] = len(firsts)
                related = None
                if words:
                    if kind in names:
                        related = names[kind].related(words)
                    else:
                        names[kind] = Names()
                    names[kind].add(number, words)
                firsts.append((kind, key, words, related))
            slots.append((len(template), number))
            template.append("")
        template += tokens[position:]
        self.template, self.slots, self.firsts = template, slots, firsts
        self.numbers, self.names = numbers, names


_NO_CLAIM = Side([], [])


def tag_overlap(claim: Side, evidence: Side) -> tuple[list[str], list[str]]:
    """Both lists of tokens, with tags such as person-c1 and date-e2 for the mentions."""
    claim_tags, founders = _tags(claim, "c", _NO_CLAIM, {}, {})
    tag_of_key = dict(zip(claim.numbers, claim_tags, strict=True))
    evidence_tags, _ = _tags(evidence, "e", claim, tag_of_key, founders)
    return _filled(claim, claim_tags), _filled(evidence, evidence_tags)


def _tags(
    side: Side,
    letter: str,
    claim: Side,
    claim_tag_of_key: dict[Hashable, str],
    claim_founders: dict[int, str],
) -> tuple[list[str], dict[int, str]]:
    """A tag per key, and by number the tags of the founders: the names that began a new thing.

    A name joins the earliest thing whose founder contains it, or is contained in it.
    """
    tags: list[str] = []
    founders: dict[int, str] = {}
    counts: dict[str, int] = {}
    for kind, key, words, related in side.firsts:
        if key in claim_tag_of_key:
            tags.append(claim_tag_of_key[key])
            continue
        if words and (
            tag := (
                kind in claim.names and _first(claim.names[kind].related(words), claim_founders)
            )
            or (related and _first(related, founders))
        ):
            tags.append(tag)
            continue
        count = counts[kind] = counts.get(kind, 0) + 1
        tag = f"{TAG_MARK}{kind}-{letter}{count}"
        if words:
            founders[len(tags)] = tag
        tags.append(tag)
    return tags, founders


def _first(numbers: list[int], founders: dict[int, str]) -> str | None:
    for number in numbers:
        if number in founders:
            return founders[number]
    return None


def _filled(side: Side, tags: list[str]) -> list[str]:
    tokens = side.template.copy()
    for place, number in side.slots:
        tokens[place] = tags[number]
    return tokens
