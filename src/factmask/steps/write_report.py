"""One self-contained page with all results."""

from pathlib import Path

import polars as pl

from factmask.diagnosis.audit import AUDIT
from factmask.diagnosis.examples import EXAMPLES
from factmask.evaluation.assessment import CONFUSIONS, LABEL_SCORES
from factmask.evaluation.settings import PLAIN, TransferRow
from factmask.files import read_json, write_text
from factmask.models.card import Card
from factmask.reporting import learning_curves
from factmask.reporting.data_status import status_of
from factmask.reporting.drawing import as_svg
from factmask.reporting.findings import findings
from factmask.reporting.overview import Overview
from factmask.reporting.page import content
from factmask.reporting.page.render import render
from factmask.reporting.table2 import TABLE2
from factmask.sources.receipts import Receipt
from factmask.workflow.provenance import record_path


def run(
    intervals: list[Path],
    differences: list[Path],
    label_scores: list[Path],
    confusions: list[Path],
    table1: Path,
    table2: Path,
    fever: Path,
    figure1: Path,
    attention: Path,
    audit: Path,
    examples: Path,
    cards: list[Path],
    receipts: list[Path],
    others: list[Path],
    page: Path,
    masks: list[str],
    transfer: list[TransferRow],
) -> None:
    """`others` are not read. As inputs, they are brought up to date whenever the page is."""
    overview = Overview.read(intervals, differences, masks, transfer)
    give_aways, audited, shares = AUDIT.read(audit), AUDIT.about(audit), read_json(attention)
    trained: dict[tuple[str, str], list[Card]] = {}
    for path in cards:
        *_, train, mask, _seed, _name = path.parts
        trained.setdefault((train, mask), []).append(Card.read(path))
    record, pair = read_json(record_path(cards[0])), TABLE2.read(table2)
    plain = pair.filter(mask=PLAIN).row(0, named=True)
    html = render(
        overview=overview,
        status=status_of(overview.files),
        findings=findings(overview, shares, give_aways, audited),
        attention=shares,
        figure1=figure1.read_bytes(),
        audit=content.audit_views(give_aways, audited["phrases"], audited["top"]),
        curves=as_svg(learning_curves.draw(trained)),
        table1=pl.read_csv(table1).to_dicts(),
        fever=content.fever_rows(pl.read_csv(fever), overview),
        table2=[
            (
                mask,
                content.marked(claim, plain["claim"]),
                content.marked(evidence, plain["evidence"]),
            )
            for mask, claim, evidence in pair.rows()
        ],
        domains=list(dict.fromkeys(train for train, _ in trained)),
        example_seed=EXAMPLES.about(examples)["seed"],
        data={
            "details": content.details(
                overview.intervals, LABEL_SCORES.read(*label_scores), CONFUSIONS.read(*confusions)
            ),
            "examples": content.example_views(EXAMPLES.read(examples)),
        },
        receipts=list(map(Receipt.read, receipts)),
        provenance=content.provenance(trained)
        | {"Training device": record["device"], "Training libraries": record["libraries"]},
    )
    write_text(page, html)
