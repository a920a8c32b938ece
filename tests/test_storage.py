from dataclasses import replace

import polars as pl
import pytest

from factmask.errors import InputError
from factmask.storage import Format

NUMBERS = Format("numbers", 1, {"n": pl.Int64})


def test_no_rows_still_make_a_file_with_its_schema(tmp_path):
    NUMBERS.write(tmp_path / "[a].parquet", [], source="test")
    assert NUMBERS.read(tmp_path / "[a].parquet").schema == {"n": pl.Int64}
    assert NUMBERS.about(tmp_path / "[a].parquet") == {"source": "test"}


@pytest.mark.parametrize(
    ("change", "message"), [({"version": 2}, "Upgrade"), ({"name": "x"}, "not a factmask numbers")]
)
def test_other_formats_are_refused(tmp_path, change, message):
    replace(NUMBERS, **change).write(tmp_path / "a", [])
    with pytest.raises(InputError, match=message):
        NUMBERS.read(tmp_path / "a")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    NUMBERS.write(tmp_path / "a", NUMBERS.frame({"n": [1]}))
    with pytest.raises(ZeroDivisionError):
        NUMBERS.write(tmp_path / "a", (NUMBERS.frame({"n": [6 // n]}) for n in (1, 0)))
    assert NUMBERS.read(tmp_path / "a")["n"].to_list() == [1]
    assert [path.name for path in tmp_path.iterdir()] == ["a"]
