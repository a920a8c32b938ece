"""Labelling raw pairs with a model of ours, or of anyone else."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import numpy.typing as npt
import polars as pl

from factmask.api import sources
from factmask.api.inputs import (
    Evidence,
    RawPair,
    check_free,
    checked_cores,
    environment_of,
    in_chunks,
    raw_pairs,
)
from factmask.datasets.labels import LABEL_SPACES, LabelSpace
from factmask.datasets.spellings import Meanings
from factmask.diagnosis.explanation import Explanation, explanations
from factmask.environment import Device
from factmask.errors import FactmaskError, InputError, suggest
from factmask.evaluation.calibration import best_temperature, tempered
from factmask.models.hub.classifier import Classifier
from factmask.models.ready.verifier import ReadyVerifier

if TYPE_CHECKING:
    from narwhals.typing import IntoDataFrameT


class _Answer(NamedTuple):
    label: str | None
    probabilities: dict[str, float]


class Prediction(_Answer):
    """A claim without a word has no `label`, and its `probabilities` are NaN."""

    set_aside: float = 0.0  # the probability of the stances that the label space lacks


class Model:
    """The word "ready", for the verifier that comes with factmask; a folder such as
    results/models/da/fever/oa_ner/seed1; "hf:NAME" for a Hugging Face classifier, on the Hub or in
    a folder; or a function from a list of (claim, evidence) to each pair's label or probabilities.

    `labels` is the label space: "fever", "fnc", "binary" or "supported". By default it is the
    model's own, and "fever" for a function. `mask`, `annotator` and `vectors` say where your copies
    are, if a folder was trained with files of your own. They must have the content that it records.
    `accept_edits` vouches that an edit to the code of its mask changes no tag. `model_labels`
    says what the labels of a classifier or a function mean, such as {"LABEL_0": "SUPPORTS"}.
    `temperature` calibrates its probabilities, in the place of any that a folder records.
    `cores` processes annotate a large input for a folder; None means all.
    """

    def __init__(
        self,
        folder: str | Path | sources.Function,
        *,
        labels: str | None = None,
        mask: str | Path | None = None,
        annotator: str | Path | None = None,
        vectors: str | Path | None = None,
        accept_edits: bool = False,
        model_labels: Mapping[Any, str] | None = None,
        temperature: float | None = None,
        device: Device = "cpu",
        cache_dir: str | Path | None = None,
        cores: int | None = 1,
    ) -> None:
        _space_named(labels or "fever")  # before anything slow
        if temperature is not None and not 0 < temperature < math.inf:
            raise FactmaskError(f"The temperature must be a number above 0, not {temperature}.")
        copies: dict[str, Any] = {"mask": mask, "annotator": annotator, "vectors": vectors}
        self._source: sources.Answerer
        kind = sources.kind_of(folder)
        for option, value in {"model_labels": model_labels, **copies}.items():
            kinds = ("folder",) if option in copies else ("hub", "function")
            if value and kind not in kinds:
                whom = (
                    "folders of factmask's"
                    if option in copies
                    else "Hugging Face models and functions"
                )
                raise FactmaskError(f"`{option}` is only for {whom}. Leave it out.")
        if callable(folder):
            self._source = sources.Called(folder, labels or "fever", model_labels or {})
        elif kind == "folder":
            folder, environment = Path(folder).expanduser(), environment_of(cache_dir, device)
            self._source = sources.Folder(
                folder, environment, accept_edits, checked_cores(cores), **copies
            )
        elif kind == "hub":
            self._source = Classifier(str(folder), model_labels or {}, device, download=True)
        else:
            self._source = ReadyVerifier(device, download=True)
        self.name, self.temperature = self._source.name, temperature or self._source.temperature
        self.label_space = labels or self._source.label_space
        self._space = LABEL_SPACES[self.label_space]
        self._again = partial(
            Model,
            folder,
            labels=labels,
            accept_edits=accept_edits,
            model_labels=model_labels,
            temperature=temperature,
            device=device,
            cache_dir=cache_dir,
            **copies,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the arguments, and digests so that its hash follows the weights."""
        return self._again, (), {"_content": self._source.content}

    @property
    def labels(self) -> tuple[str, ...]:
        return self._space.labels

    @cached_property
    def columns(self) -> list[str]:
        """What `predict_frame` adds: `prediction`, and a probability such as `p_supports`."""
        labels = [*self.labels, *["set aside"] * int(self._space.ruled_out.any())]
        return ["prediction", *(f"p_{label.lower().replace(' ', '_')}" for label in labels)]

    def cells(self, prediction: Prediction) -> Sequence[str | float | None]:
        """A prediction's values for `columns`."""
        values = (prediction.label, *prediction.probabilities.values(), prediction.set_aside)
        return (values if prediction.label else [None] * len(values))[: len(self.columns)]

    def predict(self, claim: str, evidence: Evidence) -> Prediction:
        return self.predict_pairs([(claim, evidence)])[0]

    def predict_pairs(self, pairs: Iterable[tuple[str, Evidence]]) -> list[Prediction]:
        """Much faster than one pair at a time."""
        return list(self.predictions(in_chunks(raw_pairs(pairs), lambda pair: pair)))

    def predictions(self, chunks: Iterable[Sequence[RawPair]]) -> Iterator[Prediction]:
        """One for each pair, from chunks of checked pairs."""
        waiting: deque[Sequence[RawPair]] = deque()  # `tee` would hold on to dozens of chunks

        def asked() -> Iterator[Sequence[RawPair]]:
            for chunk in chunks:
                waiting.append(chunk)
                yield chunk

        for answers in self._answers(asked()):
            yield from self._predict(waiting.popleft(), answers)

    def predict_frame(
        self, frame: "IntoDataFrameT", *, claim: str = "claim", evidence: str = "evidence"
    ) -> "IntoDataFrameT":
        """A frame of pandas, Polars or Arrow, with `columns` added."""
        from factmask.api import frames

        check_free(frames.columns_of(frame), self.columns, "frame")
        rows = list(map(self.cells, self.predict_pairs(frames.pairs_of(frame, claim, evidence))))
        added = {name: [row[n] for row in rows] for n, name in enumerate(self.columns)}
        return frames.with_columns(frame, {"prediction": added.pop("prediction")}, added)

    def probabilities(
        self, pairs: Iterable[tuple[str, Evidence]], labels: str | None = None
    ) -> npt.NDArray[np.float32]:
        """(pairs, labels), in the label space of that name, or else in the model's."""
        return self.read(self.answers(pairs), labels)

    def answers(self, pairs: Iterable[tuple[str, Evidence]]) -> sources.Answers:
        """A row for each pair, which `read` turns into probabilities in any label space."""
        chunks = in_chunks(raw_pairs(pairs), lambda pair: pair)
        return np.vstack(list(self._answers(chunks)) or [np.zeros((0, 0), np.float32)])

    def read(self, answers: sources.Answers, labels: str | None = None) -> npt.NDArray[np.float32]:
        return self._table(answers, _space_named(labels or self.label_space))[:, :-1]

    def best_temperature(self, pairs: Iterable[tuple[str, Evidence]], gold: Iterable[str]) -> float:
        """The `temperature` that calibrates it on these pairs, whose labels are `gold`."""
        pairs, meanings = list(pairs), Meanings({}, "by giving LABEL for 'VALUE'")
        labels = [meanings.of(label, "gold", f"index {n}") for n, label in enumerate(gold)]
        if not labels or len(labels) != len(pairs):
            problem = f"has {len(labels)} labels for {len(pairs)} pairs. Give one for each."
            raise InputError("gold", None, problem)
        for label in sorted(set(labels) - self._space.covering().keys()):
            problem = (
                f"{label} is not in the label space {self.label_space}. Choose other `labels`."
            )
            raise InputError("gold", None, problem)
        raw = self._space.probabilities(self._source.stances(self.answers(pairs), self._space))
        return best_temperature(raw, self._space.gold(pl.Series(labels)), np.ones(len(labels)))

    def explain(self, claim: str, evidence: Evidence) -> Explanation:
        """The evidence sentence and the words without which the verdict would lose most."""
        return self.explain_pairs([(claim, evidence)])[0]

    def explain_pairs(self, pairs: Iterable[tuple[str, Evidence]]) -> list[Explanation]:
        return explanations(self.probabilities, list(raw_pairs(pairs)))

    def _table(self, answers: sources.Answers, space: LabelSpace) -> npt.NDArray[np.float32]:
        """(pairs, labels + 1): the last is what the space sets aside."""
        if not len(answers):
            return np.zeros((0, len(space.labels) + 1), np.float32)
        stances = self._source.stances(answers, space)
        calibrated = tempered(space.probabilities(stances), self.temperature)
        return np.column_stack([calibrated, stances[:, space.ruled_out].sum(axis=1)])

    def _answers(self, chunks: Iterable[Sequence[RawPair]]) -> Iterator[sources.Answers]:
        if isinstance(self._source, sources.Folder):
            return self._source.each(chunks)
        return map(self._source.answers, chunks)

    def _predict(self, chunk: Sequence[RawPair], answers: sources.Answers) -> list[Prediction]:
        table = self._table(answers, self._space)
        shortest = table.astype(str).astype(float)  # 0.1, and not 0.10000000149011612
        predictions = []
        for (claim, _), row in zip(chunk, shortest.tolist(), strict=True):
            has_words = any(map(str.isalnum, claim))
            *values, rest = row if has_words else [math.nan] * len(row)
            label = self.labels[values.index(max(values))] if has_words else None
            predictions.append(Prediction(label, dict(zip(self.labels, values, strict=True))))
            predictions[-1].set_aside = rest
        return predictions


def _space_named(name: str) -> LabelSpace:
    if name not in LABEL_SPACES:
        raise FactmaskError(f"Unknown label space {name!r}. {suggest(name, LABEL_SPACES)}")
    return LABEL_SPACES[name]
