"""An installed package must bring everything that the workflow needs."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_and_plans_the_demo(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    places = {ROOT / "src/factmask": site / "factmask"}
    places |= {ROOT / name: site / "factmask/bundle" / name for name in ("envs", "workflow")}
    for source, installed in places.items():
        files = (f for f in source.rglob("*") if f.is_file() and "__pycache__" not in f.parts)
        assert [f for f in files if not (installed / f.relative_to(source)).is_file()] == []
    done = subprocess.run(
        [sys.executable, "-m", "factmask", "run", "--preset", "demo", "--dry-run", "--verbose"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(site)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0 and "results/table3.csv" in done.stdout, done.stdout
    assert str(site / "factmask/bundle") in done.stdout
