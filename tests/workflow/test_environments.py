import tomllib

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
