"""The parts of speech behind Figure 1."""

from pathlib import Path

from factmask.annotation.store import ANNOTATIONS
from factmask.datasets.pairs import PAIRS
from factmask.diagnosis.attended import ATTENDED
from factmask.diagnosis.error_analysis import analyse, evidence_tokens
from factmask.files import write_json
from factmask.reporting.csv_files import write_csv
from factmask.reporting.data_status import status_of


def run(
    in_domain: list[Path],
    out_of_domain: list[Path],
    pairs: Path,
    annotations: list[Path],
    table: Path,
    summary: Path,
) -> None:
    dev = PAIRS.scan(pairs).filter(split="dev").collect()
    runs = [
        (ATTENDED.read(inside), ATTENDED.read(outside))
        for inside, outside in zip(in_domain, out_of_domain, strict=True)
    ]
    distribution, shares = analyse(runs, evidence_tokens(dev, ANNOTATIONS.read(*annotations)))
    write_csv(table, distribution)
    data = status_of(PAIRS.about(pairs)["files"])
    write_json(summary, {"format_version": 1, "data": data, "dev_pairs": len(dev), **shares})
