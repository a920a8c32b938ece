"""The network. It pools by maximum and mean, so that no text's length shows."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from factmask.datasets.labels import STANCES
from factmask.hardware import linear
from factmask.models.aligner.contrasts import (
    CLAIM_CONTRASTS,
    EVIDENCE_CONTRASTS,
    PAIR_CONTRASTS,
    Contrasts,
)
from factmask.models.aligner.matching import FEATURES, MatchedText, Matches
from factmask.models.aligner.second_opinion import SecondOpinion
from factmask.models.aligner.settings import Settings

_FUNCTION_WORD_WEIGHT = 0.02  # in the mean over a claim
_WORD_SCALE = 0.3  # of a word's numbers at the start, as of the features beside them


class ContrastLayers(nn.Module):
    """What the contrasts add to the network's layers. With weights of zero they add nothing."""

    def __init__(self, hidden: int) -> None:
        super().__init__()
        self.claim = nn.Linear(CLAIM_CONTRASTS, hidden, bias=False)
        self.evidence = nn.Linear(EVIDENCE_CONTRASTS, hidden, bias=False)
        self.compared = nn.Linear(CLAIM_CONTRASTS, hidden, bias=False)
        self.pair = nn.Sequential(
            nn.Linear(PAIR_CONTRASTS, hidden), nn.GELU(), nn.Linear(hidden, hidden, bias=False)
        )


class Network(nn.Module):
    def __init__(self, vector_size: int, settings: Settings) -> None:
        super().__init__()
        hidden, word = settings.hidden_size, settings.word_size
        self.project = nn.Linear(vector_size, word)
        nn.init.normal_(self.project.weight, std=_WORD_SCALE)
        self.read_claim = nn.Linear(3 * (FEATURES + word), hidden)
        self.read_evidence = nn.Linear(3 * (FEATURES + word), hidden)
        # Attention starts from similarity, context and density alone.
        self.mix = nn.Parameter(torch.tensor([8.0, 1.5, 4.0]))
        self.query = nn.Linear(hidden, hidden)
        nn.init.zeros_(self.query.weight)
        self.compare = nn.Linear(2 * hidden + 2 * word + 1, hidden)
        self.combine = nn.Linear(3 * hidden, hidden)
        self.stance = nn.Sequential(
            nn.Linear(3 * hidden + FEATURES, hidden),
            nn.LayerNorm(hidden),  # without it, some runs never learn the rarest stance
            nn.GELU(),
            nn.Linear(hidden, len(STANCES)),
        )
        self.contrasts = ContrastLayers(hidden)
        self.second_opinion = SecondOpinion() if settings.second_opinion else None

    def forward(
        self, matches: Matches, contrasts: Contrasts, claim_words: Tensor, evidence_words: Tensor
    ) -> Tensor:
        """(pairs, stances): logits. The words are (pairs, slots, word_size), from `project`."""
        claim, evidence = matches.claim, matches.evidence
        own = _read(self.read_claim, claim, claim_words, self.contrasts.claim(contrasts.claim))
        other = _read(
            self.read_evidence,
            evidence,
            evidence_words,
            self.contrasts.evidence(contrasts.evidence),
        )
        attention = (
            self.mix[0] * matches.similarity
            + self.mix[1] * matches.context
            + (self.mix[2] * matches.density + evidence.present.log().mT)
            + (self.query(own) @ other.mT) / 4
        ).softmax(dim=2)
        found = (attention * matches.similarity).sum(2, keepdim=True).to(own.dtype)
        attention, present = attention.to(own.dtype), claim.present.to(own.dtype)
        aligned = attention @ evidence_words
        differences = [claim_words * aligned, (claim_words - aligned).abs()]
        parts = [own, attention @ other, *differences, found]
        compared = (
            _layer(self.compare, torch.cat(parts, 2), self.contrasts.compared(contrasts.claim))
            * present
        )
        compared = compared + _layer(self.combine, _with_neighbours(compared)) * present

        weights = claim.features[..., :1] + _FUNCTION_WORD_WEIGHT * claim.present
        weights = weights / weights.sum(1, keepdim=True)
        means = [(values * weights).sum(1) for values in (compared, claim.features)]
        maxima = [values.max(1).values for values in (compared, other)]
        pooled = self.stance[0](torch.cat([*means, *maxima], 1))
        logits: Tensor = self.stance[1:](pooled + self.contrasts.pair(contrasts.pair))
        return logits


def _read(layer: nn.Linear, side: MatchedText, words: Tensor, added: Tensor) -> Tensor:
    """(pairs, slots, hidden): each token with its matches and its neighbours. Padding is zero."""
    present = side.present.to(words.dtype)
    tokens = torch.cat([side.features.to(words.dtype), words], 2) * present
    return _layer(layer, _with_neighbours(tokens), added) * present


def _with_neighbours(values: Tensor) -> Tensor:
    padded = pad(values, (0, 0, 1, 1))
    return torch.cat([padded[:, :-2], values, padded[:, 2:]], 2)


def _layer(layer: nn.Linear, values: Tensor, added: Tensor | int = 0) -> Tensor:
    return (linear(values, layer.weight, layer.bias) + added).relu()
