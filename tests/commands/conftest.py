import gc
from functools import cache

import pytest

from factmask.annotation import workers
from factmask.cli.main import main

_load_once = cache(workers.load_annotator)


@pytest.fixture(autouse=True)
def shared_annotator(monkeypatch):
    monkeypatch.setattr(workers, "load_annotator", _load_once)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The command line, in this process and in an empty folder."""
    monkeypatch.chdir(tmp_path)
    thresholds = gc.get_threshold()
    yield lambda *arguments: main(list(map(str, arguments)))
    gc.set_threshold(*thresholds)
