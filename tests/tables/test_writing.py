import csv

import pyarrow as pa
import pytest

from factmask.errors import InputError
from factmask.tables.reading import read_rows
from factmask.tables.table import Table
from factmask.tables.writing import write_rows

FORMULAS = ["=1+1", "@home", "-5 degrees", "+3 high", "-1+1", "\t=1"]
NUMBERS = ["-5", "+3.5", "-1,5", "-1e-05"]
SCHEMA = pa.schema({"=a": pa.string(), "n": pa.float64()})
ROWS = [{"=a": text, "n": -0.5} for text in FORMULAS + NUMBERS]


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.tsv", "\t")])
def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_exact(tmp_path, name, separator):
    write_rows(tmp_path / name, SCHEMA, ROWS)
    with (tmp_path / name).open(newline="") as file:
        texts, numbers = zip(*csv.reader(file, delimiter=separator), strict=True)
    assert list(texts) == [*(f" {text}" for text in ["=a", *FORMULAS]), *NUMBERS]
    assert set(numbers[1:]) == {"-0.5"}


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet", "a.xlsx"])
def test_other_formats_stay_exact(tmp_path, name):
    write_rows(tmp_path / name, SCHEMA, ROWS)
    assert [row.cells for row in read_rows(Table(tmp_path / name, ["n"]))] == ROWS


def test_more_columns_than_a_sheet_holds(tmp_path):
    schema = pa.schema((f"c{n}", pa.string()) for n in range(20_000))
    with pytest.raises(InputError, match=r"a\.xlsx: a sheet holds at most 16,384 columns"):
        write_rows(tmp_path / "a.xlsx", schema, [{"c0": "a"}])
    assert not list(tmp_path.iterdir())
