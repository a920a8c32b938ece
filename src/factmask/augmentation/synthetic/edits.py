"""Random edits of English tokens. They keep or change the sense, but not always the grammar."""

from itertools import chain
from random import Random

from factmask.augmentation.ids import foreign
from factmask.augmentation.synthetic.thesaurus import Thesaurus
from factmask.augmentation.synthetic.wording import ATTRIBUTING, HEDGING, Tokens, around, phrases
from factmask.masking.shared.tags import TAG_MARK
from factmask.masking.shared.word_lists import AUXILIARIES, NEGATIONS
from factmask.masking.tokens.words import shape_of

_COPULAS = phrases("is|was|is a|was a|has|was in|are")
_LINKS = phrases("|in|of|that|by|and")
_PRONOUNS = phrases("He|She|It|They|His|Her|The work|The group")
_NEGATIONS_AFTER_AUXILIARY = phrases("not|not|not|not|never|n't|no|unable to|yet to")
_OTHER_NEGATIONS = phrases("did not|does not|never|failed to|refused to")
_HEDGES_AFTER_AUXILIARY = phrases(
    "reportedly|allegedly|apparently|supposedly|purportedly|possibly|may have|is said to have|"
    "is rumored to have|appears to have"
)
_BREAKS = frozenset(", and that which in of for with to by on".split())
_NEIGHBOURS = 25  # of a word, any of which may stand for it in a loose retelling
_GENERAL_WORDS = 600  # the most common words add little to a claim


def is_negated(tokens: Tokens) -> bool:
    return not NEGATIONS.isdisjoint(map(str.lower, tokens))


