"""Labelling raw pairs with a trained model."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from narwhals.typing import IntoDataFrameT

from factmask.api import frames, model_folder
from factmask.api.annotating import PairAnnotator
from factmask.api.inputs import (
    Evidence,
    RawPair,
    environment_of,
    in_chunks,
    raw_pairs,
)
from factmask.api.masker import load_mask
from factmask.datasets.labels import LABEL_SPACES
from factmask.environment import Device
from factmask.errors import FactmaskError, InputError, suggest
from factmask.files import digest
from factmask.masking import registry
from factmask.masking.tag_rules import TIDYING
from factmask.masking.tokens.layers import masked_texts
from factmask.models.interface import Predictor, predictor_of
from factmask.sources.receipts import Receipt


class _Answer(NamedTuple):
    label: str | None
    probabilities: dict[str, float]


class Prediction(_Answer):
    """A claim without a word has no `label`, and its `probabilities` are NaN."""

    set_aside: float = 0.0  # the probability of the stances that the label space lacks


class Model:
    """A folder such as results/models/da/fever/oa_ner/seed1.

    `labels` is the label space: "fever", "fnc", "binary" or "supported". By default it is that of
    the training data. `mask`, `annotator` and `vectors` say where your copies are, if the model
    was trained with files of your own. They must have the content that the folder records.
    `accept_edits` vouches that an edit to the code of its mask changes no tag.
    """

    def __init__(
        self,
        folder: str | Path,
        *,
        labels: str | None = None,
        mask: str | Path | None = None,
        annotator: str | Path | None = None,
        vectors: str | Path | None = None,
        accept_edits: bool = False,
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
        )
        copies: dict[str, Any] = {"mask": mask, "annotator": annotator, "vectors": vectors}
        self._again = partial(
            Model,
            folder,
            labels=labels,
            accept_edits=accept_edits,
            device=device,
            cache_dir=cache_dir,
            **copies,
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
        chunks = in_chunks(raw_pairs(pairs), lambda pair: pair)
        return [prediction for chunk in chunks for prediction in self._predict(chunk)]

    def predict_frame(
        self, frame: IntoDataFrameT, *, claim: str = "claim", evidence: str = "evidence"
    ) -> IntoDataFrameT:
        """A frame of pandas, Polars or Arrow, with `columns` added."""
        self.check_free(frames.columns_of(frame), "frame")
        rows = list(map(self.cells, self.predict_pairs(frames.pairs_of(frame, claim, evidence))))
        added = {name: [row[n] for row in rows] for n, name in enumerate(self.columns)}
        return frames.with_columns(frame, {"prediction": added.pop("prediction")}, added)

    def check_free(self, columns: Iterable[str], source: object) -> None:
        """Refuse a table in which `columns` would replace something."""
        for column in set(columns).intersection(self.columns):
            raise InputError(source, None, f"already has a column {column!r}. Rename or remove it.")

    def _predict(self, chunk: Sequence[RawPair]) -> list[Prediction]:
        masked = [self._mask(*texts) for texts in self._annotate(chunk)]
        pairs = pl.DataFrame(masked, {"claim": pl.String, "evidence": pl.String}, orient="row")
        stances = self._predictor.predict(pairs)
        set_aside = stances[:, self._space.ruled_out].sum(axis=1)
        table = np.column_stack([self._space.probabilities(stances), set_aside])
        shortest = table.astype(str).astype(float)  # 0.1, and not 0.10000000149011612
        predictions = []
        for (claim, _), row in zip(chunk, shortest.tolist(), strict=True):
            has_words = any(map(str.isalnum, claim))
            *values, rest = row if has_words else [math.nan] * len(row)
            label = self.labels[values.index(max(values))] if has_words else None
            predictions.append(Prediction(label, dict(zip(self.labels, values, strict=True))))
            predictions[-1].set_aside = rest
        return predictions

    @cached_property
    def _predictor(self) -> Predictor:
        card = self._card
        vectors = model_folder.open_vectors(card.vectors, self._vectors, self._environment)
        return predictor_of(card, self._weights, vectors, self._environment.device)
