"""What a change of domain costs, and the text that domains share."""

from factmask.reporting.names import direction, number, title
from factmask.reporting.page.report import Report, Section

PLACE, NAME = 20, "Domains"


def section(report: Report) -> Section | None:
    overlap, gaps = report.table("overlap"), report.results.tests.filter(family="domains")
    if overlap.is_empty():
        return None
    heading = (
        f"{int((overlap['either'] > 0).sum())} of {len(overlap)} test sets share text with training"
    )
    if len(gaps):
        gap = sum(gaps["difference"]) / len(gaps)
        heading = (
            f"Trained on another domain, the unmasked model {'gains' if gap > 0 else 'loses'} "
            f"{abs(gap):.1f} points{' on average' * (len(gaps) > 1)}"
        )
    changes = [
        (
            direction(t["train"], t["eval"]),
            title(t["reference_train"]),
            number(t["difference"], "+.1f"),
            t["verdict"],
        )
        for t in gaps.to_dicts()
    ]
    shared = [
        (direction(train, target), f"{pairs:,}", *((f"{n:,}", f"{n / pairs:.1%}") for n in counts))
        for train, target, pairs, *counts in overlap.rows()
    ]
    return Section(heading, {"changes": changes, "shared": shared})
