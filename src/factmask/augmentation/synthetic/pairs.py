"""Which edit gives which stance."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from random import Random

import polars as pl

from factmask.augmentation.sentences import nearest_evidence
from factmask.augmentation.settings import Controls
from factmask.augmentation.synthetic.composed.composer import COMPOSED_KINDS, Composer
from factmask.augmentation.synthetic.composed.stock import WordStock
from factmask.augmentation.synthetic.corpus import SourceCorpus
from factmask.augmentation.synthetic.edits import Editor, is_negated
from factmask.augmentation.synthetic.retellings import RETOLD_KINDS, Reteller
from factmask.augmentation.synthetic.thesaurus import Thesaurus
from factmask.augmentation.synthetic.wording import AFFIRMING, DENYING, Tokens
from factmask.datasets.stances import STANCES_OF
from factmask.masking.tokens.layers import without_lemmas
from factmask.masking.tokens.words import shape_of
from factmask.vectors.store import Vectors

Kinds = Mapping[str, tuple[str, int, str | None]]
Maker = Callable[[str], tuple[str, str] | None]

# Each kind starts from a claim that its evidence supports. It has a stance, a weight and an edit.
KINDS = {
    "unchanged": ("agree", 48, None),
    "both negated": ("agree", 2, "negation"),
    "word swapped": ("disagree", 18, "swap"),
    "word reversed": ("disagree", 16, "opposite"),  # a claim without such a word is dropped
    "claim negated": ("disagree", 9, "negation"),
    "evidence negated": ("disagree", 3, "negation"),
    "evidence denied": ("disagree", 1, "negation"),
    "evidence hedged": ("discuss", 36, "hedge"),
    "same subject": ("discuss", 7, None),
    "more claimed": ("NOT ENOUGH INFO", 12, None),
    "sentence removed": ("NOT ENOUGH INFO", 6, None),
    "same topic": ("NOT ENOUGH INFO", 14, None),
    "other evidence": ("unrelated", 10, None),
}
_COMPOSED_SHARE, _RETOLD_SHARE = 0.45, 0.25
_OFFSET = 0.8  # by which a kind is rarer if all the real pairs have its stance
_STOCK_SENTENCES = 20_000  # whose words fill the composed pairs
_FROM_REAL_PAIRS = {"unchanged", "word swapped", "claim negated", "evidence hedged", "same topic"}
_REAL_SHARE = 0.3  # of those kinds
_REAL_PAIRS = 20_000  # at most, that they start from
_AROUND = (-3, -2, -1, 1, 2, 3)  # what stays when a claim's own sentence is removed
_PAIRS_PER_SENTENCE = 4  # at most, or a small corpus would only repeat itself


def synthetic_pairs(
    train: pl.DataFrame, settings: Controls, vectors: Vectors, seed: int
) -> pl.DataFrame:
    """`label`, `claim` and `evidence` of the new pairs, and whether each `is_paddable`."""
    random = Random(f"synthetic {seed}")
    maker = PairMaker(train, settings, vectors, random)
    count = min(settings.synthetic_pairs, _PAIRS_PER_SENTENCE * len(maker.corpus.usable))

    def made(
        kinds: Kinds, make: Maker, wanted: int, offset: float
    ) -> Iterator[tuple[str, str, str]]:
        weights = [
            weight * (edit not in settings.omit_edits) * (1 - offset * _share_of(label, train))
            for label, weight, edit in kinds.values()
        ]
        drawn = random.choices(list(kinds), weights, k=3 * wanted)
        return islice(((kinds[kind][0], *pair) for kind in drawn if (pair := make(kind))), wanted)

    composed = 0 if "composed" in settings.omit_edits else round(_COMPOSED_SHARE * count)
    retold = round(_RETOLD_SHARE * count)
    rows = list(made(KINDS, maker.make, count - composed - retold, _OFFSET))
    edited = len(rows)
    rows += made(RETOLD_KINDS, maker.reteller().make, retold, _OFFSET)
    if composed:
        rows += made(COMPOSED_KINDS, maker.composer().make, composed, 0)
    schema = dict.fromkeys(("label", "claim", "evidence"), pl.String)
    pairs = pl.DataFrame(rows, schema, orient="row")
    return pairs.with_columns(is_paddable=pl.int_range(pl.len()) < edited)


def _share_of(label: str, train: pl.DataFrame) -> float:
    """Of the pairs, those whose label allows one of this label's stances."""
    alike = [other for other, stances in STANCES_OF.items() if {*stances} & {*STANCES_OF[label]}]
    return len(train.filter(pl.col("label").is_in(alike))) / len(train)


