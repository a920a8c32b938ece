import csv

import polars as pl
import pytest

from factmask.datasets import fnc
from factmask.datasets.saving import write_dataset
from factmask.environment import Environment
from factmask.evaluation.scores import SCORES, Basis, over_seeds
from factmask.reporting.csv_files import write_csv
from factmask.reporting.footnotes import describe
from factmask.reporting.grid import Grid
from factmask.reporting.markup import as_latex, as_markdown, as_text
from factmask.reporting.paper.published import DIRECTIONS
from factmask.sources.receipts import Receipt
from factmask.steps import tabulate_table1

FILES = {"fnc": {"fnc/train_bodies.csv": "official"}, "fever": {"fever/train.jsonl": "unofficial"}}
SETUP = {"annotator": "spaCy (md)", "vectors": "glove", "epochs": [3]}
SPLITS = {"left_out": {}, "overlap": {"test": {"pairs": 339, "claim": 0, "evidence": 174}}}


def markup(write, seeds, doubtful=None):
    scores = SCORES.frame([
        ("da", mask, train, target, seed, metric, 10.0 * column + seed,
         "the model gives one answer" if (mask, column, seed) == doubtful else None,
         None, None, None)
        for mask in ("oa_ner", "my_mask")
        for column, (train, target) in enumerate(DIRECTIONS)
        for seed in seeds
        for metric in ("accuracy", "fnc_score")
    ])  # fmt: skip
    variants = {mask: ("da", mask) for mask in ("oa_ner", "my_mask")}
    grid = Grid.of(over_seeds(scores).filter("official"), variants, DIRECTIONS)
    return write(grid, describe(scores, Basis(FILES, {"fnc": SPLITS}, {"da": SETUP})))


@pytest.mark.parametrize("write", [as_text, as_markdown, as_latex])
def test_a_table_says_what_made_it_and_what_its_splits_share(write):
    text = " ".join(markup(write, [1, 2]).split())
    assert "Annotator: spaCy (md). Vectors: glove. Epochs: 3. Seeds: 1, 2." in text
    assert "FNC: 174 of 339 test pairs share evidence with train." in text


@pytest.mark.parametrize(
    ("write", "cell"),
    [
        (as_text, "21.50 ± 0.71†"),
        (as_markdown, "21.50 ± 0.71†"),
        (as_latex, r"0.71$^\dagger$ & 31.50"),
    ],
)
def test_one_doubtful_seed_marks_its_cell_alone(write, cell):
    body, _, note = markup(write, [1, 2], ("oa_ner", 2, 1)).partition("No verdict rests")
    assert cell in body and body.count("†") + body.count("dagger") == 2  # the cell and its note
    assert "the model gives one answer" in note
    assert "No verdict" not in markup(write, [1, 2])


def test_markdown_has_means_spreads_and_the_caveat():
    lines = markup(as_markdown, [1, 2, 3]).splitlines()
    cells = [cell.strip() for cell in lines[2].strip("|").split("|")]
    assert cells == ["OA-NER", "2.00 ± 1.00", "12.00 ± 1.00", "22.00 ± 1.00", "32.00 ± 1.00"]
    assert "3 seeds" in lines[-1] and "Not the official files" in lines[-1]
    assert "±" not in markup(as_markdown, [1])


def test_latex_is_ascii_with_names_escaped():
    latex = markup(as_latex, [1, 2, 3])
    assert r"my\_mask & 2.00 $\pm$ 1.00 & 12.00 $\pm$ 1.00" in latex
    assert latex.isascii() and "_" not in latex.replace(r"\_", "")


def test_a_spreadsheet_runs_no_text_as_a_formula(tmp_path):
    texts = ["=1+1", "@SUM(A1)", "-2+3", "+x", 'a, "b"']
    write_csv(tmp_path / "t.csv", pl.DataFrame({"text": texts, "value": -1.0}))
    rows = list(csv.reader((tmp_path / "t.csv").read_text().splitlines()))[1:]
    assert rows == [*([f"'{text}", "-1.00"] for text in texts[:4]), [texts[4], "-1.00"]]


def test_table1_has_the_papers_fnc_counts(shared_data, tmp_path):
    pairs, sources = [], []
    for prefix, split in ("train", "train"), ("competition_test", "test"):
        names = [f"fnc/{prefix}_{kind}.csv" for kind in ("stances", "bodies")]
        pairs += fnc.read_pairs(*(shared_data / name for name in names), split)
        sources += [Receipt.issue(name, Environment(data_dir=shared_data)) for name in names]
    write_dataset(pairs, tmp_path / "pairs", tmp_path / "texts", labels="fnc", sources=sources)
    tabulate_table1.run([tmp_path / "pairs"], tmp_path / "table1.csv", ["fnc"])
    expected = ("fnc", 5_581, 1_537, 13_373, 54_894, 75_385, "official")
    assert pl.read_csv(tmp_path / "table1.csv").rows() == [expected]
