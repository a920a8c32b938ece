"""Taggers' supersenses of nouns and verbs against gold ones."""

import time
from collections.abc import Iterator, Mapping, Sequence

from factmask.annotation.supersenses import Tagger
from factmask.annotation.text import Text
from factmask.diagnosis.annotation_quality.spans import Place, agreement, places
from factmask.progress import say


def score_taggers(
    taggers: Mapping[str, Tagger], gold: Sequence[Text], annotated: Sequence[Text]
) -> Iterator[dict[str, object]]:
    """A unit is right if its characters and its label are.

    `label_accuracy` is over the gold units whose edges every tagger finds, which leaves out what a
    tagger gains by finding multi-word units and names.
    """
    right = _units(gold)
    found = {name: _units(_tag(name, tagger, annotated)) for name, tagger in taggers.items()}
    common = set.intersection(*({unit[:3] for unit in units} for units in (right, *found.values())))
    for name, units in found.items():
        hits = sum(unit[:3] in common for unit in units & right)
        accuracy = 100 * hits / max(len(common), 1)
        yield {"tagger": name, **agreement(right, units), "label_accuracy": accuracy}


def _tag(name: str, tagger: Tagger, texts: Sequence[Text]) -> list[Text]:
    started = time.process_time()
    tagged = tagger.tag(texts)
    seconds = time.process_time() - started
    say(f"{name}: {sum(len(text.tokens) for text in texts):,} tokens in {seconds:.2f} s of CPU")
    return tagged


def _units(texts: Sequence[Text]) -> set[Place]:
    every = places(texts, [text.supersenses for text in texts])
    return {unit for unit in every if unit.label.startswith(("noun.", "verb."))}
