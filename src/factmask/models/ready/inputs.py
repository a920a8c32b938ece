"""A raw pair as the encoder's tokens: with stock names, and with the sentences that bear on it."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import torch
from tokenizers import Tokenizer

from factmask.annotation.sentence_ends import SENTENCE_END
from factmask.models.ready.names import neutral
from factmask.progress import say

LONGEST_INPUT = 1024

_START, _END, _UNKNOWN = 1, 2, 3
_LONGEST_CLAIM, _LONGEST_TOKEN = 256, 32  # tokens, and characters
_PIECE = re.compile(r"\S.{0,400}(?=\s|$)|\S{400}")  # of a sentence; most have only one
_EVIDENCE, _EVIDENCE_PER_CLAIM_TOKEN, _MOST_EVIDENCE = 96, 2, 384
_COMMON_TOKENS = 30_000
_RAREST, _ALIKE = 6, 0.3


class Tokens(NamedTuple):
    claim: list[int]
    evidence: list[int]

    @property
    def ids(self) -> list[int]:
        return [_START, *self.evidence, _END, *self.claim, _END]


class Reader:
    """`words` is the encoder's table of token vectors."""

    def __init__(self, folder: Path, words: torch.Tensor) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.encode_special_tokens = True  # a text's own "[SEP]" stays text
        self._words, self._centre = words, words[:_COMMON_TOKENS].float().mean(0)
        self._ids = lru_cache(maxsize=4096)(self._encode)  # many pairs share one article
        self._has_cut = False

    def __call__(self, claim: str, evidence: Sequence[str]) -> Tokens:
        claim = claim[: _LONGEST_CLAIM * _LONGEST_TOKEN]
        claim, *parts = (unicodedata.normalize("NFC", text) for text in (claim, *evidence))
        sentences = [sentence for part in parts for sentence in _sentences(part)]
        asked, given = self._neutral(claim, sentences)
        room = min(_EVIDENCE + _EVIDENCE_PER_CLAIM_TOKEN * len(asked), _MOST_EVIDENCE)
        if sum(map(len, given)) > room:  # once more, so that names in the unread text move nothing
            chosen = self._deciding(asked, given, room)
            asked, given = self._neutral(claim, [sentences[n] for n in chosen])
        return Tokens(asked, list(chain.from_iterable(given))[: 2 * _MOST_EVIDENCE - 3])

    def overlap(self, tokens: Tokens) -> list[float]:
        """How much of the claim's wording is in the evidence, in OVERLAPS numbers from 0 to 1."""
        (cover,) = self._cover(tokens.claim, [tokens.evidence or [_END]])
        rarity, is_there = _rarity(tokens.claim), np.isin(tokens.claim, tokens.evidence)
        shares = rarity @ np.column_stack([cover, is_there, cover > _ALIKE]) / rarity.sum()
        return [*shares, 1 - math.exp(-(rarity**2 @ is_there) / _RAREST**2)]

    def _neutral(self, claim: str, sentences: list[str]) -> tuple[list[int], list[list[int]]]:
        claim, sentences = neutral(claim, sentences)
        if len(asked := self._ids(claim)) > _LONGEST_CLAIM and not self._has_cut:
            self._has_cut = True
            say(f"ready: claims are cut after {_LONGEST_CLAIM} tokens. Split long ones.")
        return asked[:_LONGEST_CLAIM], list(map(self._ids, sentences))

    def _deciding(self, claim: list[int], sentences: list[list[int]], room: int) -> list[int]:
        """One by one, the sentence that best covers the claim's rare and still uncovered tokens."""
        cover, lengths = self._cover(claim, sentences), np.array(list(map(len, sentences)))
        wanted, cost = _rarity(claim) / np.sqrt(1 + cover.sum(0)), (lengths + 20) ** 0.15
        chosen: list[int] = []
        while True:
            gains = cover @ wanted / cost
            gains[chosen] = -1
            if lengths[best := int(gains.argmax())] / 2 > room or best in chosen:
                return sorted(chosen)
            chosen.append(best)
            room -= lengths[best]
            wanted *= 1 - cover[best] / 2

    def _cover(self, claim: list[int], sentences: list[list[int]]) -> npt.NDArray[np.float32]:
        """(sentences, claim): how like each token of the claim a sentence's likest is."""
        distinct, places = np.unique(list(chain.from_iterable(sentences)), return_inverse=True)
        asked, given = (
            torch.nn.functional.normalize(self._words[ids].float() - self._centre)
            for ids in (claim, distinct)
        )
        likeness = (given @ asked.T).relu_().numpy()
        ends = np.cumsum(list(map(len, sentences)))
        return np.array([likeness[own].max(0) for own in np.split(places, ends[:-1])])

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids) or [_UNKNOWN]


def _rarity(tokens: list[int]) -> npt.NDArray[np.float64]:
    """Tokens are numbered by frequency."""
    return np.asarray(np.log(np.array(tokens) / 30).clip(0.1, _RAREST))


def _sentences(text: str) -> list[str]:
    return [piece for sentence in SENTENCE_END.split(text) for piece in _PIECE.findall(sentence)]
