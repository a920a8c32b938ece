"""Which change to a scene gives which stance."""

from dataclasses import replace
from random import Random

from factmask.augmentation.ids import renumbered
from factmask.augmentation.synthetic.composed.amounts import amounts, dates
from factmask.augmentation.synthetic.composed.frames import Frame, families
from factmask.augmentation.synthetic.composed.scenes import Scene, SceneWriter, can_negate
from factmask.augmentation.synthetic.composed.stock import WordStock
from factmask.augmentation.synthetic.thesaurus import Thesaurus
from factmask.augmentation.synthetic.wording import (
    AFFIRMING,
    ATTRIBUTING,
    DENYING,
    HEDGING,
    Tokens,
    around,
    phrases,
)
from factmask.masking.tokens.layers import word_of

# As `pairs.KINDS`: a stance, a weight and an edit.
COMPOSED_KINDS = {
    "unchanged": ("agree", 44, None),
    "affirmed": ("agree", 5, None),
    "both negated": ("agree", 4, "negation"),
    "negated and denied": ("agree", 3, "negation"),
    "negated and reversed": ("agree", 5, "opposite"),
    "listed": ("agree", 2, None),
    "opposite denied": ("agree", 2, "opposite"),
    "echoed": ("agree", 1, "negation"),
    "echo negated": ("disagree", 1, "negation"),
    "claim negated": ("disagree", 4, "negation"),
    "evidence negated": ("disagree", 4, "negation"),
    "denied": ("disagree", 4, "negation"),
    "roles swapped": ("disagree", 13, "swap"),
    "filler swapped": ("disagree", 20, "swap"),
    "filler elsewhere": ("disagree", 7, "swap"),
    "number changed": ("disagree", 6, "swap"),
    "reversed": ("disagree", 12, "opposite"),
    "hedged": ("discuss", 1, "hedge"),
    "other deed": ("discuss", 15, None),
    "more claimed": ("NOT ENOUGH INFO", 4, None),
    "other verb": ("discuss", 5, None),
}
_SLOTS = {"A": "first", "B": "second", "C": "thing"}
# Without one of these, a frame that compares can only say that A is more or earlier.
_ADAPTING = {*"ADJ ADJER OPPOSITER MORE FEWER HIGH BEFORE AFTER EARLY".split()}
_WORD_SLOTS = {"NOUN": "noun", "ADJ": "adjective"}
_ELSEWHERE = phrases(  # where the claim's filler stands in another role
    "and ASIDE PREP D|and HAVE a NOUN PREP D|after a NOUN from D|, while D ASIDE|, not D|"
    ", who ASIDE with D|. D ASIDE|rather than D|, and D ASIDE|despite D|"
    ", with D as the NOUN|instead of D|, ahead of D|, and D LIGHT a NOUN"
)
_CORRECTIONS = phrases(", but|, but|;|:|.|. in fact ,|; instead ,")
_JOINS = [[",", "and"], [",", "but"], [";"], [",", "although"], [",", "while"], ["."], ["."]]


