"""Claims with evidence that is not theirs."""

from collections.abc import Sequence
from random import Random

from factmask.datasets.pairs import Pair
from factmask.datasets.sampling import draw

_TRIES = 20


def with_other_evidence(pairs: Sequence[Pair]) -> list[tuple[Pair, Pair]]:
    """Each pair with its twin, whose evidence is from another story. Some find none."""
    given, twins = {(pair.claim, *pair.evidence) for pair in pairs}, []
    donors = [pair for pair in pairs if any(map(str.strip, pair.evidence))]
    for pair in pairs:
        random = Random(draw("other evidence", pair.claim))
        for donor in random.sample(donors, min(_TRIES, len(donors))):
            swapped = pair._replace(evidence=donor.evidence, label="")
            is_foreign = donor.story != pair.story and donor.claim != pair.claim
            if is_foreign and (pair.claim, *donor.evidence) not in given:
                twins.append((pair, swapped))
                break
    return twins
