"""What a `Model` gets its answers from: a folder of ours, or a function. See also models/."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal, Protocol

import numpy as np
import numpy.typing as npt
import polars as pl
from threadpoolctl import threadpool_limits

from factmask.api import model_folder
from factmask.api.annotating import PairAnnotator
from factmask.api.inputs import RawPair
from factmask.api.masker import load_mask
from factmask.datasets.labels import LABEL_SPACES, LabelSpace
from factmask.datasets.spellings import Meanings
from factmask.datasets.stances import SKIP, STANCES_OF
from factmask.environment import Environment
from factmask.errors import InputError
from factmask.files import digest
from factmask.masking import registry
from factmask.masking.tag_rules import TIDYING
from factmask.masking.tokens.layers import masked_texts
from factmask.models.interface import Predictor, predictor_of
from factmask.models.needs import HUB_PREFIX, READY
from factmask.sources.receipts import Receipt

Function = Callable[[list[tuple[str, str]]], Iterable[Any]]
Answers = npt.NDArray[np.float32]

_ROUNDING = 0.02  # by which a function's probabilities may miss a sum of 1


class Answerer(Protocol):
    name: str
    label_space: str

    @property
    def content(self) -> object:
        """It changes with the weights."""

    @property
    def temperature(self) -> float | None: ...

    def answers(self, pairs: Sequence[RawPair]) -> Answers:
        """A row for each pair, in its own terms."""

    def stances(self, answers: Answers, space: LabelSpace) -> Answers:
        """(pairs, stances): probabilities, which are to be read in that space."""


def kind_of(model: str | Path | Function) -> Literal["function", "hub", "ready", "folder"]:
    """A model folder of the user's wins the name `ready`."""
    if callable(model):
        return "function"
    if str(model).startswith(HUB_PREFIX):
        return "hub"
    return "ready" if model == READY and not Path(READY, model_folder.CARD).exists() else "folder"


class Folder:
    def __init__(
        self,
        folder: Path,
        environment: Environment,
        accept_edits: bool,
        cores: int | None,
        mask: str | Path | None,
        annotator: str | Path | None,
        vectors: str | Path | None,
    ) -> None:
        self._card, self._weights = model_folder.read_folder(folder)
        self._environment, self._vectors = environment, vectors
        about = self._card.trained_on
        self.name, self.label_space = str(folder), about["labels"]
        self.temperature = self._card.temperature
        self.content = [digest(folder / name) for name in (model_folder.CARD, model_folder.WEIGHTS)]
        name = model_folder.mask_of(folder, about["mask"]["name"], mask, accept_edits)
        if not accept_edits:
            model_folder.check_tag_rules(folder, about, name)
        layers = self._card.method.typed_settings.layers if about.get("layered") else frozenset()
        loaded = load_mask(name, about["mask"]["settings"])
        self._mask = partial(masked_texts, loaded, layered=bool(layers))
        receipt = model_folder.relocated(Receipt(**about["annotator"]["model"]), annotator)
        self._annotate = PairAnnotator(
            about["annotator"]["backend"],
            partial(model_folder.check_present, receipt, "annotator"),
            about.get("supersenses"),
            self._environment,
            registry.layers(name) | layers,
            tidy=TIDYING in about,
            cores=cores,
        )

    def answers(self, pairs: Sequence[RawPair]) -> Answers:
        return next(self.each([pairs]))

    def each(self, chunks: Iterable[Sequence[RawPair]]) -> Iterator[Answers]:
        schema = {"claim": pl.String, "evidence": pl.String}
        for annotated in self._annotate.each(chunks):
            masked = [self._mask(*texts) for texts in annotated]
            predictor = self._predictor  # first, since only a loaded library can be limited
            with threadpool_limits(1) if self._annotate.fills_the_cores else nullcontext():
                answers = predictor.predict(pl.DataFrame(masked, schema, orient="row"))
            yield answers

    def stances(self, answers: Answers, space: LabelSpace) -> Answers:
        return answers

    @cached_property
    def _predictor(self) -> Predictor:
        card = self._card
        vectors = model_folder.open_vectors(card.vectors, self._vectors, self._environment)
        return predictor_of(card, self._weights, vectors, self._environment.device, light=True)


class Called:
    """Each answer is a label, probabilities by label, or probabilities in `label_space`'s order.

    With two labels, the probability of the first will do.
    """

    temperature = content = None

    def __init__(
        self, function: Function, label_space: str, model_labels: Mapping[Any, str]
    ) -> None:
        self._function, self.label_space = function, label_space
        self._meanings = Meanings(model_labels, "with model_labels={'VALUE': LABEL}")
        self._own = LABEL_SPACES[label_space].labels
        self._floats_are_labels = bool(model_labels)
        self.name = getattr(function, "__name__", type(function).__name__)

    def answers(self, pairs: Sequence[RawPair]) -> Answers:
        given = self._function([(claim, " ".join(parts)) for claim, parts in pairs])
        given = given.tolist() if hasattr(given, "tolist") else given
        is_listed = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
        answers = list(given) if is_listed else None
        if answers is None or len(answers) != len(pairs):
            what = repr(given)[:80] if answers is None else f"{len(answers)} answers"
            problem = f"returned {what} for {len(pairs)} pairs. Return a list with one for each."
            raise InputError(self.name, None, problem)
        places = (f"for {claim[:60]!r}" for claim, _ in pairs)
        return np.array(list(map(self._read, answers, places)), np.float32)

    def stances(self, answers: Answers, space: LabelSpace) -> Answers:
        return space.as_stances(list(STANCES_OF), answers)

    def _read(self, answer: Any, place: str) -> Answers:
        """The probability of each label that we know."""
        answer = answer.tolist() if hasattr(answer, "tolist") else answer
        labels: Sequence[str] = self._own
        if isinstance(answer, float) and not self._floats_are_labels:
            numbers = [answer, 1 - answer]
        elif isinstance(answer, list | tuple):
            numbers = list(answer)
        else:
            by_label = answer if isinstance(answer, Mapping) else {answer: 1}
            labels = [self._meanings.of(key, self.name, place) for key in by_label]
            numbers = list(by_label.values())
        with suppress(TypeError, ValueError):
            values = np.array(numbers, np.float32)
            fits = values.shape == (len(labels),) and SKIP not in labels
            if fits and abs(values.sum() - 1) <= _ROUNDING and values.min() >= 0:
                which = np.equal.outer(list(STANCES_OF), labels)
                return np.asarray(which @ values / values.sum(), np.float32)
        problem = (
            f"answered {repr(answer)[:80]}. Return a label, or probabilities that sum to 1: by "
            f"label, or in the order {', '.join(self._own)}. `labels` chooses another label space."
        )
        raise InputError(self.name, place, problem)
