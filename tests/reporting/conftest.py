import pytest
from support.workflow import Project


@pytest.fixture(scope="session")
def reported(finished, made_once):
    """The demo with two masks, carried on to results/report.html."""

    def run(root):
        project = finished.copy(root)
        pair = {"claim": "=Barack Obama visited Paris.", "evidence": "Paris is <b>large</b>."}
        project.configure(masks=["lexicalized", "oa_ner"], analysis={"table2": pair})
        project.snakemake("results/report.html")

    return Project(made_once("reported", run))
