import gzip
import runpy
from pathlib import Path

import pytest

from factmask.environment import Environment
from factmask.errors import FactmaskError
from factmask.files import digest
from factmask.sources.receipts import SAMPLE_DIR, Receipt

NAME = "fnc/train_bodies.csv"


def status(folder, content, suffix=""):
    (folder / "fnc").mkdir(exist_ok=True)
    (folder / f"{NAME}{suffix}").write_bytes(gzip.compress(content) if suffix else content)
    return Receipt.issue(NAME, Environment(data_dir=folder)).status


@pytest.mark.parametrize("suffix", ["", ".gz"])
def test_a_copy_of_the_sample_never_passes_for_real(tmp_path, suffix):
    assert status(tmp_path, (SAMPLE_DIR / NAME).read_bytes(), suffix) == "sample"


@pytest.mark.parametrize("suffix", ["", ".gz"])
def test_official_files_are_recognised(tmp_path, shared_data, suffix):
    assert status(tmp_path, (shared_data / NAME).read_bytes(), suffix) == "official"


def test_other_content_is_unofficial_and_two_differing_copies_are_refused(tmp_path):
    assert status(tmp_path, b"one") == "unofficial"
    with pytest.raises(FactmaskError, match="Remove one"):
        status(tmp_path, b"another", ".gz")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FactmaskError, match=f"data_dir has no {NAME}"):
        Receipt.issue(NAME, Environment(data_dir=tmp_path))


def test_the_bundled_sample_is_what_its_generator_makes(tmp_path):
    runpy.run_path(str(Path(__file__).parents[2] / "tools" / "make_sample.py"))["main"](tmp_path)
    assert digest(tmp_path) == digest(SAMPLE_DIR)
