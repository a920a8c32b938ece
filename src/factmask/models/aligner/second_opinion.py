"""A small network that sees only a few of a pair's contrasts, and none of its words.

It learns apart from the large one. Having less to go by, it errs less on an unfamiliar domain.
"""

from torch import Tensor, nn

from factmask.datasets.labels import STANCES
from factmask.models.aligner.contrasts import GIST

SHARE = 0.1  # of the training pairs, which it learns from in the large network's place
PACE = 4.0  # times the large network's learning rate
_HIDDEN = 32


class SecondOpinion(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Linear(len(GIST), _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, len(STANCES))
        )

    def forward(self, gist: Tensor) -> Tensor:
        logits: Tensor = self.layers(gist)
        return logits