class Editor:
    def __init__(self, thesaurus: Thesaurus, random: Random) -> None:
        self._thesaurus, self._random = thesaurus, random

    def chance(self, share: float) -> bool:
        return self._random.random() < share

    def span(self, tokens: Tokens, shortest: int, longest: int) -> Tokens:
        """A stretch that ends in a content word, or is empty."""
        length = self._random.randint(shortest, longest)
        start = self._random.randrange(max(1, len(tokens) - length))
        chosen = tokens[start : start + length]
        while chosen and not shape_of(chosen[-1]):
            chosen.pop()
        return chosen

    def excerpt(self, sentence: Tokens) -> tuple[Tokens, Tokens]:
        """A subject and something that the sentence says after it."""
        names = [n for n, token in enumerate(sentence) if shape_of(token) == "name"]
        start = self._random.choice(names) if names and self.chance(0.3) else 0
        end = start + self._random.randint(1, 4)
        said = self.span(sentence[end:] if len(sentence) > end + 4 else sentence, 2, 9)
        said = [token for token in said if token.lower() in NEGATIONS or self.chance(0.88)]
        if self.chance(0.4):
            parts = self._random.sample([said[:4], self.span(sentence, 1, 4)], 2)
            said = parts[0] + self._random.choice(_LINKS) + parts[1]
        subject = sentence[start:end]
        if len(subject) > 2 and self.chance(0.3):
            del subject[1]  # a middle name
        return subject, said

    def stated(self, subject: Tokens, said: Tokens) -> Tokens:
        """A claim that says so in partly other words."""
        words = []
        for token in said:
            synonyms = shape_of(token) == "word" and self.chance(0.25)
            if synonyms and (
                found := self._thesaurus.synonyms(token) + self._thesaurus.implied(token)
            ):
                token = self._random.choice(found)
            words.append(token)
        general = self._thesaurus.common["word"][:_GENERAL_WORDS]
        for _ in range(2):
            if general and self.chance(0.3):
                words.insert(self._random.randint(0, len(words)), self._random.choice(general))
        needs_verb = AUXILIARIES.isdisjoint(subject + said) and self.chance(0.6)
        copula = self._random.choice(_COPULAS) if needs_verb else []
        return subject + copula + words + (["."] if self.chance(0.7) else [])

    def retold(self, sentence: Tokens, renames: bool, looseness: float) -> Tokens:
        """A long claim that says much of the sentence in other words and another order."""
        random, thesaurus = self._random, self._thesaurus
        parts: list[Tokens] = [[]]
        for token in self.span(sentence, 7, 24):
            if token in _BREAKS and len(parts[-1]) > 2:
                parts.append([])
            parts[-1].append(token)
        parts = [part for part in parts if is_negated(part) or self.chance(0.8)]
        if parts and self.chance(0.6):
            parts.insert(random.randrange(len(parts)), parts.pop(random.randrange(len(parts))))
        words: Tokens = []
        general = thesaurus.common["word"][:_GENERAL_WORDS]
        for token in chain.from_iterable(parts):
            shape = shape_of(token)
            if general and self.chance(looseness / 3):
                words.append(random.choice(general))
            if shape == "word" and self.chance(looseness):
                loose = thesaurus.similar.get(token, [])[:_NEIGHBOURS]
                others = random.choice(
                    [thesaurus.synonyms(token), loose, loose, thesaurus.common["word"]]
                )
                other = random.choice(others or [token])
                words.append(token if other in thesaurus.opposites(token) else other)
            elif shape == "name" and renames and self.chance(looseness / 5):
                words.append(self._rival(token))  # as if by another of its names
            elif not shape and token.lower() not in NEGATIONS and self.chance(looseness):
                words += random.choice(_LINKS + _COPULAS)
            else:
                words.append(token)
        if general and self.chance(0.5):  # a frame of its own, such as who says so
            frame = [
                word
                for _ in range(random.randint(1, 3))
                for word in (random.choice(general), *random.choice(_LINKS))
            ]
            words = frame + words if self.chance(0.5) else words + frame
        return [*words, "."]

    def worded(self, tokens: Tokens, wordings: list[Tokens]) -> Tokens:
        return around(tokens, self._random.choice(wordings))

    def with_pronoun(self, subject: Tokens, sentence: Tokens) -> tuple[Tokens, Tokens]:
        """A name for the claim's subject, and the sentence with a pronoun in its place."""
        names = self._thesaurus.common["name"]
        if sentence[: len(subject)] == subject:
            sentence = self._random.choice(_PRONOUNS) + sentence[len(subject) :]
        elif names and self.chance(0.6):  # the evidence has the last name alone, or none
            return [self._random.choice(names), *subject], sentence
        if names and any(shape_of(token) != "name" for token in subject):
            subject = self._random.choices(names, k=self._random.randint(1, 3))
        return subject, sentence

    def negated(self, tokens: Tokens) -> Tokens:
        """With a negation, or without the one that it had."""
        if is_negated(tokens):
            return [token for token in tokens if token.lower() not in NEGATIONS]
        place = next((n + 1 for n, token in enumerate(tokens) if token in AUXILIARIES), None)
        words = self._random.choice(_NEGATIONS_AFTER_AUXILIARY if place else _OTHER_NEGATIONS)
        place = place or self._random.randint(1, max(1, min(4, len(tokens) - 1)))
        return tokens[:place] + words + tokens[place:]

    def hedged(self, tokens: Tokens) -> Tokens:
        """Reported rather than stated."""
        places = [n + 1 for n, token in enumerate(tokens) if token in AUXILIARIES]
        if places and self.chance(0.4):
            place = self._random.choice(places)
            return tokens[:place] + self._random.choice(_HEDGES_AFTER_AUXILIARY) + tokens[place:]
        return self.worded(tokens, HEDGING + ATTRIBUTING)

    def swapped(self, claim: Tokens, start: int, evidence: Tokens) -> Tokens | None:
        """With a name, number or word after `start` replaced by one that the evidence lacks."""
        shapes = list(map(shape_of, claim))
        places = [n for n in range(start, len(claim)) if shapes[n]]
        if not places:
            return None
        [place] = self._random.choices(places, [1 if shapes[n] == "word" else 4 for n in places])
        shape, claim = shapes[place], claim.copy()
        while True:
            claim[place] = self._rival(claim[place])
            if claim[place] in evidence:
                return None
            place += 1
            if shapes[place : place + 1] != [shape] or (shape != "name" and self.chance(0.6)):
                return claim

    def reversed(self, claim: Tokens, evidence: Tokens) -> Tokens | None:
        """With a word of the evidence replaced by its opposite."""
        opposites = self._thesaurus.opposites
        places = [n for n, word in enumerate(claim) if word in evidence and opposites(word)]
        if not places:
            return None
        place = self._random.choice(places)
        return [*claim[:place], self._random.choice(opposites(claim[place])), *claim[place + 1 :]]

    def _rival(self, token: str) -> str:
        if token[0] == TAG_MARK:
            return foreign(token)
        return self._thesaurus.rival(token, self._random) or token
