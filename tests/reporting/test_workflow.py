"""The analyses as rules, on the sample."""

import json

import polars as pl
import pytest

REPORT = "results/report.html"


@pytest.fixture
def changed(reported, tmp_path):
    return reported.copy(tmp_path / "project")


def rules_of(jobs):
    return {job.split()[0] for job in jobs}


def test_transfer_has_the_baselines_and_agrees_with_table3(reported):
    transfer, table3 = (pl.read_csv(reported.results / f) for f in ("transfer.csv", "table3.csv"))
    assert transfer["method"].to_list() == [
        *("constant", "claim_only", "word_overlap", "da"),
        *("da_controlled", "robust"),
    ]
    assert transfer.columns[1:] == table3.columns[1:]
    assert transfer.row(3)[1:] == table3.row(0)[1:]
    trained = {path.name for path in reported.results.glob("models/word_overlap/*/*")}
    assert trained == {"lexicalized"}


def test_the_closer_look_at_fever_agrees_with_the_statistics(reported):
    def value(file, column, **where):
        rows = pl.read_csv(reported.results / file).filter(method="robust", train="fnc", **where)
        return pytest.approx(rows[column].item(), abs=0.01)

    fever = pl.read_csv(reported.results / "transfer_fever.csv")
    assert len(fever) == 6 * 2
    assert fever.filter(method="robust", train="fnc").row(0)[2:] == (
        value("intervals.csv", "mean", eval="fever", metric="accuracy"),
        value("analysis/label_scores.csv", "f1", eval="fever", label="REFUTES"),
        value("intervals.csv", "mean", eval="fever_nearest", metric="accuracy"),
        None,  # the sample has no retrieved evidence
    )
    assert "F1 of REFUTES" in (reported.root / REPORT).read_text()


def test_edited_synthetic_pairs_retrain_only_their_method(changed):
    changed.edit_code("augmentation/synthetic/edits.py")
    trainings = {job.split()[2] for job in changed.plan(REPORT) if job.startswith("train")}
    assert trainings == {"method=robust"}


def test_every_cell_has_a_confusion_matrix_that_gives_its_accuracy(reported):
    cell = ["method", "mask", "train", "eval", "seed"]
    count = pl.col("count")
    right = count.filter(pl.col("gold") == pl.col("prediction")).sum()
    confusions = pl.read_csv(reported.results / "analysis/confusions.csv")
    metrics = pl.read_csv(reported.results / "analysis/metrics.csv").filter(metric="accuracy")
    both = confusions.group_by(cell).agg(own=100 * right / count.sum()).join(metrics, on=cell)
    assert set(both["eval"]) == {"fnc", "fever", "fever_nearest"} and len(both) == 7 * 2 * 3
    assert both["own"].to_list() == pytest.approx(both["value"].to_list(), abs=1e-3)


def test_table2_shows_the_configured_pair(reported):
    assert pl.read_csv(reported.results / "table2.csv")["evidence"].str.head(11).to_list() == [
        "Paris is < ",
        "location-c1",
    ]


def test_tables_and_figures_say_that_they_are_from_the_sample(reported):
    for name in ("table3.md", "table3.tex", "report.html"):
        assert "SAMPLE DATA" in (reported.results / name).read_text()
    assert json.loads((reported.results / "figure1.json").read_text())["data"] == "sample"
    assert set(pl.read_csv(reported.results / "table1.csv")["data"]) == {"sample"}


def test_an_edited_template_reruns_the_page_alone(changed):
    changed.edit("src/factmask/reporting/page/page.css", "15px", "16px")
    assert changed.plan(REPORT) == {"write_report"}


def test_an_edited_metric_repeats_no_training_or_prediction(changed):
    changed.edit_code("evaluation/metrics.py")
    changed.edit_code("diagnosis/audit.py")
    rules = rules_of(changed.plan(REPORT))
    assert {"score", "audit", "write_report"} <= rules
    assert not rules & {"train", "predict", "predict_further", "attend", "explain"}


def test_a_new_seed_repeats_no_training_or_prediction(changed):
    changed.configure(seeds=[1, 2])
    jobs = changed.plan(REPORT)
    assert any("seed=2" in job for job in jobs) and not any("seed=1" in job for job in jobs)
    assert not rules_of(jobs) & {"mask", "explain", "audit", "tabulate_table2"}


def test_snakemakes_own_report(changed):
    output = changed.snakemake("--report", "all.html", "--", REPORT)
    page = (changed.root / "all.html").read_text()
    assert "WARNING" not in output and "ERROR" not in output
    assert all(name in page for name in ("figure1.png", "tests.csv", "transfer.csv"))


def test_a_new_section_is_a_module_and_its_template(changed):
    folder = changed.root / "src/factmask/reporting/sections"
    (folder / "mine.html").write_text("<p>{{ runs }} runs</p>")
    (folder / "mine.py").write_text(
        "from factmask.reporting.page.report import Section\n"
        "PLACE, NAME = 5, 'Mine'\n"
        "section = lambda report: Section('Mine', {'runs': len(report.files['cards'])})\n"
    )
    assert "In all 1 of 1." in changed.snakemake(REPORT)
    assert "<p>4 runs</p>" in (changed.root / REPORT).read_text()


def test_no_job_loads_code_that_its_fingerprint_lacks(reported):
    assert "epoch 3/3" in reported.logs() and "will not rerun this job" not in reported.logs()
