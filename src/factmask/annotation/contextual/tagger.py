"""Training the tagger into a folder, and tagging with that folder."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from factmask.annotation.contextual.features import Features
from factmask.annotation.contextual.headlines import as_running_text
from factmask.annotation.contextual.learning import fit
from factmask.annotation.contextual.units import NAME, Unit, Units
from factmask.annotation.semcor import read_semcor
from factmask.annotation.text import Span, Text
from factmask.annotation.wordnet import LEXICON, WORD_CLASS_OF_POS, read_lexicon

_TOKENS_PER_BATCH = 20_000
# Where the annotator's word counts. SemCor gives no sense to names of the last four types.
_SENSE_OF_ENTITY = {
    "PERSON": "noun.person", "PRODUCT": "noun.artifact", "EVENT": "noun.event",
    "WORK_OF_ART": "noun.communication", "LAW": "noun.communication",
}  # fmt: skip


def prepare(folder: Path, wordnet: Path, semcor: Path) -> None:
    lexicon = read_lexicon(wordnet)
    LEXICON.write(folder / "lexicon.parquet", lexicon)
    parts = read_semcor(semcor, wordnet, "train", "verbs")
    np.save(folder / "weights.npy", fit(Units(lexicon), parts["train"], parts["verbs"]))


class Tagger:
    def __init__(self, folder: Path) -> None:
        self._units = Units(LEXICON.read(folder / "lexicon.parquet"))
        self._features = Features(self._units)
        self._weights = np.load(folder / "weights.npy")

    def tag(self, texts: Sequence[Text]) -> list[Text]:
        tagged = []
        for batch in _batches(texts):
            plain = [as_running_text(text, self._units) for text in batch]
            units = [self._units.find(text) for text in plain]
            labels = iter(self._choose(plain, units) if any(units) else ())
            for text, found in zip(batch, units, strict=True):
                chosen = [(unit, label) for unit in found if (label := next(labels))]
                tagged.append(replace(text, supersenses=self._spans(text, chosen)))
        return tagged

    def _choose(self, texts: list[Text], units: list[list[Unit]]) -> list[str]:
        """Each unit's best option; of equal ones, the first."""
        labels, counts, features = self._features.of(texts, units)
        scores = self._weights[features].sum(axis=1, dtype=np.int64)
        ranked = scores * len(labels) + np.arange(len(labels))[::-1]
        best = np.maximum.reduceat(ranked, np.cumsum(counts) - counts) % len(labels)
        return [labels[-1 - row] for row in best.tolist()]

    def _spans(self, text: Text, chosen: list[tuple[Unit, str]]) -> list[Span]:
        """Of overlapping units the longest wins. Adjectives and adverbs take their first sense."""
        ranked = [(u.start - u.end, u.kind, u.start, u.end, label) for u, label in chosen]
        ranked += [
            (start - end, NAME - 1, start, end, _SENSE_OF_ENTITY[label])
            for start, end, label in text.entities
            if label in _SENSE_OF_ENTITY
        ]
        taken, spans = bytearray(len(text.tokens)), []
        for _, _, start, end, label in sorted(ranked):
            if 1 not in taken[start:end]:
                taken[start:end] = b"\1" * (end - start)
                spans.append(Span(start, end, label))
        for index, pos in enumerate(text.pos):
            if pos in ("ADJ", "ADV") and not taken[index]:
                senses = self._units.senses(text.lemmas[index].lower(), WORD_CLASS_OF_POS[pos])
                spans += [Span(index, index + 1, sense) for sense in senses[:1]]
        return sorted(spans)


def _batches(texts: Sequence[Text]) -> Iterator[list[Text]]:
    batch: list[Text] = []
    tokens = 0
    for text in texts:
        batch.append(text)
        tokens += len(text.tokens)
        if tokens >= _TOKENS_PER_BATCH:
            yield batch
            batch, tokens = [], 0
    yield batch
