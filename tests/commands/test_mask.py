import os
import pickle
import subprocess
import sys
from pathlib import Path

import openpyxl
import polars as pl
import pytest

import factmask
from factmask.annotation import workers
from factmask.api import annotating, inputs
from factmask.tables.reading import read_rows
from factmask.tables.table import Table

PAIR = "Barack Obama visited Paris.", "In 2009, Obama flew to Paris."
MASKED = "person-c1 visited location-c1 .", "In date-e1 , person-c1 flew to location-c1 ."
NOTES = ["=1+1", 'a,"b"\tc\rd\ne \x1b é']
FRAME = pl.DataFrame(
    {"id": ["007", "2"], "Claim": [PAIR[0], ""], "note": NOTES, "evidence": [PAIR[1], "it is"]}
)
MASK = ["--mask", "oa_ner"]


def cells(name):
    return [row.cells for row in read_rows(Table(Path(name), ["claim", "evidence"]))]


@pytest.mark.parametrize("zipped", ["", ".gz"])
@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "parquet", "xlsx"])
def test_every_format_keeps_rows_order_and_other_columns(run, suffix, zipped):
    FRAME.write_csv("in.csv")
    run("mask", "in.csv", *MASK, "--output", output := f"out.{suffix}{zipped}")
    first, second = cells(output)
    assert list(first) == FRAME.columns
    formula = " " * (suffix in ("csv", "tsv")) + NOTES[0]
    assert list(first.values()) == ["007", MASKED[0], formula, MASKED[1]]
    assert [value or "" for value in second.values()] == ["2", "", NOTES[1], "it is"]


def test_text_in_a_workbook_is_never_a_formula(run):
    FRAME.write_csv("in.csv")
    run("mask", "in.csv", *MASK, "-o", "out.xlsx")
    cell = openpyxl.load_workbook("out.xlsx").active["C2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@pytest.mark.parametrize("source", ["in.parquet", "in.jsonl"])
def test_types_survive_and_a_list_of_evidence_becomes_one_text(run, source):
    frame = pl.DataFrame(
        {"n": [None, 2], "claim": PAIR[0], "evidence": [["It rained.", PAIR[1]], []], "ok": True}
    )
    (frame.write_parquet if source == "in.parquet" else frame.write_ndjson)(source)
    run("mask", source, *MASK, "-o", "out.parquet")
    evidence = pl.Series([f"It rained . {MASKED[1]}", ""])
    expected = frame.with_columns(claim=pl.lit(MASKED[0]), evidence=evidence)
    assert pl.read_parquet("out.parquet").equals(expected)


def test_json_lines_that_spell_a_key_differently_share_its_column(run):
    Path("in.jsonl").write_text('{"claim": "a", "evidence": "b"}\n{"Claim": "c", "evidence": "d"}')
    run("mask", "in.jsonl", *MASK, "-o", "out.csv")
    assert Path("out.csv").read_bytes() == b"claim,evidence\na,b\nc,d\n"


def test_settings_reach_the_mask(run):
    FRAME.write_csv("in.csv")
    run("mask", "in.csv", *MASK, "--set", "entity_types=fine", "-o", "out.csv")
    assert cells("out.csv")[0]["Claim"] == "person-c1 visited gpe-c1 ."


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--mask", "oaner"], "Did you mean 'oa_ner'"),
        ([*MASK, "--annotator", "stansa"], "Did you mean 'stanza'"),
        ([*MASK, "--set", "entity_type=fine"], "Did you mean 'entity_types'"),
        ([*MASK, "--claim", "title"], "line 1: no column 'title'.*--claim and --evidence"),
        ([*MASK, "--claim", "Evidence"], "must name different columns"),
        ([*MASK, "-o", "./in.csv"], "is also an input"),
        ([*MASK, "-o", "link.csv"], "is also an input"),
        ([*MASK, "-o", "out.doc"], "unknown format"),
        (["--mask", "failing.py"], "Return two lists"),
        ([*MASK, "-o", "out.xlsx"], "row 3: a cell holds at most 32,767"),
    ],
)
def test_a_failure_is_explained_and_changes_no_file(run, arguments, message):
    FRAME.with_columns(note=pl.Series(["", "x" * 40_000])).write_csv("in.csv")
    Path("link.csv").symlink_to("in.csv")
    Path("failing.py").write_text("def mask(claim, evidence, settings): pass")
    for name in ("out.csv", "out.xlsx"):
        Path(name).write_text("earlier")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.raises(SystemExit, match=message):
        run("mask", "in.csv", "-o", "out.csv", *arguments)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_fault_in_the_last_row_stops_before_any_annotation(run, monkeypatch):
    monkeypatch.setattr(workers, "load_annotator", lambda *_: pytest.fail("loaded"))
    Path("in.csv").write_text("claim,evidence\n" + "a,b\n" * 5_000 + "a," + "x" * 1_000_001)
    with pytest.raises(SystemExit, match=r"line 5002: a text has 1,000,001 characters"):
        run("mask", "in.csv", *MASK, "-o", "out.csv")


def test_a_recurring_text_is_annotated_once_and_others_are_forgotten(monkeypatch):
    monkeypatch.setattr(inputs, "_PAIRS_PER_CHUNK", 1)
    monkeypatch.setattr(annotating, "_REMEMBERED_TEXTS", 2)
    seen, annotate = [], workers.annotate
    monkeypatch.setattr(workers, "annotate", lambda a, new: seen.extend(new) or annotate(a, new))
    masked = factmask.Masker("lexicalized").mask_pairs((claim, "body") for claim in "abca")
    assert masked == [(claim, "body") for claim in "abca"]
    assert seen == ["a", "body", "b", "c", "a"]


def test_the_api_masks_a_pair_a_list_and_a_frame():
    masker = factmask.Masker("oa_ner")
    assert masker.mask(*PAIR) == MASKED
    assert masker.mask_pairs([PAIR, (PAIR[0], [PAIR[1]])]) == [MASKED] * 2
    masked = masker.mask_frame(FRAME, claim="Claim")
    assert masked.row(0) == ("007", MASKED[0], NOTES[0], MASKED[1])
    assert masker.mask_frame(FRAME.clear(), claim="Claim").equals(FRAME.clear())
    assert len(pickled := pickle.dumps(masker)) < 1_000
    assert pickle.loads(pickled).mask(*PAIR) == MASKED


@pytest.mark.parametrize(
    ("pairs", "message"),
    [(PAIR, r"index 0: expected \(claim, evidence\)"), ([PAIR, ("\udc92", "")], "index 1: .*UTF")],
)
def test_the_api_names_a_wrong_pair(pairs, message):
    with pytest.raises(factmask.FactmaskError, match=message):
        factmask.Masker().mask_pairs(pairs)


def test_importing_and_help_load_no_slow_library():
    code = (
        "import sys, factmask, factmask.cli.main;"
        "print(*sys.modules.keys() & {'pydantic', 'numpy', 'polars', 'pyarrow', 'spacy', 'torch'})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], env=os.environ).split() == []
