import pytest

from factmask.fingerprint import fingerprint

CODE = 'def f(a, /, *, b=None):\n    return {**a, 1: "x"}[1:]\n'


def of(folder, code):
    folder.mkdir()
    (folder / "mine.py").write_text(code)
    return fingerprint(str(folder / "mine.py"))


def test_layout_comments_and_docstrings_do_not_count(tmp_path):
    reworded = (
        '"""Doc."""\ndef f(a, /, *,\n b=None):\n  "Doc."\n  return {**a, 1: \'x\'}[1:]  # why\n'
    )
    assert of(tmp_path / "a", CODE) == of(tmp_path / "b", reworded)


@pytest.mark.parametrize(
    ("old", "new"),
    [("[1:]", "[:1]"), ("1:", "1.0:"), ('"x"', '""'), ('"x"', "None"), ("=None", ""), ("/, ", "")],
)
def test_any_other_edit_does(tmp_path, old, new):
    assert of(tmp_path / "a", CODE) != of(tmp_path / "b", CODE.replace(old, new))


def test_imports_are_followed_wherever_they_stand(tmp_path):
    files = of(tmp_path / "a", "import json\ndef f():\n    from factmask.masking import oa_ner\n")
    assert "factmask/masking/shared/overlap.py" in files
    assert "factmask/masking/deletion.py" not in files


@pytest.mark.parametrize(
    "code",
    [
        "from factmask import tag",
        "from factmask import tag as mark",
        "import factmask\nfactmask.tag('a')",
        "from factmask import *\ntag('a')",
    ],
)
def test_a_public_name_leads_to_its_module(tmp_path, code):
    files = of(tmp_path / "a", code)
    assert "factmask/masking/shared/tags.py" in files and "factmask/api/model.py" not in files


def test_a_mask_in_a_package_follows_that_packages_modules(tmp_path):
    (tmp_path / "theirs").mkdir()
    for name, code in (
        ("__init__", ""),
        ("mask", "from . import a"),
        ("a", "import theirs.b"),
        ("b", ""),
    ):
        (tmp_path / "theirs" / f"{name}.py").write_text(code)
    assert "theirs/b.py" in fingerprint(str(tmp_path / "theirs/mask.py"))
