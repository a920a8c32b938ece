"""The README's own command, with no preset and no data_dir, from an empty cache."""

import json
import shutil
import subprocess
import sys
from types import SimpleNamespace

import polars as pl
import pytest
from support import mirror
from support.workflow import Project

CELL = "da/fever/oa_ner_ss/seed1"


@pytest.fixture(scope="module")
def rehearsal(tmp_path_factory, stanza_folder, download):
    served, root = tmp_path_factory.mktemp("served"), tmp_path_factory.mktemp("rehearsal")
    project = Project.create(root)
    project.edit("config.yaml", "seeds: [1, 2, 3]", "seeds: [1]")  # the other jobs are repeats
    project.edit("config.yaml", "annotation: 8", "annotation: 2")
    with mirror.serving(served) as address:
        with (root / "src/factmask/sources/manifest.py").open("a") as manifest:
            manifest.write(mirror.stock(served, address, stanza_folder, download))

        def run(cache, *command):
            environ = {"FACTMASK_CACHE": str(root / cache), "STANZA_RESOURCES_URL": address}
            done = subprocess.run(
                [sys.executable, "-m", *command],
                cwd=root,
                env=project.environ | environ,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            assert done.returncode == 0, done.stdout
            return done.stdout

        output = run("first", "snakemake", "--cores", "8", "results/table3.csv")
        yield SimpleNamespace(run=run, output=output, results=project.results, served=served)


def test_it_ends_with_table_3_and_names_what_made_it(rehearsal):
    table = pl.read_csv(rehearsal.results / "table3.csv")
    assert table.shape == (5, 5) and table["fever_to_fever"].min() > 40
    made_with = "Annotator: stanza_en. Vectors: glove. Epochs: 10. Seeds: 1."
    assert made_with in rehearsal.output.partition("Table 3, in percent")[2]


def test_it_says_what_lies_ahead_before_it_downloads(rehearsal):
    before = rehearsal.output.partition("Downloading:")[0]
    assert "will download about 3.0 GB" in before
    assert "hours on 8 CPU cores" in before or "minutes on 8 CPU cores" in before
    assert "quick preset" in before


def test_a_copied_model_predicts_from_another_cache_after_stanzas_defaults_changed(rehearsal):
    listed = json.loads(mirror.stanza_list(rehearsal.served).read_text())
    listed["en"]["packages"]["default_fast"]["ner"] = "newer"
    listed["en"]["ner"] = {"newer": {"md5": "0"}}
    mirror.stanza_list(rehearsal.served).write_text(json.dumps(listed | {"de": {}}))
    root, folder = rehearsal.results.parent, rehearsal.results / "datasets/fever"
    shutil.copytree(rehearsal.results / "models" / CELL, root / "copy")
    text = pl.read_parquet(folder / "texts.parquet")["text"]
    pairs = pl.read_parquet(folder / "pairs.parquet").filter(split="test")
    rows = [(text[c], text.gather(e).to_list()) for c, e in pairs["claim", "evidence"].rows()]
    pl.DataFrame(rows, ["claim", "evidence"], orient="row").write_parquet(root / "in.parquet")
    uncalibrated = "--temperature=1"  # as the workflow stores them
    command = "factmask", "predict", "copy", "in.parquet", uncalibrated, "-o", "out.csv"
    rehearsal.run("second", *command)
    expected = pl.read_parquet(rehearsal.results / "predictions" / CELL / "fever.parquet")
    ours = pl.read_csv(root / "out.csv")["p_supports"]
    assert ours.to_list() == pytest.approx(expected["p_agree"].to_list(), abs=1e-4)
