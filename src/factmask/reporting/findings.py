"""A plain sentence for each finding, computed from the numbers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import polars as pl

from factmask.evaluation.doubts import joined
from factmask.evaluation.settings import PAPER_METHOD, PLAIN
from factmask.reporting import paper
from factmask.reporting.footnotes import DOUBT_MARK
from factmask.reporting.names import title
from factmask.reporting.overview import Overview, Row
from factmask.reporting.table3 import COLUMNS


class Finding(NamedTuple):
    question: str
    published: str  # what the paper says
    sentences: list[str]


def findings(
    overview: Overview,
    attention: Mapping[str, Any],
    audit: pl.DataFrame,
    audited: Mapping[str, Any],
) -> list[Finding]:
    """`attention` is `error_analysis.analyse`'s summary, and `audited` the audit's settings."""
    found = [
        Finding(
            "Does a lexicalized model transfer poorly?",
            "Yes.",
            list(_domain_gaps(overview)),
        ),
        Finding(
            "Does masking help in the other domain?",
            "Yes, with overlap-aware masks. Deletion does harm.",
            list(_mask_effects(overview, in_domain=False)),
        ),
        Finding(
            "What does masking cost in the same domain?",
            "A few points.",
            list(_mask_effects(overview, in_domain=True)),
        ),
        Finding(
            "How do baselines and other methods compare?", "Not tested.", list(_methods(overview))
        ),
        Finding(
            "Is FEVER harder with more realistic evidence?",
            "Not tested.",
            list(_harder_sets(overview)),
        ),
        Finding(
            "Does the wrong model attend to nouns and names?",
            f"Yes, and {paper.ENTITY_SHARE_OF_NOUNS:.2f}% of those nouns are entities.",
            list(_attention(attention)),
        ),
        Finding(
            "Do claims give their label away?",
            "31 of 34 claims with “American Author” had one label.",
            list(_give_aways(audit, audited["phrases"], audited["top"])),
        ),
    ]
    return [finding for finding in found if finding.sentences]


def p_text(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _domain_gaps(overview: Overview) -> Iterator[str]:
    plain = overview.intervals.filter("official", method=PAPER_METHOD, mask=PLAIN)
    for test in overview.tests.filter(family="domains").to_dicts():
        away, home = (
            plain.filter(train=test[key], eval=test["eval"])["mean"].item()
            for key in ("train", "reference_train")
        )
        verdict = {
            "worse": "The loss is significant.",
            "better": "The gain is significant.",
            "unclear": "The difference is not significant.",
            "no verdict": _no_verdict(overview.seeds, test["doubt"]),
        }[test["verdict"]]
        yield (
            f"On {title(test['eval'])}, the model trained on {title(test['train'])} scores "
            f"{away:.1f}, against {home:.1f} for the one trained on "
            f"{title(test['reference_train'])}. {verdict}"
        )


def _mask_effects(overview: Overview, in_domain: bool) -> Iterator[str]:
    rows = [row for row in overview.mask_rows() if row.name != PLAIN]
    (plain,) = (row for row in overview.mask_rows() if row.name == PLAIN)
    for column, (train, target) in enumerate(COLUMNS.values()):
        if rows and (train == target) == in_domain:
            verdicts = _verdicts(rows, plain, column, overview.seeds)
            yield f"{overview.headers()[column][0]}: {verdicts}"


def _methods(overview: Overview) -> Iterator[str]:
    masks, methods = overview.mask_rows(), overview.method_rows()
    for column, (domains, _) in enumerate(overview.headers() if methods else []):
        sound = [row for row in methods if not row.cells[column].doubt]
        if not sound:
            continue
        best = max(sound, key=lambda row: row.cells[column].mean)
        score = best.cells[column].mean
        above = [row for row in masks if round(row.cells[column].mean, 1) > round(score, 1)]
        if len(above) in (0, len(masks)):
            higher = f"{'Every' if above else 'No'} row of Table 3 has"
        else:
            names = _listed([title(row.name) for row in above])
            higher = f"In Table 3, {names} {'has' if len(above) == 1 else 'have'}"
        yield f"{domains}: the best is {title(best.name)}, at {score:.1f}. {higher} a higher mean."


def _harder_sets(overview: Overview) -> Iterator[str]:
    plain = overview.intervals.filter("official", method=PAPER_METHOD, mask=PLAIN, train="fever")
    means = dict(plain.select("eval", "mean").rows())
    for target in ("fever_nearest", "fever_retrieved"):
        if target in means:
            yield (
                f"The lexicalized FEVER model scores {means[target]:.1f} on {title(target)}, "
                f"against {means['fever']:.1f} in Table 3."
            )


def _verdicts(rows: Sequence[Row], plain: Row, column: int, seeds: int) -> str:
    by_verdict: dict[str | None, list[str]] = {}
    for row in sorted(rows, key=lambda row: -row.cells[column].change):
        cell = row.cells[column]
        named = f"{title(row.name)} ({cell.change:+.1f})".replace("(-", "(−")
        named += DOUBT_MARK * bool(cell.doubt)
        by_verdict.setdefault(cell.verdict, []).append(named)
    doubt = joined(row.cells[column].doubt for row in (*rows, plain))
    wordings = {
        "better": "{} {be} significantly better than Lexicalized.",
        "worse": "{} {be} significantly worse than Lexicalized.",
        "unclear": "{} cannot be told apart from Lexicalized.",
        "no verdict": f"{{}} against Lexicalized. {_no_verdict(seeds, doubt)}",
    }
    return " ".join(
        wording.format(_listed(names), be="is" if len(names) == 1 else "are")
        for verdict, wording in wordings.items()
        if (names := by_verdict.get(verdict))
    )


def _no_verdict(seeds: int, doubt: str | None) -> str:
    if doubt:
        return f"There is no verdict: {doubt}."
    return f"One {'seed' if seeds == 1 else 'story'} gives no verdict."


def _attention(summary: Mapping[str, Any]) -> Iterator[str]:
    attended, evidence = summary["attended"], summary["evidence"]
    if not attended["words"]:
        yield "No pair that only the FEVER model gets right has a word to count."
        return
    yield (
        f"Nouns are {attended['noun_share']:.1f}% of the {attended['words']:,} words that only "
        f"the FNC model favours when it errs on FEVER dev, and {evidence['noun_share']:.1f}% of "
        "all words in the same evidence."
    )
    if attended["entity_share_of_nouns"] is not None:
        yield (
            f"Entities are {attended['entity_share_of_nouns']:.1f}% of those nouns, and "
            f"{evidence['entity_share_of_nouns']:.1f}% of all nouns in the same evidence."
        )


def _give_aways(audit: pl.DataFrame, phrases: Sequence[str], top: int) -> Iterator[str]:
    for plain in audit.filter(mask=PLAIN).partition_by("dataset"):
        strongest = plain.filter(pl.col("rank") == 1).sort("lmi", "phrase").tail(1)
        named = plain.filter(pl.col("phrase").is_in(list(phrases))).sort("count", "label")
        commonest = named.unique("phrase", keep="last", maintain_order=True)
        for row in pl.concat([strongest, commonest]).unique(maintain_order=True).to_dicts():
            yield (
                f"In {title(row['dataset'])}, {row['count']:,} of the {row['total']:,} training "
                f"claims with “{row['phrase']}” are labelled {row['label']}: {row['share']:.0f}%, "
                f"against {row['label_share']:.0f}% of all claims."
            )
        leading = plain.filter(pl.col("rank") <= top)
        masked = audit.filter(pl.col("mask") != PLAIN)
        if len(leading) and len(masked):
            kept = (
                leading.join(masked, on=["dataset", "label", "phrase"])
                .filter(pl.col("lmi_right") >= pl.col("lmi") / 2)
                .group_by("label", "phrase")
                .len()
                .filter(len=masked["mask"].n_unique())
            )
            yield (
                f"Of {title(plain['dataset'][0])}'s {len(leading)} strongest give-aways, "
                f"{len(kept)} keep at least half their strength under every mask."
            )
