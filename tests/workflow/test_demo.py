"""The whole workflow, on the sample."""

import json

import polars as pl
import pytest

MASKS = ["lexicalized", "deletion", "basic_ner", "oa_ner", "oa_ner_ss"]
HEADER = ["mask", "fnc_to_fnc", "fever_to_fnc", "fever_to_fever", "fnc_to_fever"]


@pytest.mark.parametrize("name", ["table3.csv", "table3_accuracy.csv"])
def test_the_table_has_its_twenty_cells(finished, name):
    table = pl.read_csv(finished.results / name)
    assert (table.columns, table["mask"].to_list()) == (HEADER, MASKS)
    assert all(0 < value <= 100 for row in table.drop("mask").rows() for value in row)


def test_cells_come_from_the_predictions_in_each_targets_metric(finished):
    def cell(name, column):
        return pl.read_csv(finished.results / name).filter(mask="oa_ner")[column].item()

    pairs = pl.read_parquet(finished.results / "predictions/da/fever/oa_ner/seed1/fnc.parquet")
    right = pairs["gold"] == pairs["prediction"]
    related, called_related = (pairs[column] != "unrelated" for column in ("gold", "prediction"))
    points = 0.25 * (related == called_related).sum() + 0.75 * (right & related).sum()
    score = 100 * points / (0.25 * len(pairs) + 0.75 * related.sum())
    assert cell("table3.csv", "fever_to_fnc") == pytest.approx(score, abs=0.006)
    assert cell("table3_accuracy.csv", "fever_to_fnc") == pytest.approx(
        100 * right.mean(), abs=0.006
    )
    assert cell("table3.csv", "fnc_to_fever") == cell("table3_accuracy.csv", "fnc_to_fever")
    metrics = pl.read_csv(finished.results / "metrics.csv")
    assert metrics.columns == ["method", "mask", "train", "eval", "seed", "metric", "value"]
    row = metrics.filter(method="da", mask="oa_ner", train="fever", eval="fnc", metric="fnc_score")
    assert row["value"].item() == pytest.approx(score, abs=1e-4)


def test_outputs_say_that_they_are_from_the_sample(finished):
    columns = json.loads((finished.results / "table3.json").read_text())["columns"]
    assert [(column["metric"], column["data"]) for column in columns.values()] == [
        *[("fnc_score", "sample")] * 2,
        *[("accuracy", "sample")] * 2,
    ]
    assert "SAMPLE DATA" in finished.output.partition("Table 3")[2]


@pytest.mark.parametrize("dataset", ["fnc", "fever"])
def test_every_mask_changes_most_pairs_and_keeps_their_order(finished, dataset):
    ids = pl.read_parquet(finished.results / f"datasets/{dataset}/pairs.parquet")["id"]
    masked = [pl.read_parquet(finished.results / f"masked/{dataset}/{m}.parquet") for m in MASKS]
    assert all(frame["id"].equals(ids) for frame in masked)
    versions = zip(*(frame["evidence"] for frame in masked), strict=True)
    assert sum(len(set(texts)) == len(MASKS) for texts in versions) > 0.8 * len(ids)


def test_more_shards_than_texts(project):
    for name in ("train", "competition_test"):
        (project.root / f"data/fnc/{name}_bodies.csv").write_text("Body ID,articleBody\n1, \n")
        (project.root / f"data/fnc/{name}_stances.csv").write_text(
            "Headline,Body ID,Stance\n ,1,agree"
        )
    project.snakemake("results/masked/fnc/oa_ner_ss.parquet")
    masked = pl.read_parquet(project.results / "masked/fnc/oa_ner_ss.parquet")
    assert masked.select("split", "claim", "evidence").rows() == [("test", "", "")]  # less its copy


def test_bad_input_stops_the_run_without_a_traceback(project):
    project.edit("data/fnc/train_stances.csv", ",agree", ",agrees")
    output = project.snakemake(check=False)
    assert "train_stances.csv, line " in output and "Did you mean 'agree'?" in output
    assert "Traceback" not in output
