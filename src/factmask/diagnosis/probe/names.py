"""Whether other names change the verdict."""

from collections import Counter
from collections.abc import Sequence

from factmask.annotation.text import Text
from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import Pair
from factmask.diagnosis.probe.figures import Json, mean, share
from factmask.diagnosis.probe.replies import Replies, texts_of
from factmask.masking.shared.name_mentions import NAME_TYPES
from factmask.masking.shared.renaming import renamed, replacements

ALL = "all"


def renamings(pair: Pair, claim: Text, evidence: Text) -> dict[str, Pair]:
    """The pair with ALL its names replaced, and with those of each type alone, if that changes it.

    The raw text is edited, so that no difference in spacing or case can move the verdict.
    """
    whole, found = replacements(claim, evidence), {}
    for kind in (ALL, *NAME_TYPES):
        table = {old: new for old, new in whole.items() if kind in (ALL, new.kind)}
        first, *parts = (renamed(text, table) for text in (pair.claim, *pair.evidence))
        if (first, tuple(parts)) != texts_of(pair):
            found[kind] = pair._replace(claim=first, evidence=parts)
    return found


def flips(
    pairs: Sequence[Pair], changed: Sequence[dict[str, Pair]], replies: Replies, space: str | None
) -> Json:
    """`space` is that of the scores, if the pairs have labels."""

    def of(kind: str) -> Json:
        twins = [(pair, new[kind]) for pair, new in zip(pairs, changed, strict=True) if kind in new]
        return _flips(twins, replies, space)

    return {ALL: of(ALL), "by_type": {kind: of(kind) for kind in NAME_TYPES}}


def _flips(twins: list[tuple[Pair, Pair]], replies: Replies, space: str | None) -> Json:
    old, new = [pair for pair, _ in twins], [pair for _, pair in twins]
    before, after = replies.verdicts(old), replies.verdicts(new)
    stories, flipped = [pair.story for pair in old], before != after
    moves = Counter(zip(before[flipped].tolist(), after[flipped].tolist(), strict=True))
    change = None
    if space and twins:
        covering = LABEL_SPACES[space].covering()
        gold = [covering[pair.label] for pair in old]
        was, stays = (replies.probabilities(side, space).argmax(1) == gold for side in (old, new))
        change = mean(stays.astype(int) - was, stories)
    return {
        "flips": share(flipped, stories),
        "accuracy_change": change,
        "moves": [{"from": a, "to": b, "pairs": count} for (a, b), count in moves.most_common()],
        "examples": replies.examples(twin for twin, x in zip(twins, flipped, strict=True) if x),
    }
