"""Finding out what a verifier's verdicts rest on."""

import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from heapq import nsmallest
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from factmask.api import frames, sources
from factmask.api.annotating import PairAnnotator
from factmask.api.inputs import RawPair, checked_cores, environment_of, in_chunks, raw_pairs
from factmask.api.model import Model
from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import Pair
from factmask.datasets.sampling import draw
from factmask.datasets.spellings import Meanings, space_of
from factmask.datasets.stances import SKIP
from factmask.datasets.stories import with_stories
from factmask.diagnosis.probe.names import renamings
from factmask.diagnosis.probe.replies import Replies, Texts, texts_of
from factmask.diagnosis.probe.results import Questions, results, space_for_scores
from factmask.diagnosis.probe.templates import template_pairs
from factmask.environment import Environment
from factmask.errors import FactmaskError, InputError, suggest
from factmask.files import write_json, write_text
from factmask.progress import say
from factmask.reporting.probe.findings import findings
from factmask.reporting.probe.page import as_page, as_text
from factmask.tables.cells import text_of

GivenRow = tuple[str, RawPair, Any]  # its place, its texts, and its label's cell or None
OUTPUTS = ("probe.json", "report.html")

_PAIRS_FOR_BASELINES = 5_000  # that they learn from, if a sample has fewer
_PAIRS_PER_CALL = 256


@dataclass(frozen=True, repr=False)
class Probe:
    """`results` is what probe.json holds. Printed, it gives the findings."""

    results: dict[str, Any]
    model_seconds: float

    def __repr__(self) -> str:
        return as_text(self.results)

    def write(self, folder: str | Path) -> None:
        """probe.json and report.html."""
        data, page = (Path(folder).expanduser() / name for name in OUTPUTS)
        write_json(data, self.results)
        write_text(page, as_page(self.results))


def probe(
    model: Model | str | Path | sources.Function,
    pairs: Any,
    *,
    claim: str = "claim",
    evidence: str = "evidence",
    label: str | None = "label",
    labels: Mapping[Any, str] | None = None,
    space: str | None = None,
    sample: int | None = None,
    annotator: str | Path = "spacy",
    cache_dir: str | Path | None = None,
) -> Probe:
    """Probe a `Model`, or anything that makes one, such as a function.

    `pairs` is a frame of pandas, Polars or Arrow, or tuples of a claim, its evidence and perhaps a
    label. `labels` says what the labels mean, and `space` in which label space to score. `sample`
    probes that many pairs, always the same ones. `annotator` finds the names to replace.
    """
    verifier = model if isinstance(model, Model) else Model(model, cache_dir=cache_dir)
    if isinstance(pairs, str | Path):
        raise FactmaskError("`pairs` is a path. Read it into a frame, or run `factmask probe`.")
    if hasattr(pairs, "columns"):
        names = [claim, evidence]
        if label and (label != "label" or label in frames.columns_of(pairs)):
            names.append(label)
        pairs = zip(*(frames.cells_of(pairs, name) for name in names), strict=True)
    meanings = Meanings(labels or {}, "with labels={'VALUE': LABEL}")
    chosen = Selection.of(_rows(pairs), meanings, "pairs", sample, space)
    return probe_pairs(verifier, chosen, str(annotator), environment_of(cache_dir, "cpu"))


@dataclass(frozen=True)
class Selection:
    """The pairs to probe, and further ones for the baselines to learn from."""

    source: str
    pairs: list[Pair]
    others: list[Pair]
    total: int
    labels: set[str]  # of all rows; empty without labels
    space: str | None  # as the user chose it

    @classmethod
    def of(
        cls,
        rows: Iterable[GivenRow],
        meanings: Meanings,
        source: str,
        sample: int | None,
        space: str | None,
    ) -> "Selection":
        if sample is not None and sample < 1:
            raise FactmaskError("The sample must have at least 1 pair.")
        if space and space not in LABEL_SPACES:
            raise FactmaskError(f"Unknown label space {space!r}. {suggest(space, LABEL_SPACES)}")
        counts: dict[str, int] = {}
        usable = _usable(rows, meanings, source, counts)
        if sample:
            most = max(sample, _PAIRS_FOR_BASELINES)
            drawn = nsmallest(most, enumerate(usable), key=lambda item: draw("probe", item[0]))
            usable = (pair for _, pair in drawn)
        if not (pairs := list(usable)):
            raise InputError(source, None, "has no pair to probe. Check its claims and labels.")
        # Stories are named by number, so that the draws do not depend on the file's format.
        numbered = with_stories([pair._replace(id=str(n)) for n, pair in enumerate(pairs)])
        pairs = [new._replace(id=old.id) for old, new in zip(pairs, numbered, strict=True)]
        labels, size = counts.keys() - {""}, sample or len(pairs)
        if space and not space_of(labels, [space]):
            problem = f"its labels {', '.join(sorted(labels))} do not fit {space}. Choose another."
            raise InputError(source, None, problem)
        return cls(source, pairs[:size], pairs[size:], sum(counts.values()), labels, space)


