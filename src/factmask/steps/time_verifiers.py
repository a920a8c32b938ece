"""Each verifier's CPU time from raw text, on the same pairs in one run. Loading is left out."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from factmask.api.model import Model
from factmask.datasets.pairs import Pair
from factmask.environment import Environment
from factmask.evaluation.questions import TEMPLATES, read_questions
from factmask.files import write_json
from factmask.hardware import training_dtype
from factmask.models.hub import loading
from factmask.models.needs import HUB_PREFIX
from factmask.sources.encoders import folder_of

Ask = Callable[[Sequence[tuple[str, Sequence[str]]]], Any]

_LONGEST_INPUT = 512
_BFLOAT16_EVERY = 5  # pairs; a processor without units for it takes many times as long


def run(
    questions: Path,
    needs: list[Path],
    times: Path,
    models: dict[str, str],
    reference: str,
    pairs: int,
    environment: Environment,
) -> None:
    """The reference is also run as its card says: one pair at a time, in two precisions."""
    by_domain: dict[str, list[Pair]] = {}
    for pair, is_renamed in read_questions(questions):
        if not is_renamed and pair.split != TEMPLATES:
            by_domain.setdefault(pair.split, []).append(pair)
    sample = {k: [(p.claim, p.evidence) for p in own[:pairs]] for k, own in by_domain.items()}
    seconds = {}
    for name, model in models.items():
        ask = _warm(Model(model, cache_dir=environment.cache_dir).answers)
        seconds[name] = {domain: _timed(ask, own)[0] for domain, own in sample.items()}
    few = [pair for own in sample.values() for pair in own[::_BFLOAT16_EVERY]]
    ask = _warm(_as_its_card_says(models[reference], torch.float32))
    alone = {domain: _timed(ask, own)[0] for domain, own in sample.items()}
    exact_time, exact = _timed(ask, few)
    rough_time, rough = _timed(_warm(_as_its_card_says(models[reference], torch.bfloat16)), few)
    bfloat16 = {
        "pairs": len(few),
        "speed": exact_time / rough_time,
        "same_verdicts": int((exact.argmax(1) == rough.argmax(1)).sum()),
        "is_native": training_dtype("auto", torch.device("cpu")) == torch.bfloat16,
    }
    counts = {domain: len(own) for domain, own in sample.items()}
    found = {"pairs": counts, "seconds": seconds, "by_its_card": alone, "bfloat16": bfloat16}
    write_json(times, {"format_version": 1, **found})


def _as_its_card_says(model: str, dtype: torch.dtype) -> Ask:
    folder = folder_of(model.removeprefix(HUB_PREFIX))
    tokenizer = loading.tokenizer_of(model, folder)
    network = loading.network_of(model, folder, "cpu").to(dtype)

    @torch.inference_mode()
    def logits(claim: str, evidence: Sequence[str]) -> Any:
        options = {"truncation": True, "max_length": _LONGEST_INPUT, "return_tensors": "pt"}
        return network(tokenizer(" ".join(evidence), claim, **options).input_ids).logits.float()

    return lambda pairs: np.vstack([logits(*pair) for pair in pairs])


def _warm(ask: Ask) -> Ask:
    ask([("Ann Lee lives in Oslo.", ["She moved there in May. " * 40])])
    return ask


def _timed(ask: Ask, pairs: Sequence[tuple[str, Sequence[str]]]) -> tuple[float, Any]:
    started = time.process_time()
    answers = ask(pairs)
    return time.process_time() - started, answers
