"""Annotation of many texts on several cores."""

import gc
import re
import sys
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from importlib import import_module
from itertools import chain
from pathlib import Path

from threadpoolctl import ThreadpoolController

from factmask.annotation.annotator import Annotator, annotate, load_annotator
from factmask.annotation.text import Text

_CHARACTERS_BEFORE_WORKERS = 150_000  # take about as long as a worker takes to start
_CHARACTERS_PER_WORKER = 15_000
_MOST_WORKERS = 16  # each holds a copy of the pipeline

_Recipe = tuple[str, Path, str, frozenset[str]]


class Workers:
    """Only spaCy needs them: it computes on one thread, where Stanza uses all of torch's."""

    # A command sets it if the process loads no other pipeline, which might need spaCy's torch.
    is_only_pipeline = False

    def __init__(
        self, backend: str, model: Path, device: str, layers: frozenset[str], cores: int | None
    ) -> None:
        """`cores` None means all."""
        self._recipe, self._is_spacy = (backend, model, device, layers), backend == "spacy"
        self._cores = cores if self._is_spacy and layers else 1
        self._characters, self.are_started = 0, False

    def annotate(self, texts: Sequence[str]) -> list[Text]:
        """The texts are distinct."""
        characters = sum(map(len, texts))
        self._characters += characters
        parts = min(len(texts), characters // _CHARACTERS_PER_WORKER)
        is_worth_it = parts > 1 and self._characters >= _CHARACTERS_BEFORE_WORKERS
        self.are_started |= is_worth_it and self._count > 1
        if not self.are_started:
            annotator = self._own
            # A second thread of the matrix library would only spin.
            with self._libraries.limit(limits=1 if self._is_spacy else None, user_api="blas"):
                return annotate(annotator, texts)
        from joblib import Parallel, delayed, parallel_config  # slow to import

        ordered, parts = sorted(texts, key=len, reverse=True), min(parts or 1, self._count)
        shares = [ordered[first::parts] for first in range(parts)]
        with parallel_config("loky", inner_max_num_threads=1):
            done = Parallel(self._count)(map(partial(delayed(_work), self._recipe), shares))
        found = dict(zip(chain(*shares), chain(*done), strict=True))
        return [found[text] for text in texts]

    @cached_property
    def _count(self) -> int:
        from joblib import cpu_count  # it respects a container's and a scheduler's limits

        return int(min(self._cores or cpu_count(), _MOST_WORKERS))

    @cached_property
    def _own(self) -> Annotator:
        load = _load_sparing_torch if self.is_only_pipeline else load_annotator
        return load(*self._recipe)

    @cached_property
    def _libraries(self) -> ThreadpoolController:
        return ThreadpoolController()


def _work(recipe: _Recipe, texts: list[str]) -> list[Text]:
    return annotate(_loaded(recipe), texts)


@lru_cache(maxsize=2)  # `probe` has one pipeline for the model and one for names
def _loaded(recipe: _Recipe) -> Annotator:
    gc.set_threshold(200_000)  # annotation makes many small objects, and few cycles
    return _load_sparing_torch(*recipe)


def _load_sparing_torch(
    backend: str, model: Path, device: str, layers: frozenset[str]
) -> Annotator:
    config = model / "config.cfg"
    if config.exists() and not re.search(rb"(?i)torch|transformer", config.read_bytes()):
        _import_spacy_without_torch()
    return load_annotator(backend, model, device, layers)


def _import_spacy_without_torch() -> None:
    """It would take most of the start, and spaCy imports it wherever it is installed."""
    if "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        import_module("spacy")
        del sys.modules["torch"]