def probe_pairs(
    model: Model, chosen: Selection, annotator: str, environment: Environment, cores: int | None = 1
) -> Probe:
    annotate = PairAnnotator.named(annotator, ["renamed"], environment, checked_cores(cores))
    asker = _Asker(model)
    asker.ask("Asking about made-up pairs", template_pairs())  # a faulty model fails at once
    renamed = []
    with _progress("Finding names", len(chosen.pairs)) as bar:
        for chunk in in_chunks(chosen.pairs, _raw):
            texts = annotate(list(map(_raw, chunk)))
            renamed += [renamings(pair, *sides) for pair, sides in zip(chunk, texts, strict=True)]
            bar.update(len(chunk))
    questions = Questions.of(chosen.pairs, renamed)
    asker.ask("Asking about your pairs", questions.all_pairs())
    replies = Replies(asker.rows, np.vstack(asker.answers), model.read, model.label_space)
    space = (chosen.space or space_for_scores(chosen.labels, replies)) if chosen.labels else None
    found = results(questions, chosen.others, replies, space)
    found |= {"model": model.name, "file": chosen.source, "pairs_in_file": chosen.total}
    return Probe(found | {"findings": [finding.text for finding in findings(found)]}, asker.seconds)


class _Asker:
    """It sends no pair twice."""

    def __init__(self, model: Model) -> None:
        self._model, self.seconds = model, 0.0
        self.rows: dict[Texts, int] = {}
        self.answers: list[sources.Answers] = []

    def ask(self, task: str, pairs: Iterable[Pair]) -> None:
        """Those of like length batch well, and those with one evidence share its annotation."""
        new = set(map(texts_of, pairs)) - self.rows.keys()
        asked = sorted(new, key=lambda texts: (sum(map(len, texts[1])), texts[1], texts[0]))
        self.rows |= {texts: row for row, texts in enumerate(asked, len(self.rows))}
        started = time.perf_counter()
        with _progress(task, len(asked)) as bar:
            for start in range(0, len(asked), _PAIRS_PER_CALL):
                self.answers.append(self._model.answers(asked[start : start + _PAIRS_PER_CALL]))
                bar.update(len(self.answers[-1]))
        self.seconds += time.perf_counter() - started


def _rows(pairs: Iterable[Any]) -> Iterator[GivenRow]:
    for index, row in enumerate(pairs):
        place = f"index {index}"
        if not isinstance(row, tuple | list) or len(row) not in (2, 3):
            problem = f"expected (claim, evidence) and perhaps a label, not {repr(row)[:60]}."
            raise InputError("pairs", place, problem)
        try:
            (texts,) = raw_pairs([(row[0], row[1])])
        except InputError as error:
            raise FactmaskError(str(error).replace("index 0", place, 1)) from None
        yield place, texts, row[2] if len(row) == 3 else None


def _usable(
    rows: Iterable[GivenRow], meanings: Meanings, source: str, counts: dict[str, int]
) -> Iterator[Pair]:
    """Either all have a label, or none. `counts` is filled by label."""
    skipped, first_without = 0, None
    for place, (claim, evidence), cell in rows:
        label = text_of(cell, source, place).strip() and meanings.of(cell, source, place)
        if label == SKIP or not any(map(str.isalnum, claim)):
            skipped += 1
            continue
        counts[label] = counts.get(label, 0) + 1
        first_without = first_without or (None if label else place)
        if first_without and len(counts) > 1:
            problem = "has no label, though others do. Add it, or ignore all labels (--label none)."
            raise InputError(source, first_without, problem)
        yield Pair(place, "test", "", label, claim, evidence)
    if skipped:
        say(f"{source}: left out {skipped:,} rows with a blank claim, or a label to `{SKIP}`.")


def _raw(pair: Pair) -> RawPair:
    return pair.claim, list(pair.evidence)


def _progress(task: str, total: int) -> Any:
    pause = 0.1 if sys.stderr.isatty() else 20
    return tqdm(desc=task, total=total, unit=" pairs", mininterval=pause)
