"""The ladder on the sample, without a mask."""

import json
from pathlib import Path

import polars as pl
import pytest
import yaml
from safetensors.numpy import load_file, save_file
from snakemake.utils import update_config

from factmask.environment import Environment
from factmask.steps import predict_best_epoch
from factmask.workflow.reproduction import BOUND, LAST, ROWS


@pytest.fixture(scope="module")
def climbed(reported, tmp_path_factory):
    project = reported.copy(tmp_path_factory.mktemp("ladder") / "project")
    project.configure(reproduction={"masks": ["lexicalized"], "most_epochs": 3})
    project.snakemake("results/reproduction.csv", "results/report.html")
    return project


def values(project, step):
    return pl.read_csv(project.results / "reproduction.csv").filter(step=step)["value"].to_list()


def test_it_starts_at_table3_and_has_the_papers_figures(climbed):
    ladder = pl.read_csv(climbed.results / "reproduction.csv")
    assert ladder.columns == ["step", "mask", "cell", "value", "paper"]
    assert ladder["step"].unique(maintain_order=True).to_list() == ROWS
    assert ladder["paper"].to_list() == [68.99, 48.86, 83.43, 41.16] * len(ROWS)
    table3 = pl.read_csv(climbed.results / "table3.csv")
    assert values(climbed, "defaults") == list(table3.row(0)[1:])
    assert ladder["cell"][:4].to_list() == table3.columns[1:]


def test_the_bound_is_never_below_the_last_step(climbed):
    gains = [a - b for a, b in zip(values(climbed, BOUND), values(climbed, LAST), strict=True)]
    assert min(gains) >= 0


def test_the_bound_tries_every_epoch(climbed, tmp_path, monkeypatch):
    """Whichever place the good epoch has, and whatever was kept."""
    monkeypatch.chdir(climbed.root)
    (record,) = Path().glob("results/reproduction/best_epoch/da_three*/fever*/*/*/provenance/*")
    inputs = json.loads(record.read_text())["roles"]
    card = json.loads(Path(inputs["card"]).read_text()) | {"weights_sha256": None}
    (tmp_path / "card").write_text(json.dumps(card))
    kept = {name: array for name, array in load_file(inputs["weights"]).items() if "/" not in name}
    weights = {f"{n}{k}": v * (n == "2/") for k, v in kept.items() for n in ("", "1/", "2/", "3/")}
    save_file(weights, tmp_path / "weights")
    files = (
        tmp_path / "card",
        tmp_path / "weights",
        [Path(*inputs["masked"])],
        Path(inputs["vectors"]),
    )
    predict_best_epoch.run(*files, tmp_path / "out", ["dev"], Environment())
    found = pl.read_parquet(tmp_path / "out")
    accuracy = 100 * (found["gold"] == found["prediction"]).mean()
    assert accuracy == pytest.approx(values(climbed, LAST)[2], abs=0.01)


def test_the_report_has_it(climbed):
    distances = json.loads((climbed.results / "reproduction.json").read_text())["distances"]
    sentence = f"from {distances['defaults']:.1f} to {distances[LAST]:.1f} points"
    assert sentence in (climbed.results / "report.html").read_text()


def test_the_paper_preset_gives_the_last_steps_table(climbed, tmp_path):
    project = climbed.copy(tmp_path / "project")
    config = yaml.safe_load((project.root / "workflow/presets/paper.yaml").read_text())
    update_config(config, {"methods": {"da": {"epochs": 3, "precision": "auto"}}})
    project.configure(**config, masks=["lexicalized"])
    output = project.snakemake("results/table3.csv")
    assert list(pl.read_csv(project.results / "table3.csv").row(0)[1:]) == values(climbed, LAST)
    assert "FEVER → FEVER is da_three_labels on FEVER (dev)." in " ".join(output.split())
