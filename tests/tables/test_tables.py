"""Tables as people bring them."""

import gzip
import io
import json
import zipfile

import openpyxl
import polars as pl
import pytest

from factmask.errors import InputError
from factmask.tables import lines
from factmask.tables.cells import text_of, texts_of
from factmask.tables.reading import read_rows
from factmask.tables.table import Table

ROWS = [["Zoë, 東京", 'Said "no";\nthen left'], ["=1+1", "<b>person-c1</b>"]]
CSV = 'claim,evidence\n"Zoë, 東京","Said ""no"";\nthen left"\n=1+1,<b>person-c1</b>\n'
SEMICOLONS = 'claim;evidence\nZoë, 東京;"Said ""no"";\nthen left"\n=1+1;<b>person-c1</b>\n'
JSONL = "".join(json.dumps({"claim": c, "evidence": e}) + "\n" for c, e in ROWS)


def workbook(**sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    book.save(buffer)
    return buffer.getvalue()


def too_wide():
    """With a cell in column 20,000, which has no name in the format."""
    narrow, buffer = (
        zipfile.ZipFile(io.BytesIO(workbook(A=[["claim", "evidence", 1]]))),
        io.BytesIO(),
    )
    with zipfile.ZipFile(buffer, "w") as wide:
        for name in narrow.namelist():
            wide.writestr(name, narrow.read(name).replace(b'r="C1"', b'r="ACOF1"'))
    return buffer.getvalue()


def parquet():
    buffer = io.BytesIO()
    pl.DataFrame(ROWS, ["Claim", "evidence"], orient="row").write_parquet(buffer)
    return buffer.getvalue()


def read(folder, name, content, **options):
    content = content.encode() if isinstance(content, str) else content
    (folder / name).write_bytes(content)
    return list(read_rows(Table(folder / name, ["claim", "evidence"], **options)))


SAME = {
    "plain.csv": CSV,
    "mark.CSV": "\ufeff" + CSV,
    "crlf.csv": CSV.replace('e\n"', 'e\r\n"').replace('"\n', '"\r\n'),
    "semicolons.csv": "sep=;\n" + SEMICOLONS,
    "tabs.tsv": 'claim\tevidence\nZoë, 東京\t"Said ""no"";\nthen left"\n=1+1\t<b>person-c1</b>',
    "header.csv": CSV.replace("claim,evidence", " CLAIM ,Evidence\xa0"),
    "spaced.csv": CSV.replace("m,e", "m, e").replace('","', '", "').replace(",<", ", <"),
    "title.csv": 'The "claim, and evidence list\n,\n\n' + CSV,
    "blanks.csv": CSV.replace("=1", " , \n\n=1") + "\n\n",
    "trailing.csv": CSV.replace('left"', 'left",,').replace("</b>", "</b>,,"),
    "plain.jsonl": JSONL,
    "windows.ndjson": "\ufeff" + JSONL.replace("}\n", "}\r\n\r\n").replace("claim", "Claim ", 1),
    "array.json": json.dumps(list(map(json.loads, JSONL.splitlines()))),
    "indented.json": "\ufeff\n" + json.dumps(list(map(json.loads, JSONL.splitlines())), indent=1),
    "plain.parquet": parquet(),
    "plain.xlsx": workbook(Notes=[["Read me"]], Data=[["Title"], [], ["Claim", "evidence"], *ROWS]),
}


@pytest.mark.parametrize("name", SAME)
def test_every_form_gives_the_clean_files_rows_gzipped_or_not(tmp_path, name):
    assert [row.values for row in read(tmp_path, name, SAME[name])] == ROWS
    zipped = gzip.compress((tmp_path / name).read_bytes())
    assert [row.values for row in read(tmp_path, f"{name}.gz", zipped)] == ROWS


BROKEN = [
    ("a.csv", "claim,text\na,b\n", "line 1: no column 'evidence' among 'claim', 'text'"),
    ("a.csv", "Title\nclaim;text\na;b\n", "line 2: no column 'evidence' among 'claim', 'text'"),
    ("a.csv", "claim,evidence,claim\na,b,c\n", "2 columns are named 'claim'"),
    ("a.csv", CSV + "a, b,c\n", "line 5: 3 fields under 2 columns"),
    ("a.csv", "claim,evidence,note\na,b,\nc, d,e,\n", "line 3: 4 fields"),
    ("a.csv", CSV + "a\n", "line 5: 1 field under"),
    ("a.csv", CSV + '"a,b\nc,d\n', "line 5: broken CSV"),
    ("a.csv", CSV + CSV, "line 5: repeats the header"),
    ("a.csv", CSV.encode("utf-16"), "line 1: byte 0xff is not UTF-8"),
    ("a.csv", CSV.encode("utf-16-le")[:28], "line 1: has zero bytes"),
    ("a.csv", "claim,evidence\n\n", "has no rows"),
    ("a.csv.gz", gzip.compress(CSV.encode())[:-9], "not a whole compressed file"),
    ("a.jsonl", JSONL + '{"claim": "a"', "line 3: broken JSON"),
    ("a.jsonl", JSONL + '{"claim": "a"}', "line 3: no column 'evidence'"),
    ("a.jsonl", '{"claim": "a", "claim": "b", "evidence": "c"}', "a key occurs twice"),
    ("a.jsonl", r'{"claim": "\ud83d", "evidence": ""}', "line 1: broken JSON .surrogates"),
    ("a.json", '[{"claim": "a", "evidence": "b"},\n3]', "item 2: is not an object"),
    ("a.json", '[\n{"claim": "a", "evidence": "b"},\n{"claim"]', "line 3: broken JSON"),
    ("a.tsv", 'claim\tevidence\na\t"b\nc\td\ne\t80"\nf\tg', "line 2: .*closes on line 4"),
    ("a.txt", 'claim|evidence\na|"b\nc|80"\n', "line 2: .*closes on line 3"),
    ("a.jsonl", "[" * 100_000, "line 1: broken JSON"),
    ("a.parquet", CSV, "not a whole Parquet file"),
    ("a.xlsx", CSV, "not a whole xlsx workbook"),
    ("a.xlsx", workbook(A=[["claim", "evidence"], [1, 2, 3]]), "row 2 of sheet 'A': has a value"),
    ("a.xlsx", too_wide(), "not a valid column name"),
    ("a.xls", CSV, "unknown format"),
]


@pytest.mark.parametrize(("name", "content", "message"), BROKEN, ids=[case[2] for case in BROKEN])
def test_faults_name_file_place_and_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(tmp_path, name, content)


def test_what_is_skipped_is_said(tmp_path):
    said = []
    read(tmp_path, "a.csv", "Title\n\n" + CSV + ",\n", notify=said.append)
    assert "line 3; skipped the 1 above" in said[0] and "skipped 1 blank row." in said[1]


def test_tsv_without_quoting_keeps_a_leading_quotation(tmp_path):
    rows = read(tmp_path, "a.tsv", 'claim\tevidence\n"Up" won\t5" disks\nb\tc\n')
    assert [row.values for row in rows] == [['"Up" won', '5" disks'], ["b", "c"]]


def test_tsv_without_quoting_keeps_a_quote_that_never_closes(tmp_path):
    rows = read(tmp_path, "a.tsv", 'claim\tevidence\na\t"b\nc\t5" d\ne\t"f\ng\th\n')
    assert [row.values for row in rows] == [["a", '"b'], ["c", '5" d'], ["e", '"f'], ["g", "h"]]
    assert rows[-1].place == "line 5"


def test_a_real_json_array(shared_data):
    table = Table(shared_data / "summedits/summedits_scitldr.json", ["summary", "doc"])
    assert len(list(read_rows(table))) == 466


def test_unnamed_and_repeated_columns_keep_their_values(tmp_path):
    (row,) = read(tmp_path, "a.csv", ",claim,evidence,n,n,\n0,a,b,1,2,\n")
    assert row.cells == {"column_1": "0", "claim": "a", "evidence": "b", "n": "1", "n_5": "2"}


def test_two_fitting_sheets_need_a_choice(tmp_path):
    book = workbook(A=[["claim", "evidence"], [1, 2]], B=[["claim", "evidence"], [3, 4]])
    with pytest.raises(InputError, match="'A', 'B' all have the columns"):
        read(tmp_path, "a.xlsx", book)
    assert read(tmp_path, "a.xlsx", book, sheet="b")[0].values == [3, 4]


def test_a_line_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "MAX_ROW_LENGTH", 100)
    with pytest.raises(InputError, match="line 5: is longer than the limit"):
        read(tmp_path, "a.csv", CSV + "x" * 101)


def test_cells_as_texts():
    cells = [None, float("nan"), 3.0, 2.5, "a"]
    assert [text_of(cell, "f", "row 1") for cell in cells] == ["", "", "3", "2.5", "a"]
    assert [texts_of(cell, "f", None) for cell in ("a", ["a", 1], [])] == [["a"], ["a", "1"], [""]]
    with pytest.raises(InputError, match="f, row 1: expected one text"):
        texts_of([["page", 0]], "f", "row 1")
    with pytest.raises(InputError, match="the limit is 1,000,000"):
        texts_of(["x" * 600_000] * 2, "f", "row 1")
