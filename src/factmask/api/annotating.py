"""Raw pairs to annotated ones, as the workflow annotates them."""

from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property, partial
from typing import Any

from factmask.annotation.settings import AnnotatorSettings
from factmask.annotation.supersenses import Tagger, open_tagger
from factmask.annotation.text import Text, join
from factmask.annotation.tidying.pairs import tidy_claim, tidy_evidence
from factmask.annotation.workers import Workers
from factmask.api.inputs import RawPair
from factmask.environment import Environment
from factmask.masking import registry
from factmask.sources.receipts import Receipt

_REMEMBERED_TEXTS = 10_000
_REMEMBERED_CHARACTERS = 4_000_000


class PairAnnotator:
    """Loads its models at the first pair. It remembers recent texts, since articles recur."""

    def __init__(
        self,
        backend: str,
        receipt: Callable[[], Receipt],
        supersenses: Mapping[str, Any] | None,
        environment: Environment,
        layers: frozenset[str],
        tidy: bool = True,
        cores: int | None = 1,
    ) -> None:
        """`supersenses` is what a model records of its tagger, {} for the default, or None."""
        self._backend, self._receipt, self._tidy = backend, receipt, tidy
        self._supersenses, self._environment = supersenses, environment
        self._layers, self._cores = layers, cores
        self._recent: OrderedDict[str, Text] = OrderedDict()
        self._characters = 0

    @classmethod
    def named(
        cls, name: str, masks: Collection[str], environment: Environment, cores: int | None = 1
    ) -> "PairAnnotator":
        """It makes what any of the masks reads."""
        chosen = AnnotatorSettings.named(name)
        tagger: dict[str, Any] | None = {} if any(map(registry.uses_supersenses, masks)) else None
        layers = frozenset().union(*map(registry.layers, masks))
        receipt = partial(Receipt.issue, chosen.source, environment)
        return cls(chosen.backend, receipt, tagger, environment, layers, cores=cores)

    @property
    def fills_the_cores(self) -> bool:
        """Then a second thread of the caller's would wait for a core, and the first would spin."""
        return self._workers.are_started

    def each(self, chunks: Iterable[Sequence[RawPair]]) -> Iterator[list[tuple[Text, Text]]]:
        """Once there are workers, they annotate the next chunk while the caller has this one."""
        chunks = iter(chunks)
        for first in chunks:
            done = self(first)
            if self.fills_the_cores:
                with ThreadPoolExecutor(1) as thread:
                    for chunk in chunks:
                        coming = thread.submit(self, chunk)
                        yield done
                        done = coming.result()
            yield done

    def __call__(self, pairs: Sequence[RawPair]) -> list[tuple[Text, Text]]:
        known = self._recent
        if self._tidy:
            tidy = cache(tidy_evidence)
            sides = [(claim, list(map(tidy, parts))) for claim, parts in pairs]
            pairs = [(tidy_claim(claim, parts), parts) for claim, parts in sides]
        texts = dict.fromkeys(text for claim, evidence in pairs for text in (claim, *evidence))
        if new := [text for text in texts if text not in known]:
            annotated = self._workers.annotate(new)
            if self._supersenses is not None:
                annotated = self._tagger.tag(annotated)
            known.update(zip(new, annotated, strict=True))
            self._characters += sum(map(len, new))
        done = [(known[claim], join([known[part] for part in parts])) for claim, parts in pairs]
        for text in texts:
            known.move_to_end(text)
        while len(known) > _REMEMBERED_TEXTS or self._characters > _REMEMBERED_CHARACTERS:
            self._characters -= len(known.popitem(last=False)[0])
        return done

    @cached_property
    def _workers(self) -> Workers:
        model = self._receipt().locate(self._environment)
        return Workers(self._backend, model, self._environment.device, self._layers, self._cores)

    @cached_property
    def _tagger(self) -> Tagger:
        return open_tagger(self._supersenses, self._environment)
