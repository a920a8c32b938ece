import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from support.workflow import Project

from factmask.environment import Environment
from factmask.sources.receipts import Receipt

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """Real data that is kept beside the checkout."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("no ../shared/data")
    return folder


@pytest.fixture(scope="session")
def download():
    """A function from a name in the manifest to its path in the user's cache."""
    environment = Environment()
    return lambda name: Receipt.issue(name, environment).locate(environment)


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """A function from a name to a folder, which `fill` makes once for all of pytest's workers."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def folder_of(name, fill):
        with FileLock(base / f"{name}.lock"):
            if not (base / f"{name}.done").exists():
                fill(base / name)
                (base / f"{name}.done").touch()
        return base / name

    return folder_of


@pytest.fixture(scope="session")
def finished(made_once):
    """The demo, run once. Tests read it, or change a copy of it."""

    def run(root):
        output = Project.create(root, methods={"da": {"epochs": 3}}).snakemake()
        (root / "output.txt").write_text(output)

    project = Project(made_once("finished", run))
    project.output = (project.root / "output.txt").read_text()
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "project")


@pytest.fixture(scope="session")
def stanza_folder(made_once):
    def train(folder):
        from support import tiny_stanza  # slow to import

        folder.mkdir()
        tiny_stanza.train_into(folder)

    return made_once("stanza", train)
