"""What fills the slots of a frame, and the statement that results."""

from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any, Self

from factmask.augmentation.synthetic.composed.amounts import amounts, dates
from factmask.augmentation.synthetic.composed.frames import Frame, FrameFamily, families
from factmask.augmentation.synthetic.composed.stock import WordStock
from factmask.augmentation.synthetic.thesaurus import Thesaurus
from factmask.augmentation.synthetic.wording import Tokens, phrases
from factmask.masking.tokens.layers import with_lemma, word_of
from factmask.vectors.relations import sections
from factmask.vectors.word_forms import inflected, plural

_PREPOSITIONS = "in in at for to on with from of".split()
_LIGHT_VERBS = "have make take get give hold do go come keep work serve remain become use".split()
_EARLIER = phrases("before|before|before|before|prior to|ahead of|earlier than|shortly before")
_LATER = phrases("after|after|after|after|following|later than|soon after|two days after")
_ADVERBS = "also still often already once recently finally indeed really now much far".split()
_COMPARING = ("degree", "manner", "extent", "order", "events")
_LOOSE = 15  # of a verb's neighbours, any of which may stand for it in another frame
_FINITE = ("VERB", "CONVERSE", "BE", "HAVE", "LIGHT")
_FORMS = {"be": ("is", "was"), "have": ("has", "had"), "do": ("does", "did")}


@dataclass(frozen=True)
class Scene:
    family: FrameFamily
    first: Tokens  # A
    second: Tokens  # B
    thing: Tokens  # C
    verb: str
    converse: str
    noun: str
    adjective: str
    opposite: str
    preposition: str
    deed: Tokens  # what B does
    amount: Tokens
    date: Tokens
    is_more: bool  # A is more than B, or earlier
    is_past: bool
    bystander: Tokens = field(default_factory=list)  # D

    def filled(self, field_name: str, filler: Any) -> Self:
        return replace(self, **{field_name: filler})

    @property
    def compares(self) -> bool:
        return self.family.name in _COMPARING


