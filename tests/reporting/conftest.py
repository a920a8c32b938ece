import pytest


@pytest.fixture(scope="session")
def reported(finished, tmp_path_factory):
    """The demo with two masks, carried on to results/report.html."""
    project = finished.copy(tmp_path_factory.mktemp("reported") / "project")
    pair = {"claim": "=Barack Obama visited Paris.", "evidence": "Paris is <b>large</b>."}
    project.configure(masks=["lexicalized", "oa_ner"], analysis={"table2": pair})
    project.snakemake("results/report.html")
    return project
