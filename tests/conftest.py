from pathlib import Path

import pytest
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
def finished(tmp_path_factory):
    """The demo, run once. Tests read it, or change a copy of it."""
    project = Project.create(tmp_path_factory.mktemp("finished"), methods={"da": {"epochs": 3}})
    project.output = project.snakemake()
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "project")


@pytest.fixture(scope="session")
def stanza_folder(tmp_path_factory):
    from support import tiny_stanza  # slow to import

    folder = tmp_path_factory.mktemp("stanza")
    tiny_stanza.train_into(folder)
    return folder
