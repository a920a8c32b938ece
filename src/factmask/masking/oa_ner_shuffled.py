"""OA-NER whose ids say which mentions are one thing, but not which came first."""

from collections import defaultdict
from random import Random

from factmask.annotation.text import Text
from factmask.datasets.sampling import draw
from factmask.masking import oa_ner
from factmask.masking.shared.tags import TAG_MARK

BUILT_ON = "oa_ner"
READS = {"entities"}
Settings = oa_ner.Settings

_FEWEST_IDS = 8  # to draw from, so that an only mention is not always the first


def mask(claim: Text, evidence: Text, settings: Settings) -> tuple[list[str], list[str]]:
    first, second = oa_ner.mask(claim, evidence, settings)
    series = defaultdict(list)  # "person-c" has person-c1, person-c2 and so on
    for tag in dict.fromkeys([token for token in first + second if token[0] == TAG_MARK]):
        series[tag.rstrip("0123456789")].append(tag)
    random = Random(draw("shuffled ids", " ".join(claim.tokens)))
    renamed = {
        tag: f"{stem}{number + 1}"
        for stem, tags in series.items()
        for tag, number in zip(
            tags, random.sample(range(max(len(tags), _FEWEST_IDS)), len(tags)), strict=True
        )
    }
    return list(map(renamed.get, first, first)), list(map(renamed.get, second, second))
