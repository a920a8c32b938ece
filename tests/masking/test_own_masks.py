from pathlib import Path

import pytest
from support.texts import text

from factmask.errors import InputError
from factmask.masking import registry
from factmask.masking.tag_rules import reference

UPPER = """
from factmask.settings import StrictSettings

class Settings(StrictSettings):
    keep: int = 0

def mask(claim, evidence, settings):
    return [token.upper() for token in claim.tokens], evidence.tokens[: settings.keep]
"""


def test_a_file_is_a_mask_with_settings(tmp_path):
    (file := tmp_path / "upper.py").write_text(UPPER)
    mask = registry.load(reference(str(file)), {"keep": 1})
    assert mask(text("a b"), text("c d")) == (["A", "B"], ["c"])


def test_the_reference_follows_the_code_and_not_its_comments_or_folder(tmp_path):
    codes = []
    for folder, source in ("a", UPPER), ("b", f"# Note\n{UPPER}"), ("c", UPPER.replace("0", "1")):
        (file := tmp_path / folder / "upper.py").parent.mkdir()
        file.write_text(source)
        codes.append(reference(str(file)).removeprefix(str(file)))
    assert codes[0] == codes[1] != codes[2]


def test_an_entry_point_names_a_mask(tmp_path, monkeypatch, request):
    (tmp_path / "shouting_masks.py").write_text(UPPER)
    (info := tmp_path / "shouting-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: shouting\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[factmask.masks]\nupper = shouting_masks\n")
    monkeypatch.syspath_prepend(tmp_path)
    registry._installed.cache_clear()
    request.addfinalizer(registry._installed.cache_clear)
    assert "upper" in registry.names()
    assert registry.load(reference("upper"))(text("a"), text("b")) == (["A"], [])
    assert Path(registry.module_name("upper")) == tmp_path / "shouting_masks.py"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def mask(:", "line 1: .*Correct the code"),
        ("def mask(claim, evidence): ...", r"Define `mask\(claim, evidence, settings\)`"),
        ("def mask(claim, evidence, settings): return 'a', 'b'", "Return two lists of strings"),
    ],
)
def test_a_faulty_mask_is_explained(tmp_path, source, message):
    (file := tmp_path / "bad.py").write_text(source)
    with pytest.raises(InputError, match=rf"bad\.py.*{message}"):
        registry.load(str(file))(text("a"), text("b"))
