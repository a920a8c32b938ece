"""Which edit gives which stance."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import chain, islice
from random import Random

import polars as pl

from factmask.augmentation.ids import foreign, renumbered
from factmask.augmentation.sentences import nearest_evidence, sentences_of
from factmask.augmentation.settings import Controls
from factmask.augmentation.synthetic.composed.composer import COMPOSED_KINDS, Composer
from factmask.augmentation.synthetic.composed.stock import WordStock
from factmask.augmentation.synthetic.edits import Editor, is_negated
from factmask.augmentation.synthetic.thesaurus import Thesaurus
from factmask.augmentation.synthetic.wording import AFFIRMING, DENYING, Tokens
from factmask.datasets.stances import STANCES_OF
from factmask.masking.tokens.layers import without_lemmas, word_of
from factmask.masking.tokens.words import shape_of
from factmask.vectors.store import Vectors

Kinds = Mapping[str, tuple[str, int, str | None]]
Maker = Callable[[str], tuple[str, str] | None]

# Each kind starts from a claim that its evidence supports. It has a stance, a weight and an edit.
KINDS = {
    "unchanged": ("agree", 54, None),
    "both negated": ("agree", 2, "negation"),
    "word swapped": ("disagree", 10, "swap"),
    "word reversed": ("disagree", 16, "opposite"),  # a claim without such a word is dropped
    "claim negated": ("disagree", 9, "negation"),
    "evidence negated": ("disagree", 3, "negation"),
    "evidence denied": ("disagree", 1, "negation"),
    "evidence hedged": ("discuss", 20, "hedge"),
    "same subject": ("discuss", 7, None),
    "more claimed": ("NOT ENOUGH INFO", 7, None),
    "same words": ("NOT ENOUGH INFO", 4, None),
    "sentence removed": ("NOT ENOUGH INFO", 6, None),
    "same topic": ("NOT ENOUGH INFO", 9, None),
    "other evidence": ("unrelated", 20, None),
}
_COMPOSED_SHARE = 0.55
_RETOLD_SHARE = 0.4  # of the claims that are made from a sentence
_OFFSET = 0.8  # by which a kind is rarer if all the real pairs have its stance
_STOCK_SENTENCES = 20_000  # whose words fill the composed pairs
_FROM_REAL_PAIRS = {"unchanged", "word swapped", "claim negated", "evidence hedged", "same topic"}
_NEVER_RETOLD = {
    "word swapped",
    "same subject",
    "more claimed",
}  # among loose words, one more would not show
_REAL_SHARE = 0.2  # of those kinds
_MOST_SHARED = 2  # content words of a claim, in a sentence that decides nothing
_COMMON = 30  # sentences that hold a word
_AROUND = (-3, -2, -1, 1, 2, 3)  # what stays when a claim's own sentence is removed
_PAIRS_PER_SENTENCE = 4  # at most, or a small corpus would only repeat itself
_MOST_SENTENCES = 100_000  # read of a large corpus


def synthetic_pairs(
    train: pl.DataFrame, settings: Controls, vectors: Vectors, seed: int
) -> pl.DataFrame:
    """`label`, `claim` and `evidence` of the new pairs, and whether each `is_composed`."""
    random = Random(f"synthetic {seed}")
    maker = PairMaker(train, settings, vectors, random)
    count = min(settings.synthetic_pairs, _PAIRS_PER_SENTENCE * len(maker.usable))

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
    rows = list(made(KINDS, maker.make, count - composed, _OFFSET))
    edited = len(rows)
    if composed:
        rows += made(COMPOSED_KINDS, maker.composer().make, composed, 0)
    schema = dict.fromkeys(("label", "claim", "evidence"), pl.String)
    pairs = pl.DataFrame(rows, schema, orient="row")
    return pairs.with_columns(is_composed=pl.int_range(pl.len()) >= edited)


def _share_of(label: str, train: pl.DataFrame) -> float:
    """Of the pairs, those whose label allows one of this label's stances."""
    alike = [other for other, stances in STANCES_OF.items() if {*stances} & {*STANCES_OF[label]}]
    return len(train.filter(pl.col("label").is_in(alike))) / len(train)


