"""Labelling raw pairs with a trained model."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from factmask.api import model_folder
from factmask.api.annotating import PairAnnotator
from factmask.api.inputs import (
    Evidence,
    RawPair,
    environment_of,
    in_chunks,
    pairs_of_frame,
    raw_pairs,
)
from factmask.api.masker import load_mask
from factmask.datasets.labels import LABEL_SPACES
from factmask.environment import Device
from factmask.errors import FactmaskError, InputError, suggest
from factmask.files import digest
from factmask.models.interface import Predictor, predictor_of
from factmask.sources.receipts import Receipt


class Prediction(NamedTuple):
    label: str
    probabilities: dict[str, float]


class Model:
    """A folder such as results/models/da/fever/oa_ner/seed1.

    `labels` is the label space: "fever", "fnc", "binary" or "supported". By default it is that of
    the training data. `mask`, `annotator` and `vectors` say where your copies are, if the model
    was trained with files of your own. They must have the content that the folder records.
    """

    def __init__(
        self,
        folder: str | Path,
        *,
        labels: str | None = None,
        mask: str | Path | None = None,
        annotator: str | Path | None = None,
        vectors: str | Path | None = None,
        device: Device = "cpu",
        cache_dir: str | Path | None = None,
    ) -> None:
        folder = Path(folder).expanduser()
        self._card, self._weights = model_folder.read_folder(folder)
        self._environment, self._vectors = environment_of(cache_dir, device), vectors
        about = self._card.trained_on
        if (space := labels or about["labels"]) not in LABEL_SPACES:
            raise FactmaskError(f"Unknown label space {space!r}. {suggest(space, LABEL_SPACES)}")
        self._space = LABEL_SPACES[space]
        name = model_folder.mask_of(folder, about["mask"]["name"], mask)
        self._mask = load_mask(name, about["mask"]["settings"])
        receipt = model_folder.relocated(Receipt(**about["annotator"]["model"]), annotator)
        self._annotate = PairAnnotator(
            about["annotator"]["backend"],
            partial(model_folder.check_present, receipt, "annotator"),
            about.get("supersenses"),
            self._environment,
        )
        copies: dict[str, Any] = {"mask": mask, "annotator": annotator, "vectors": vectors}
        self._again = partial(
            Model, folder, labels=labels, device=device, cache_dir=cache_dir, **copies
        )
        self._content = [
            digest(folder / name) for name in (model_folder.CARD, model_folder.WEIGHTS)
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the arguments, and digests so that its hash follows the weights."""
        return self._again, (), {"_content": self._content}

    @property
    def labels(self) -> tuple[str, ...]:
        return self._space.labels

    @property
    def columns(self) -> list[str]:
        """What `predict_frame` adds: `prediction`, and a probability such as `p_supports`."""
        return ["prediction", *(f"p_{label.lower().replace(' ', '_')}" for label in self.labels)]

    def predict(self, claim: str, evidence: Evidence) -> Prediction:
        return self.predict_pairs([(claim, evidence)])[0]

    def predict_pairs(self, pairs: Iterable[tuple[str, Evidence]]) -> list[Prediction]:
        """Much faster than one pair at a time."""
        chunks = in_chunks(raw_pairs(pairs), lambda pair: pair)
        return [prediction for chunk in chunks for prediction in self._predict(chunk)]

    def predict_frame(
        self, frame: pl.DataFrame, *, claim: str = "claim", evidence: str = "evidence"
    ) -> pl.DataFrame:
        """The frame with `columns` added."""
        self.check_free(frame.columns, "frame")
        predictions = self.predict_pairs(pairs_of_frame(frame, claim, evidence))
        rows = [(label, *probabilities.values()) for label, probabilities in predictions]
        schema = dict.fromkeys(self.columns, pl.Float64) | {"prediction": pl.String}
        return frame.hstack(pl.DataFrame(rows, schema, orient="row"))

    def check_free(self, columns: Iterable[str], source: object) -> None:
        """Refuse a table in which `columns` would replace something."""
        for column in set(columns).intersection(self.columns):
            raise InputError(source, None, f"already has a column {column!r}. Rename or remove it.")

    def _predict(self, chunk: Sequence[RawPair]) -> list[Prediction]:
        masked = [tuple(map(" ".join, self._mask(*texts))) for texts in self._annotate(chunk)]
        pairs = pl.DataFrame(masked, {"claim": pl.String, "evidence": pl.String}, orient="row")
        probabilities = self._space.probabilities(self._predictor.predict(pairs))
        shortest = probabilities.astype(str).astype(float)  # 0.1, and not 0.10000000149011612
        return [
            Prediction(self.labels[best], dict(zip(self.labels, row, strict=True)))
            for best, row in zip(probabilities.argmax(axis=1), shortest.tolist(), strict=True)
        ]

    @cached_property
    def _predictor(self) -> Predictor:
        card = self._card
        vectors = model_folder.open_vectors(card.vectors, self._vectors, self._environment)
        return predictor_of(card, self._weights, vectors, self._environment.device)