class Composer:
    def __init__(self, stock: WordStock, thesaurus: Thesaurus, random: Random) -> None:
        self._stock, self._thesaurus, self._random = stock, thesaurus, random
        self._writer = SceneWriter(stock, thesaurus, random)

    def make(self, kind: str) -> tuple[str, str] | None:
        """A claim and its evidence, or None where the drawn frames do not lend themselves."""
        random, writer = self._random, self._writer
        told, frame, its_frame = self._drawn(kind)
        (amount, its_amount), (date, its_date) = (
            worded(random, kind != "number changed") for worded in (amounts, dates)
        )
        told = replace(told, amount=its_amount, date=its_date)
        claimed = self._changed(replace(told, amount=amount, date=date), kind, frame)
        if not claimed:
            return None
        is_negated = kind in ("claim negated", "both negated") or kind.startswith("negated")
        if kind == "other deed":
            frame, is_negated = random.choice(claimed.family.claims), random.random() < 0.1
        evidence = self._evidence(kind, told, claimed, its_frame)
        if not evidence or (is_negated and not can_negate(frame)):
            return None
        claim = writer.statement(claimed, frame, is_negated)
        if not kind.startswith("echo") and random.random() < 0.25:
            adjunct = self._stock.adjunct()
            claim, evidence = claim + adjunct, self._with(adjunct, evidence)
        if kind == "more claimed":
            claim = self._with_detail(claim)
        evidence = self._in_context(self._framed(evidence, kind), told, claimed)
        return renumbered(_written(claim, random.random() < 0.9), _written(evidence, True))

    def _drawn(self, kind: str) -> tuple[Scene, Frame, Frame]:
        """What the evidence tells, the claim's frame, and the evidence's."""
        random = self._random
        numeric = [family for family in families() if family.name in ("amount", "date")]
        is_numeric = kind == "number changed" or random.random() < 0.05
        told = self._writer.scene(random.choice(numeric) if is_numeric else None)
        frame, its_frame = random.choice(told.family.claims), random.choice(told.family.evidence)
        tells_all = _SLOTS.keys() & {*frame} <= {*its_frame}
        if not tells_all or kind == "other verb" or random.random() < 0.4:
            its_frame = frame
        return told if _ADAPTING & {*its_frame} else replace(told, is_more=True), frame, its_frame

    def _evidence(self, kind: str, told: Scene, claimed: Scene, frame: Frame) -> Tokens | None:
        random, writer = self._random, self._writer
        if kind.startswith("echo"):
            other, is_kept = replace(told, first=writer.participant()), kind == "echoed"
            echo = [",", "but", *told.first, "did", *["not"] * (not is_kept)]
            fits = frame[0] == "A" and can_negate(frame) and not told.compares
            return writer.statement(other, frame, is_kept) + echo if fits else None
        is_negated = kind in ("evidence negated", "both negated")
        if is_negated and not can_negate(frame):
            return None
        if kind == "filler elsewhere":
            frame = [*frame, *random.choice(_ELSEWHERE)]
            told = replace(told, bystander=self._new_filler(told, claimed))
        if kind == "listed":
            both = random.sample([told.second, writer.participant()], 2)
            told = replace(told, second=[*both[0], "and", *both[1]])
        if random.random() < (0.3 if kind == "other verb" else 0.7):
            told = writer.reworded(told)
        return writer.statement(self._described(told, kind), frame, is_negated)

    @staticmethod
    def _new_filler(told: Scene, claimed: Scene) -> Tokens:
        changed = (
            slot for slot in _SLOTS.values() if getattr(told, slot) != getattr(claimed, slot)
        )
        filler: Tokens = getattr(claimed, next(changed, "thing"))
        return filler

    def _changed(self, scene: Scene, kind: str, frame: Frame) -> Scene | None:
        random = self._random
        if kind == "roles swapped":
            swapped = replace(scene, first=scene.second, second=scene.first)
            return swapped if scene.family.is_directed else None
        if kind.endswith("reversed") or kind == "opposite denied":
            return self._reversed(scene, frame)
        if kind == "other deed":
            is_alike = random.random() < 0.5 and not scene.compares
            other = self._writer.scene(scene.family if is_alike else None)
            has_deed = scene.family.name not in ("kind", "quality", "possession", "amount")
            second = scene.second if has_deed and random.random() < 0.3 else other.second
            return replace(other, first=scene.first, second=second)
        if kind == "other verb":
            has_verb = not scene.compares and {"VERB", "VERBED"} & {*frame}
            return replace(scene, verb=self._stock.word("verb")) if has_verb else None
        if not kind.startswith("filler"):
            return scene
        slots = _SLOTS | _WORD_SLOTS if kind == "filler swapped" else _SLOTS
        present = [slot for slot in frame if slot in slots]
        names = [
            slot for slot in present if slot in _SLOTS and getattr(scene, _SLOTS[slot])[0].istitle()
        ]
        slot = random.choice(present + names)
        if slot in _WORD_SLOTS:
            rival = self._thesaurus.rival(getattr(scene, _WORD_SLOTS[slot]), random)
            return scene.filled(_WORD_SLOTS[slot], rival) if rival else None
        *rest, last = old = getattr(scene, _SLOTS[slot])
        if last[0].isupper():
            return scene.filled(_SLOTS[slot], self._stock.name(len(old)))
        rival = self._thesaurus.rival(word_of(last), random)
        return scene.filled(_SLOTS[slot], [*rest, rival]) if rival else None

    def _reversed(self, scene: Scene, frame: Frame) -> Scene | None:
        if scene.compares:
            return replace(scene, is_more=not scene.is_more)
        slot = "adjective" if scene.family.name == "quality" else "verb"
        opposites = self._thesaurus.opposites(getattr(scene, slot))
        if not opposites or (slot == "verb" and not {"VERB", "VERBED"} & {*frame}):
            return None
        return scene.filled(slot, self._random.choice(opposites))

    def _described(self, scene: Scene, kind: str) -> Scene:
        """The evidence may say more of those who take part, or name the first one in short."""
        random, writer = self._random, self._writer
        first, second = (writer.described(each) for each in (scene.first, scene.second))
        if first[0][0].isupper() and not kind.startswith("filler") and random.random() < 0.25:
            pronoun, noun = random.choice(["he", "she", "it"]), self._stock.word("noun")
            in_full = [*scene.first[:-1], *self._stock.name(1), scene.first[-1]]
            first = random.choice([scene.first[-1:], [pronoun], [pronoun], ["the", noun], in_full])
        return replace(scene, first=first, second=second)

    def _framed(self, statement: Tokens, kind: str) -> Tokens:
        for _ in range(0 if kind.startswith("echo") else 2):
            if self._random.random() < 0.35:
                statement = self._with(self._stock.adjunct(), statement)
        by_kind = {"denied": DENYING, "hedged": HEDGING}
        is_affirmed = kind == "affirmed" or self._random.random() < 0.15
        wordings = by_kind.get(
            kind.split()[-1], AFFIRMING + 2 * ATTRIBUTING if is_affirmed else [["_"]]
        )
        return around(statement, self._random.choice(wordings))

    def _with_detail(self, claim: Tokens) -> Tokens:
        articles = [place + 1 for place, word in enumerate(claim) if word in ("a", "the")]
        if not articles or self._random.random() < 0.7:
            return claim + self._stock.adjunct()
        place = self._random.choice(articles)
        return [*claim[:place], self._stock.word("adjective"), *claim[place:]]

    def _with(self, adjunct: Tokens, statement: Tokens) -> Tokens:
        return [*adjunct, ",", *statement] if self._random.random() < 0.25 else statement + adjunct

    def _in_context(self, statement: Tokens, told: Scene, claimed: Scene) -> Tokens:
        """Often with a statement that decides nothing, even if it is negated or names a name of
        the claim."""
        random = self._random
        if random.random() < 0.55:
            return statement
        if random.random() < 0.4:
            return self._with_rival(statement, told)
        aside = self._writer.scene()
        first = random.choice([told.first, claimed.first, claimed.second, aside.first, ["it"]])
        frame = random.choice(aside.family.claims)
        other = self._writer.statement(replace(aside, first=first), frame, random.random() < 0.35)
        left, right = random.sample([statement, other], 2)
        return left + random.choice(_JOINS) + right

    def _with_rival(self, statement: Tokens, told: Scene) -> Tokens:
        """Beside a negation or a denial of nearly the same."""
        random = self._random
        frame = random.choice(told.family.claims)
        rival = self._changed(told, random.choice(["filler swapped", "other verb"]), frame)
        if not rival or not can_negate(frame):
            return statement
        is_denied = random.random() < 0.5
        other = self._writer.statement(rival, frame, not is_denied)
        other = around(other, random.choice(DENYING)) if is_denied else other
        return other + random.choice(_CORRECTIONS) + statement


def _written(tokens: Tokens, has_stop: bool) -> str:
    """A sentence to a line, each with a capital."""
    sentences = " ".join(tokens).split(" . ")
    return " .\n".join(text[0].upper() + text[1:] for text in sentences) + " ." * has_stop
