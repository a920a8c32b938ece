"""Masking raw pairs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import ValidationError

from factmask.api.annotating import PairAnnotator
from factmask.api.inputs import (
    Evidence,
    RawPair,
    checked_cores,
    environment_of,
    in_chunks,
    raw_pairs,
)
from factmask.environment import Device
from factmask.errors import FactmaskError, explain
from factmask.masking import registry
from factmask.masking.shared.tags import display
from factmask.masking.tag_rules import reference

if TYPE_CHECKING:
    from narwhals.typing import IntoDataFrameT


class MaskedPair(NamedTuple):
    """Each text is its tokens joined by spaces. Evidence that was a list is one text."""

    claim: str
    evidence: str


class Masker:
    """Applies one mask: a name such as "oa_ner", or the path of a .py file.

    `annotator` is "spacy", "stanza", a spaCy pipeline's name, or a folder of models. It is
    fetched and loaded at the first pair. `settings` are the mask's. `cores` processes annotate a
    large input; None means all.
    """

    def __init__(
        self,
        mask: str | Path = "oa_ner",
        *,
        annotator: str | Path = "spacy",
        settings: Mapping[str, Any] | None = None,
        device: Device = "cpu",
        cache_dir: str | Path | None = None,
        cores: int | None = 1,
    ) -> None:
        name = registry.without_fingerprint(str(mask))
        self._mask = load_mask(name, settings)
        self._annotate = PairAnnotator.named(
            str(annotator), [name], environment_of(cache_dir, device), checked_cores(cores)
        )
        self._again = partial(
            Masker,
            reference(name),
            annotator=annotator,
            settings=settings,
            device=device,
            cache_dir=cache_dir,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the arguments alone, so it is quick to hash and to send to workers.

        `cores` is not among them, since each copy is one of several already.
        """
        return self._again, ()

    def mask(self, claim: str, evidence: Evidence) -> MaskedPair:
        return self.mask_pairs([(claim, evidence)])[0]

    def mask_pairs(self, pairs: Iterable[tuple[str, Evidence]]) -> list[MaskedPair]:
        """Much faster than one pair at a time."""
        masked = self.tokens(in_chunks(raw_pairs(pairs), lambda pair: pair))
        return [MaskedPair(display(claim), display(evidence)) for claim, evidence in masked]

    def mask_frame(
        self, frame: "IntoDataFrameT", *, claim: str = "claim", evidence: str = "evidence"
    ) -> "IntoDataFrameT":
        """A frame of pandas, Polars or Arrow, with these two columns masked."""
        from factmask.api import frames

        masked = self.mask_pairs(frames.pairs_of(frame, claim, evidence))
        sides = {claim: [p.claim for p in masked], evidence: [p.evidence for p in masked]}
        return frames.with_columns(frame, sides)

    def tokens(self, chunks: Iterable[Sequence[RawPair]]) -> Iterator[tuple[list[str], list[str]]]:
        """Each pair's masked tokens, from chunks of checked pairs. A tag starts with `TAG_MARK`."""
        return (self._mask(*texts) for chunk in self._annotate.each(chunks) for texts in chunk)


def load_mask(name: str, settings: Mapping[str, Any] | None) -> registry.Mask:
    try:
        return registry.load(name, settings)
    except ValidationError as error:
        raise FactmaskError(f"The settings of {name} are wrong: {explain(error)}") from None
