import re
import subprocess
import sys

import pytest

from factmask.fingerprint import PACKAGE_DIR

STAGES = ["sources", "datasets", "annotation", "masking", "models", "evaluation", "reporting"]


@pytest.mark.parametrize("stage", STAGES)
def test_imports_point_only_backwards(stage):
    later = "|".join([*STAGES[STAGES.index(stage) + 1 :], "steps", "workflow", "cli"])
    forbidden = re.compile(rf"^\s*(from|import) (snakemake|factmask\.({later}))\b", re.MULTILINE)
    files = list((PACKAGE_DIR / stage).rglob("*.py"))
    assert files and [file.name for file in files if forbidden.search(file.read_text())] == []


def test_planning_imports_no_slow_library():
    code = (
        "import sys, yaml; from factmask.workflow import bundle, experiment, rules;"
        "plan = experiment.Experiment(yaml.safe_load(open(bundle.BUNDLE_DIR / 'config.yaml')));"
        "[plan.config.settings_of_mask(name) for name in plan.config.masks];"
        "print(*sys.modules.keys() & {'torch', 'spacy', 'stanza', 'polars'})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
