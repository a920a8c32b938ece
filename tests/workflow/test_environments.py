import re
import tomllib
from importlib.metadata import version

import yaml
from packaging.requirements import Requirement

from factmask.workflow.bundle import BUNDLE_DIR


def by_name(lines):
    return {Requirement(line).name.lower(): line for line in lines}


def test_the_conda_environment_has_the_packages_dependencies_at_the_tested_versions():
    project = tomllib.loads((BUNDLE_DIR / "pyproject.toml").read_text())["project"]
    pins = by_name((BUNDLE_DIR / "constraints.txt").read_text().splitlines()[1:])
    needed = by_name(project["dependencies"])
    expected = [pins.get(name, line) for name, line in needed.items() if "snakemake" not in name]
    environment = yaml.safe_load((BUNDLE_DIR / "envs" / "main.yaml").read_text())
    assert environment["dependencies"][-1]["pip"] == expected


def test_the_floors_are_what_the_code_needs_and_snakemake_stays_at_the_tested_series():
    project = tomllib.loads((BUNDLE_DIR / "pyproject.toml").read_text())["project"]
    allowed = {
        name: Requirement(line).specifier for name, line in by_name(project["dependencies"]).items()
    }
    assert "2.10" not in allowed["torch"] and "2.2" not in allowed["numpy"]
    major, minor, *_ = version("snakemake").split(".")
    assert f"{major}.{int(minor) + 1}" not in allowed["snakemake"]


def test_nothing_tells_users_to_install_our_name_from_an_index():
    files = [
        *BUNDLE_DIR.glob("*.md"),
        *BUNDLE_DIR.glob("docs/*.md"),
        *BUNDLE_DIR.glob("src/**/*.py"),
    ]
    by_name = re.compile(r"""pip install ['"]?factmask(?!\S* @)""")
    assert [file.name for file in files if by_name.search(file.read_text("utf-8"))] == []
