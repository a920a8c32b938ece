"""Pairs as sequences of tokens, with what is known of each token."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np
import numpy.typing as npt
import polars as pl
import torch
from torch import Tensor
from wordfreq import get_frequency_dict

from factmask.masking.shared.word_lists import NEGATIONS
from factmask.masking.tokens.layers import lemma_of, word_of
from factmask.masking.tokens.words import shape_of
from factmask.models.aligner.grammar.reading import facts_of
from factmask.models.aligner.grammar.rewording import reworded
from factmask.models.aligner.grammar.sentence import WordForm, word_for
from factmask.models.interface import Setup
from factmask.models.token_runs import END, Indices, numbered, padded_positions
from factmask.vectors.embedding import embed
from factmask.vectors.kin import MOST_KIN, kin_of
from factmask.vectors.opposites import poles
from factmask.vectors.relations import directions, entries, relation_table, words_under

LONGEST_CLAIM = 512  # tokens; the rest is not read


class Trait(IntEnum):
    RARITY = 0  # of a content word
    CONTENT = 1
    NAME = 2
    NUMBER = 3
    NEGATION = 4
    MARK = 5


@dataclass(frozen=True)
class Sequences:
    vocabulary: list[str]  # as spelled, with their lemmas; the first is padding
    tokens: npt.NDArray[np.int32]  # all texts, as indices into the vocabulary
    facts: npt.NDArray[np.float32]  # (rows, facts): the distinct findings of the grammar's rules
    fact_rows: npt.NDArray[np.int32]  # of each token
    starts: Indices  # (pairs, 2): of the claim and the evidence
    lengths: Indices  # (pairs, 2)

    @classmethod
    def of(cls, pairs: pl.DataFrame, *, plainly: bool) -> Self:
        """`plainly` rewords them first."""
        vocabulary = {"": 0}
        texts = pl.concat([pairs["claim"], pairs["evidence"]]).str.strip_chars_start(" \n")
        if plainly:
            texts = pl.Series(reworded(texts), dtype=pl.String)
        runs = numbered(texts.str.replace_all("\n", " ", literal=True), vocabulary)
        chunks = [(tokens.astype(np.int32), np.bincount(texts)) for tokens, texts in runs]
        tokens, lengths = map(np.concatenate, zip(*chunks, strict=True))
        starts, lengths = (v.reshape(2, -1).T for v in (np.cumsum(lengths) - lengths, lengths))
        lengths[:, 0] = np.minimum(lengths[:, 0], LONGEST_CLAIM)
        return cls(list(vocabulary), tokens, *facts_of(texts), starts, lengths)

    def padded(self, pairs: Indices, side: int) -> Indices:
        """(pairs, slots): the claim's (0) or the evidence's (1) tokens, then zeros."""
        return self._padded(self.tokens, pairs, side)

    def padded_facts(self, pairs: Indices, side: int) -> npt.NDArray[np.float32]:
        """(facts, pairs, slots)."""
        facts = self.facts.take(self._padded(self.fact_rows, pairs, side), axis=0)
        return np.ascontiguousarray(facts.transpose(2, 0, 1))

    def _padded(self, values: npt.NDArray[np.int32], pairs: Indices, side: int) -> Indices:
        positions, present = padded_positions(self.starts[pairs, side], self.lengths[pairs, side])
        return values[positions].astype(np.int64) * present


class Lexicon(NamedTuple):
    """A row for each token of a vocabulary."""

    words: Tensor  # equal for tokens that differ only in case
    lemmas: Tensor
    poles: Tensor  # as `opposites.poles` gives them, or 0
    stems: Tensor
    signs: Tensor  # -1 for a word with a negative affix, which its stem and entry leave out
    entries: Tensor  # in the list of relations, or 0
    mutual: Tensor  # 1 for a word that holds both ways
    converse: Tensor  # 1 for a verb such as "buy", and -1 for a noun such as "parent"
    trends: Tensor  # 1 for a word that means more, and -1 for one that means less
    bare: Tensor  # equal for tokens of one lemma, less any negative affix
    kin: Tensor  # (tokens, MOST_KIN): the `bare` of related words
    kin_relations: Tensor  # (tokens, MOST_KIN): their `WordRelation`
    traits: Tensor  # (tokens, traits)
    vectors: Tensor  # of length 1, and zero for padding
    relations: Tensor  # (entries, entries)

    @classmethod
    def of(cls, vocabulary: list[str], setup: Setup, device: torch.device) -> Self:
        words = list(map(word_of, vocabulary))
        lower = [word.lower() for word in words]
        vectors = torch.from_numpy(embed(lower, setup.vectors, setup.seed))
        vectors[0] = 0
        forms = list(map(word_for, vocabulary))
        pointing = [directions().get(form.listed, 0) * form.sign for form in forms]
        columns = (
            _keys(lower),
            _keys(map(lemma_of, vocabulary)),
            torch.tensor([poles().get(word, 0) for word in lower]).float(),
            _keys(form.stem for form in forms),
            torch.tensor([form.sign for form in forms]).float(),
            torch.tensor([entries().get(form.listed, 0) for form in forms]),
            _under("mutual", forms),
            _under("converse verbs", forms) - _under("converse nouns", forms),
            _under("more and less", forms) * torch.tensor(pointing),
            *_kin([form.bare for form in forms]),
            torch.tensor(list(map(_traits, words)), dtype=torch.float32),
            torch.nn.functional.normalize(vectors),
            torch.from_numpy(relation_table()),
        )
        return cls(*(column.to(device) for column in columns))


def _under(title: str, forms: list[WordForm]) -> Tensor:
    return torch.tensor([form.listed in words_under(title) for form in forms]).float()


def _kin(lemmas: list[str]) -> tuple[Tensor, Tensor, Tensor]:
    """Each lemma's number, the numbers of its kin among the others, and their relations."""
    numbers = {lemma: number for number, lemma in enumerate(dict.fromkeys(lemmas))}
    table = np.zeros((len(numbers), MOST_KIN, 2), np.int64)
    for lemma, number in numbers.items():
        if kin := [(numbers[w], relation) for w, relation in kin_of(lemma).items() if w in numbers]:
            table[number, : len(kin)] = kin
    own = torch.tensor([numbers[lemma] for lemma in lemmas])
    others, relations = torch.from_numpy(table)[own].unbind(2)
    return own, others.contiguous(), relations.to(torch.int8)


def _keys(keys: Iterable[str]) -> Tensor:
    """In float32, which holds whole numbers exactly up to 16 million."""
    numbers: dict[str, int] = {}
    return torch.tensor([numbers.setdefault(key, len(numbers)) for key in keys]).float()


def _traits(token: str) -> tuple[float, ...]:
    if token in ("", END):
        return (0,) * len(Trait)
    word, shape = token.lower(), shape_of(token)
    is_mark = not any(map(str.isalnum, token))
    kinds = bool(shape), shape == "name", shape == "number", word in NEGATIONS, is_mark
    return _rarity(word) if shape else 0, *kinds


def _rarity(word: str) -> float:
    """In English at large, since what is rare in one domain is common in another. At most 1."""
    per_billion = 1e9 * get_frequency_dict("en", "small").get(word, 0)
    return min(1, max(0.1, (6.5 - math.log10(per_billion or 1)) / 3.5))