class SceneWriter:
    def __init__(self, stock: WordStock, thesaurus: Thesaurus, random: Random) -> None:
        self._stock, self._thesaurus, self._random = stock, thesaurus, random

    def scene(self, family: FrameFamily | None = None) -> Scene:
        stock, random = self._stock, self._random
        family = family or random.choices(families(), _family_weights())[0]
        verb, converse = stock.opposites("converse verbs")
        if family.name == "mutual":
            verb = random.choice(random.choice(sections()["mutual"][:3])[0])
        elif family.name not in ("converse", "transfer"):
            verb = stock.word("verb")
        adjective, opposite = stock.opposites("scales")
        if family.name == "quality":
            adjective = stock.word("adjective")
        people = (self.participant(), self.participant(), stock.thing())
        words = (verb, converse, stock.word("noun"), adjective, opposite)
        numbers = (amounts(random, True)[1], dates(random, True)[1])
        preposition = random.choice(_PREPOSITIONS)
        is_more, is_past = random.choices([True, False], k=2)
        return Scene(family, *people, *words, preposition, self._deed(), *numbers, is_more, is_past)

    def participant(self) -> Tokens:
        length = self._random.choice([0, 0, 1, 1, 2, 2])
        return self._stock.name(length) if length else self._stock.thing()

    def described(self, participant: Tokens) -> Tokens:
        random, stock = self._random, self._stock
        if random.random() < 0.75:
            return participant
        match random.randrange(5):
            case 0:
                return [*participant, *stock.adjunct()]
            case 1:
                return [*participant, random.choice(_PREPOSITIONS), *self.participant()]
            case 2:
                return [*participant, ",", *stock.thing(), *stock.adjunct(), ","]
            case 3:
                never = ["never"] * (random.random() < 0.4)
                return [
                    *participant,
                    ",",
                    random.choice(["who", "which"]),
                    *never,
                    *self._deed(),
                    ",",
                ]
        return [*stock.thing(), *(["of"] * (random.random() < 0.4)), *participant]

    def reworded(self, scene: Scene) -> Scene:
        """With some synonyms."""
        words: dict[str, Any] = {
            slot: self._random.choice(found)
            for slot in ("verb", "noun", "adjective")
            if self._random.random() < 0.3
            and (found := self._thesaurus.synonyms(getattr(scene, slot)))
        }
        has_frame = scene.compares or scene.family.name in ("amount", "date")
        if self._random.random() < (0.4 if has_frame else 0.1):  # the rest pins the sense down
            words["verb"] = self._loosely(scene.verb)
        if has_frame and self._random.random() < 0.2:
            words["noun"] = self._loosely(scene.noun)
        if self._random.random() < 0.2:
            words["preposition"] = self._random.choice(_PREPOSITIONS)
        return replace(scene, **words)

    def _loosely(self, word: str) -> str:
        opposites = self._thesaurus.opposites(word)
        other = self._random.choice(self._thesaurus.similar.get(word) or [word])
        return word if other in opposites else other

    def statement(self, scene: Scene, frame: Frame, negated: bool = False) -> Tokens:
        """A negation falls on the frame's first finite verb, which `can_negate` looks for."""
        tokens: Tokens = []
        low = self._random.randint(2, 400)
        for slot in frame:
            if slot in _FINITE:
                tokens += self._finite(scene, slot, negated)
                negated = False
            else:
                tokens += self._filler(scene, slot, low) if slot.isupper() else [slot]
        return tokens

    def _finite(self, scene: Scene, slot: str, negated: bool) -> Tokens:
        random = self._random
        verbs = {
            "VERB": scene.verb,
            "CONVERSE": scene.converse,
            "LIGHT": random.choice(_LIGHT_VERBS),
        }
        verb = verbs.get(slot, slot.lower())

        def tensed(base: str) -> str:
            if base in _FORMS:
                return with_lemma(_FORMS[base][scene.is_past], base)
            return self._stock.past(base) if scene.is_past else plural(base)

        adverb = [random.choice(_ADVERBS)] if random.random() < 0.1 else []
        if negated:
            adverb = random.choice(phrases("not|not|not|n't|never|no longer"))
        if verb == "be":
            return [tensed(verb), *adverb]
        draw = random.random()
        if negated and draw < 0.2:
            return [tensed(random.choice(["fail", "refuse"])), "to", verb]
        if negated and draw < 0.35:
            return [tensed(verb), random.choice(["no", "neither"])]
        if draw > 0.88:
            return [random.choice(["will", "can", "would"]), *adverb, verb]
        if draw > 0.76:
            return [tensed("have"), *adverb, self._stock.past(verb)]
        needs_do = adverb in (["not"], ["n't"])
        return [tensed("do"), *adverb, verb] if needs_do else [*adverb, tensed(verb)]

    def _filler(self, scene: Scene, slot: str, low: int) -> Tokens:
        random = self._random
        # These come in opposite pairs, which change places if A is less than B.
        is_first = scene.is_more == (slot in ("ADJ", "ADJER", "MORE", "HIGH", "BEFORE", "EARLY"))
        match slot:
            case "A" | "B" | "C":
                return {"A": scene.first, "B": scene.second, "C": scene.thing}[slot]
            case "VERBED":
                return [self._stock.past(scene.verb)]
            case "VERBER":
                return [word_of(inflected(scene.verb, "er"))]
            case "VERBING":
                return [inflected(scene.verb, "ing")]
            case "VERBBASE":
                return [scene.verb]
            case "LOOSE":
                return [
                    random.choice(
                        self._thesaurus.similar.get(scene.verb, [])[:_LOOSE] or [scene.verb]
                    )
                ]
            case "NOUN" | "NOUNS":
                return [scene.noun if slot == "NOUN" else plural(scene.noun)]
            case "ADJ" | "ADJER" | "OPPOSITER":
                word = scene.adjective if is_first or not scene.compares else scene.opposite
                return [word if slot == "ADJ" else inflected(word, "er")]
            case "MORE" | "FEWER":
                return ["more" if is_first else random.choice(["fewer", "less"])]
            case "HIGH" | "LOW":
                return [str(2 * low if is_first else low)]
            case "BEFORE" | "AFTER":
                return random.choice(_EARLIER if is_first else _LATER)
            case "EARLY" | "LATE":
                return [str(1700 + low // 2 + (0 if is_first else 20))]
            case "ASIDE":
                return self._deed()
        fixed = {"PREP": [scene.preposition], "DEED": scene.deed, "AMOUNT": scene.amount}
        return (fixed | {"DATE": scene.date, "D": scene.bystander})[slot]

    def _deed(self) -> Tokens:
        rest = self._stock.adjunct() if self._random.random() < 0.4 else self._stock.thing()
        return [self._stock.past(self._stock.word("verb")), *rest]


@cache
def _family_weights() -> list[float]:
    """A family with more frames needs more pairs."""
    return [len(family.evidence) + 4 for family in families()]


def can_negate(frame: Frame) -> bool:
    return sum(slot in _FINITE for slot in frame) == 1 and not {"not", "who", "HIGH", "EARLY"} & {
        *frame
    }
