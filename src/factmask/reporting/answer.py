"""Whether masking helped, and what to use: in sentences that the scores decide."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

import polars as pl

from factmask.evaluation.design import REFERENCE, Design
from factmask.evaluation.doubts import joined
from factmask.evaluation.results import Results
from factmask.evaluation.settings import PAPER_METHOD
from factmask.reporting.grid import Cell, Grid, Line
from factmask.reporting.names import counted, listed, meaning, number, p_text, title

_NOTABLE_OVERLAP = 0.01  # of a set's test pairs


class Answer(NamedTuple):
    headline: str
    paragraphs: list[str]


def answer(results: Results, overlap: pl.DataFrame) -> Answer:
    """It rests on the columns in which training and test differ in domain, if there are any."""
    design, whole = results.design, Grid.compared(results)
    away = [n for n, c in enumerate(whole.columns) if c.train != design.homes[c.target]]
    grid, where = (whole.only(away), "on a new domain") if away else (whole, "in domain")
    # A baseline wins a tie, and after it the unmasked model.
    ranked = sorted(
        grid.lines,
        key=lambda line: (-round(mean_of(line), 6), line.variant[0] not in design.baselines),
    )
    plain = next(line for line in ranked if line.variant == REFERENCE)
    masks = [line for line in ranked if line.variant[0] == PAPER_METHOD and line is not plain]
    level, metrics = f"{100 * design.confidence:g}%", {title(c.metric) for c in grid.columns}
    how = f"a mean of {len(grid.columns)} tests, " * (len(grid.columns) > 1)
    how += f"by {listed(sorted(metrics))}"
    about_masks = [f"The unmasked model scores {mean_of(plain):.1f}% {where} ({how})."]
    told = list(
        dict.fromkeys(line.name for line in [*masks[:1], *list(filter(_is_proven, masks))[:1]])
    )
    for line in (line for line in masks if line.name in told):
        what = "highest mask" if line is masks[0] else "highest mask with a proven gain"
        about_masks += [
            f"The {what}, {line.title}, scores {mean_of(line):.1f}%.",
            _certainty(line, grid, level),
        ]
    paragraphs = [
        " ".join(_advice(ranked, design, grid, level, where, told)),
        " ".join(about_masks),
        " ".join(_shared_text(overlap)),
    ]
    return Answer(_headline(masks, where), list(filter(None, paragraphs)))


def mean_of(line: Line) -> float:
    return fmean(cell.mean for cell in line.cells)


def _gain(line: Line) -> float:
    return fmean(cell.change for cell in line.cells)


def _verdicts(line: Line) -> Counter[str]:
    return Counter(cell.verdict for cell in line.cells)


def _is_proven(line: Line) -> bool:
    return _gain(line) > 0 and "better" in _verdicts(line) and "worse" not in _verdicts(line)


def _headline(masks: list[Line], where: str) -> str:
    verdicts = sum(map(_verdicts, masks), Counter[str]())
    if not masks:
        return "No mask was compared with the unmasked model"
    if proven := next(filter(_is_proven, masks), None):
        return f"Masking helped {where}: {proven.title} gains {_gain(proven):.1f} points"
    if "better" in verdicts:
        return f"Masking helped in some tests {where}, but not in all"
    if harmful := sum("worse" in _verdicts(line) for line in masks):
        return f"Masking did not help {where}, and {counted(harmful, 'mask')} did harm"
    if "unclear" in verdicts:
        return f"Masking made no clear difference {where}"
    return f"This run cannot say whether masking helps {where}"


def _advice(
    ranked: list[Line], design: Design, grid: Grid, level: str, where: str, told: list[str]
) -> Iterator[str]:
    """How sure the lines in `told` are is said elsewhere."""
    baselines = design.baselines
    best = next(line for line in ranked if line.variant[0] not in baselines)
    score, is_pretrained = f"{mean_of(best):.1f}%", best.variant[0] in design.pretrained
    if best is not ranked[0]:
        yield (
            f"Rely on none of these verifiers {where}. The highest mean, "
            f"{mean_of(ranked[0]):.1f}%, is that of {_introduced(ranked[0])}; "
            f"the best verifier, {best.title}, has {score}. Against the unmasked model, the "
            f"baseline fares as follows. {_certainty(ranked[0], grid, level)}"
        )
        return
    if best.variant == REFERENCE:
        yield f"Keep the unmasked model: nothing has a higher mean {where} than its {score}."
    else:
        second = ranked[1]
        lead = f", and {mean_of(best) - mean_of(second):.1f} above the next best, {second.title}"
        yield f"{'Use' if _is_proven(best) else 'Try'} {_introduced(best)}."
        yield (
            f"It has the highest mean {where}, {score}: {_gain(best):.1f} points above the "
            f"unmasked model{lead * (second.variant != REFERENCE)}."
        )
        if not _is_proven(best):
            yield "That gain is not established."
        if best.name not in told:
            yield _certainty(best, grid, level, is_pretrained)
    if doubt := joined(cell.doubt for cell in best.cells):
        yield f"Some of its scores are doubtful: {doubt}."
    if is_pretrained:
        yield "It was trained elsewhere: check that its training data leave out these test sets."
    else:
        yield "Its models are under results/, in models/{}/*/{}.".format(*best.variant)
    proven = (line for line in ranked if _is_proven(line) and line.variant[0] not in baselines)
    if (safer := next(proven, best)) is not best:
        yield f"The safer choice is {safer.title}, whose gain of {_gain(safer):.1f} is significant."


def _introduced(line: Line) -> str:
    return ", ".join(filter(None, [line.title, meaning(line.name)]))


def _certainty(line: Line, grid: Grid, level: str, is_pretrained: bool = False) -> str:
    if len(line.cells) > 2:
        found = _verdicts(line)
        words = {"better": "significantly better", "worse": "significantly worse"}
        words |= {"unclear": "not clearly different", "no verdict": "without a verdict"}
        parts = [f"{text} in {found[verdict]}" for verdict, text in words.items() if found[verdict]]
        return f"Of its {len(line.cells)} tests against the unmasked model, it is {listed(parts)}."
    opening = "Against the unmasked model trained" if is_pretrained else "Trained"
    return " ".join(
        f"{opening} on {title(train)} and tested on {title(target)}, {_test(cell, level)}."
        for (train, target, _), cell in zip(grid.columns, line.cells, strict=True)
    )


def _test(cell: Cell, level: str) -> str:
    change = f"it {'gains' if cell.change >= 0 else 'loses'} {abs(cell.change):.1f}"
    if not cell.test or cell.test["p"] is None:
        doubt = cell.test and cell.test["doubt"]
        whose = "its" if cell.doubt else "the unmasked model's"
        cause = str(cell.doubt or doubt).partition(";")[0]
        reason = f"{whose} score is doubtful ({cause})" if doubt else "too few seeds or stories"
        return f"{change}, with no verdict: {reason}" if cell.test else f"{change}, untested"
    low, high = (number(cell.test[key], "+.1f") for key in ("low", "high"))
    p = p_text(cell.test["p_holm"])
    return (
        f"{change} ({level} interval {low} to {high}), which "
        f"{'could be chance' if cell.verdict == 'unclear' else 'is significant'} "
        f"given the number of tests (p {p if p.startswith('<') else f'= {p}'})"
    )


def _shared_text(overlap: pl.DataFrame) -> Iterator[str]:
    shares = [(row["either"] / row["pairs"], row) for row in overlap.to_dicts()]
    notable = sorted((s for s in shares if s[0] >= _NOTABLE_OVERLAP), key=lambda s: -s[0])
    if notable:
        yield "The domains share text, so these are no pure tests of transfer."
    for share, row in notable[:2]:
        yield (
            f"Of the {row['pairs']:,} test pairs of {title(row['eval'])}, {row['either']:,} "
            f"({share:.0%}) have a claim or evidence that is in the training pairs of "
            f"{title(row['train'])}."
        )
    if len(notable) > 2:
        yield f"overlap.csv has {counted(len(notable) - 2, 'more such case')}."