class PairMaker:
    def __init__(
        self, train: pl.DataFrame, settings: Controls, vectors: Vectors, random: Random
    ) -> None:
        supported = train.filter(pl.col("label").is_in(["agree", "SUPPORTS"]))
        supported = supported.select("claim", "evidence")[:: 1 + len(supported) // _REAL_PAIRS]
        # Short, so that an edit of the evidence falls on what bears on the claim.
        supported = nearest_evidence(supported, 2)
        self._supported = supported.select(without_lemmas(pl.all()).str.replace_all("\n", " "))
        self.corpus = SourceCorpus(train["evidence"], supported["claim"], random)
        self._thesaurus = Thesaurus(chain.from_iterable(self.corpus.sentences), vectors)
        self._edit = Editor(self._thesaurus, random)
        self._random, self._renames = random, "pronoun" not in settings.omit_edits

    def composer(self) -> Composer:
        corpus = self.corpus
        numbers = self._random.sample(corpus.usable, min(len(corpus.usable), _STOCK_SENTENCES))
        sentences = (corpus.line(corpus.sentences[number]).split(" ") for number in numbers)
        stock = WordStock(sentences, self._thesaurus, self._random)
        return Composer(stock, self._thesaurus, self._random)

    def reteller(self) -> Reteller:
        return Reteller(self.corpus, self._edit, self._random, self._renames)

    def make(self, kind: str) -> tuple[str, str] | None:
        """A claim and its evidence, or None where the drawn text does not lend itself."""
        corpus, edit, number = self.corpus, self._edit, self._random.choice(self.corpus.usable)
        before, after = (
            corpus.beside(number, step) if edit.chance(0.3) else [] for step in (-1, 1)
        )
        if kind in _FROM_REAL_PAIRS and len(self._supported) and edit.chance(_REAL_SHARE):
            row = self._supported.row(self._random.randrange(len(self._supported)))
            claim, evidence = (text.split(" ") for text in row)
            subject: Tokens = []
            before, after = [], []
        else:
            evidence = corpus.sentences[number]
            subject, said = edit.excerpt(evidence)
            if kind == "same subject":
                said = edit.span(corpus.other_sentence(), 3, 9)
            elif kind == "more claimed":
                parts = [said[:4], edit.span(corpus.other_sentence(), 5, 9)]
                said = list(chain.from_iterable(self._random.sample(parts, 2)))
            elif is_negated(evidence) != is_negated(subject + said) and edit.chance(0.7):
                return None  # the excerpt has probably lost a negation that bears on it
            if not any(map(shape_of, said)):
                return None
            if kind != "other evidence" and self._renames and edit.chance(0.4):
                subject, evidence = edit.with_pronoun(subject, evidence)
            claim = edit.stated(subject, said)
        if kind == "word swapped":
            claim = edit.swapped(claim, len(subject), before + evidence + after) or []
        if kind == "word reversed":
            claim = edit.reversed(claim, evidence) or []
        if kind == "other evidence":
            before, evidence, after = [], corpus.other_sentence(claim), []
        if kind == "same topic":
            if not (found := corpus.on_topic(claim, self._random.choice([1, 3, 3]))):
                return None
            evidence, before, after, *_ = [*found, [], []]
        # Negations and hedges also occur where they change nothing, so that none is a give-away.
        is_neutral = KINDS[kind][0] not in ("agree", "disagree") and kind != "evidence hedged"
        if kind in ("claim negated", "both negated") or (is_neutral and edit.chance(0.15)):
            claim = edit.negated(claim)
        if kind in ("evidence negated", "both negated"):
            evidence = edit.negated(evidence)
        if kind == "evidence hedged" or (kind == "other evidence" and edit.chance(0.2)):
            if before and edit.chance(0.5):  # news hedges a story once
                before = edit.hedged(before)
            else:
                evidence = edit.hedged(evidence)
        elif kind == "evidence denied":
            evidence = edit.worded(evidence, DENYING)
        elif edit.chance(0.08):
            evidence = edit.worded(evidence, AFFIRMING)
        sentences = [before, evidence, after] if evidence else []
        if kind == "sentence removed":
            sentences = [corpus.beside(number, step) for step in _AROUND]
        return corpus.written(claim, sentences)
