"""A pair as inputs that fit a classifier. Long evidence is read whole, in overlapping windows."""

from typing import Any

from factmask.progress import say

Window = dict[str, list[int]]

_USUAL_LENGTH = 512  # for a model that states none
_OVERLAP = 0.25


class Windows:
    def __init__(self, name: str, tokenizer: Any, config: Any) -> None:
        self._name, self._tokenizer = name, tokenizer
        positions = getattr(config, "max_position_embeddings", None) or _USUAL_LENGTH
        stated = tokenizer.model_max_length
        self._length = int(stated if stated <= positions else positions - 2)  # some count from 2
        self._room = self._length - tokenizer.num_special_tokens_to_add(pair=True)
        self._said: set[str] = set()

    def of(self, claim: str, evidence: str) -> list[Window]:
        inputs = self._tokenizer([evidence], [claim], verbose=False)
        keys = list(inputs)
        if len(inputs["input_ids"][0]) > self._length:
            self._say(f"it reads {self._length} tokens, so longer pairs are read in windows.")
            claim, used = self._fitted(claim)
            inputs = self._tokenizer(
                [evidence],
                [claim],
                truncation="only_first",
                max_length=self._length,
                stride=int(_OVERLAP * (self._room - used)),
                return_overflowing_tokens=True,
            )
        return [{key: inputs[key][n] for key in keys} for n in range(len(inputs["input_ids"]))]

    def _fitted(self, claim: str) -> tuple[str, int]:
        """As much of it as leaves a quarter of a window to the evidence, and its tokens."""
        most = 3 * self._room // 4
        while (used := len(self._tokenizer.tokenize(claim, verbose=False))) > most:
            self._say(f"claims are cut after {most} tokens. Split long ones into several.")
            claim = claim[: len(claim) * most // used]
        return claim, used

    def _say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            say(f"{self._name}: {message}")