class PairMaker:
    def __init__(
        self, train: pl.DataFrame, settings: Controls, vectors: Vectors, random: Random
    ) -> None:
        sentences = sentences_of(train["evidence"].unique(maintain_order=True))
        start = random.randint(0, max(0, len(sentences) - _MOST_SENTENCES))
        sentences = sentences.slice(start, _MOST_SENTENCES)
        bare = sentences.select(without_lemmas(pl.col("sentence")))["sentence"]
        self._sentences = [sentence.split(" ") for sentence in bare]
        self._text_of = sentences["text"].to_list()
        self.usable = [
            number
            for number, tokens in enumerate(self._sentences)
            if 10 <= len(tokens) <= 60 and len(list(filter(shape_of, tokens))) >= 5
        ]
        supported = train.filter(pl.col("label").is_in(["agree", "SUPPORTS"]))
        # Short, so that an edit of the evidence falls on what bears on the claim.
        supported = nearest_evidence(supported.select("claim", "evidence"), 2)
        self._supported = supported.select(without_lemmas(pl.all()).str.replace_all("\n", " "))
        # Edits work on bare words, which then get the lemma that they have most often here.
        texts = chain(sentences["sentence"], supported["claim"])
        uses = Counter(chain.from_iterable(text.split(" ") for text in texts))
        self._with_lemma = {word_of(token): token for token, _ in reversed(uses.most_common())}
        self._thesaurus = Thesaurus(chain.from_iterable(self._sentences), vectors)
        self._edit = Editor(self._thesaurus, random)
        self._random, self._omitted = random, settings.omit_edits
        self._holders = defaultdict(list)  # of each content word
        for number in self.usable:
            for word in dict.fromkeys(filter(shape_of, self._sentences[number])):
                self._holders[word].append(number)

    def composer(self) -> Composer:
        numbers = self._random.sample(self.usable, min(len(self.usable), _STOCK_SENTENCES))
        sentences = (self._line(self._sentences[number]).split(" ") for number in numbers)
        stock = WordStock(sentences, self._thesaurus, self._random)
        return Composer(stock, self._thesaurus, self._random)

    def make(self, kind: str) -> tuple[str, str] | None:
        """A claim and its evidence, or None where the drawn text does not lend itself."""
        edit, number = self._edit, self._random.choice(self.usable)
        before, after = (self._beside(number, step) if edit.chance(0.3) else [] for step in (-1, 1))
        if kind in _FROM_REAL_PAIRS and len(self._supported) and edit.chance(_REAL_SHARE):
            row = self._supported.row(self._random.randrange(len(self._supported)))
            claim, evidence = (text.split(" ") for text in row)
            subject: Tokens = []
            before, after = [], []
        elif kind == "same words" or (kind not in _NEVER_RETOLD and edit.chance(_RETOLD_SHARE)):
            evidence, subject = self._sentences[number], []
            claim = edit.retold(evidence, "pronoun" not in self._omitted)
            if kind == "same words":
                claim = edit.span(claim, 2, 5) + edit.retold(self._other_sentence(), True)
            if len(claim) < 12 or (is_negated(evidence) != is_negated(claim) and edit.chance(0.5)):
                return None
        else:
            evidence = self._sentences[number]
            subject, said = edit.excerpt(evidence)
            if kind == "same subject":
                said = edit.span(self._other_sentence(), 3, 9)
            elif kind == "more claimed":
                parts = [said[:4], edit.span(self._other_sentence(), 5, 9)]
                said = list(chain.from_iterable(self._random.sample(parts, 2)))
            elif is_negated(evidence) != is_negated(subject + said) and edit.chance(0.7):
                return None  # the excerpt has probably lost a negation that bears on it
            if not any(map(shape_of, said)):
                return None
            if kind != "other evidence" and "pronoun" not in self._omitted and edit.chance(0.4):
                subject, evidence = edit.with_pronoun(subject, evidence)
            claim = edit.stated(subject, said)
        if kind == "word swapped":
            claim = edit.swapped(claim, len(subject), before + evidence + after) or []
        if kind == "word reversed":
            claim = edit.reversed(claim, evidence) or []
        if kind == "other evidence":
            before, evidence, after = [], self._other_sentence(claim), []
        if kind == "same topic":
            before, evidence, after = self._on_topic(claim)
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
            sentences = [self._beside(number, step) for step in _AROUND]
        if not claim or not any(sentences):
            return None
        return renumbered(self._line(claim), "\n".join(map(self._line, filter(None, sentences))))

    def _on_topic(self, claim: Tokens) -> list[Tokens]:
        """Three sentences, some maybe blank, that share words with the claim but too few to bear it
        out. The best of several shares more by chance than one alone does."""
        words = dict.fromkeys(filter(shape_of, claim))
        holders = [found for word in words if len(found := self._holders.get(word, [])) > 1]
        drawn = [self._random.choice(found) for found in holders for _ in range(4)]
        shared = {number: len(words.keys() & self._sentences[number]) for number in drawn}
        count = self._random.choice([1, 3, 3])
        most = min(_MOST_SHARED + len(words) * count / 8, len(words) - 2)
        best = nlargest(count, (n for n in shared if shared[n] <= most), key=shared.__getitem__)
        first, second, third, *_ = [self._sentences[number] for number in best] + [[]] * 3
        return [second, first, third]

    def _line(self, words: Tokens) -> str:
        return " ".join(map(self._with_lemma.get, words, words))

    def _beside(self, number: int, step: int) -> Tokens:
        """The sentence that many places on in the same text, if there is one."""
        other = number + step
        exists = 0 <= other < len(self._text_of) and self._text_of[other] == self._text_of[number]
        return self._sentences[other] if exists else []

    def _other_sentence(self, claim: Sequence[str] = ()) -> Tokens:
        """It may well share a common word with the claim, as any long text does."""
        word = self._random.choice([*claim, ""])
        holders = self._holders.get(word, []) if shape_of(word) == "word" else []
        number = self._random.choice(holders if len(holders) > _COMMON else self.usable)
        return list(map(foreign, self._sentences[number]))
