"""Pairs as the aligner reads them."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

from factmask.hardware import batch_slots, on_device, training_dtype
from factmask.models.aligner.contrasts import Contrasts, contrasts_of
from factmask.models.aligner.matching import Matches, match, rows
from factmask.models.aligner.network import Network
from factmask.models.aligner.second_opinion import SHARE
from factmask.models.aligner.sequences import Lexicon, Sequences
from factmask.models.aligner.settings import Settings
from factmask.models.token_runs import Indices, roughly_sorted, round_up
from factmask.models.verifier import Forward, predict_in_batches

_SLOTS_PER_BATCH = 4_096
_CLAIM_LENGTHS = (8, 12, 16, 24)  # in tokens: the longest of each class


@dataclass(frozen=True)
class SequenceExamples:
    network: Network
    sequences: Sequences
    lexicon: Lexicon
    settings: Settings

    def order(self, random: np.random.Generator) -> Indices:
        """By the claim's class of length first, which spares short claims their padding."""
        claim, evidence = self.sequences.lengths[:, 0], self.sequences.lengths[:, 1]
        return roughly_sorted(evidence << 10 * np.searchsorted(_CLAIM_LENGTHS, claim), random)

    def training(self, random: np.random.Generator) -> Forward:
        vectors = self.lexicon.vectors
        vectors = vectors.to(training_dtype(self.settings.precision, vectors.device))
        lexicon = self.lexicon._replace(vectors=vectors)

        def forward(pairs: Indices) -> Tensor:
            matches, contrasts = self.compared(pairs, lexicon)
            tokens = torch.cat([matches.claim.tokens, matches.evidence.tokens], 1)
            distinct, places = tokens.unique(return_inverse=True)
            spare = round_up(len(distinct)) - len(distinct)
            distinct = torch.nn.functional.pad(distinct, (0, spare))
            words = rows(self.network.project(vectors.index_select(0, distinct)), places)
            if share := self.settings.random_masking:  # a hidden word keeps its matches
                rates = random.uniform(0, 2 * share, (len(pairs), 1, 1))
                shown = random.random((*tokens.shape, 1), np.float32) >= rates
                words = words * on_device(shown, words.device).to(words)
            sides = words.tensor_split([matches.claim.tokens.shape[1]], dim=1)
            logits: Tensor = self.network(matches, contrasts, *sides)
            if second := self.network.second_opinion:
                is_its_turn = on_device(random.random((len(pairs), 1)) < SHARE, logits.device)
                return torch.where(is_its_turn, second(contrasts.gist), logits)
            return logits

        return forward

    @torch.inference_mode()
    def predict(self) -> npt.NDArray[np.float32]:
        """Always in float32."""
        words = self.network.project(self.lexicon.vectors)

        def forward(pairs: Indices) -> Tensor:
            matches, contrasts = self.compared(pairs, self.lexicon)
            sides = (rows(words, side.tokens) for side in (matches.claim, matches.evidence))
            logits: Tensor = self.network(matches, contrasts, *sides)
            if second := self.network.second_opinion:
                return logits.lerp(second(contrasts.gist), self.settings.second_opinion)
            return logits

        slots = batch_slots(_SLOTS_PER_BATCH, words.device)
        return predict_in_batches(forward, self.sequences.lengths, slots)

    def compared(self, pairs: Indices, lexicon: Lexicon) -> tuple[Matches, Contrasts]:
        tokens, facts = (
            [on_device(padded(pairs, side), lexicon.vectors.device) for side in (0, 1)]
            for padded in (self.sequences.padded, self.sequences.padded_facts)
        )
        matches = match(lexicon, *tokens)
        return matches, contrasts_of(lexicon, matches, *facts)
