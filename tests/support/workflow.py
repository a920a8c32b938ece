"""A private copy of the workflow, its code and the sample, to edit and run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

from factmask.sources.receipts import SAMPLE_DIR
from factmask.workflow.bundle import BUNDLE_DIR

_PARTS = ("Snakefile", "config.yaml", "envs", "profiles", "rules", "src", "workflow")


class Project:
    def __init__(self, root):
        self.root = Path(root)
        self.results = self.root / "results"
        self.extra_environ = {}

    @classmethod
    def create(cls, root, **config):
        root.mkdir(exist_ok=True)
        for name in _PARTS:
            source = BUNDLE_DIR / name
            (shutil.copytree if source.is_dir() else shutil.copy2)(source, root / name)
        shutil.copytree(SAMPLE_DIR, root / "data")
        (root / "test.yaml").write_text(yaml.safe_dump({"data_dir": "data", **config}))
        return cls(root)

    def copy(self, root):
        """Like a moved folder. Large files are linked, so never write into one."""

        def link_or_copy(source, target):
            (os.link if Path(source).stat().st_size > 5e6 else shutil.copy2)(source, target)

        shutil.copytree(self.root, root, copy_function=link_or_copy)
        return Project(root)

    def edit(self, name, old, new):
        path = self.root / name
        content = path.read_text()
        assert old in content
        path.write_text(content.replace(old, new, 1))

    def edit_code(self, module):
        with (self.root / "src" / "factmask" / module).open("a") as file:
            file.write("\nEDITED = True\n")

    def configure(self, **config):
        path = self.root / "test.yaml"
        path.write_text(yaml.safe_dump(yaml.safe_load(path.read_text()) | config))

    @property
    def environ(self):
        return {**os.environ, "PYTHONPATH": str(self.root / "src"), **self.extra_environ}

    def snakemake(self, *arguments, check=True):
        configs = ["--configfile", "workflow/presets/demo.yaml", "test.yaml"]
        done = subprocess.run(
            [sys.executable, "-m", "snakemake", *configs, "--cores", "2", *arguments],
            cwd=self.root,
            env=self.environ,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == check, done.stdout
        return done.stdout

    def logs(self):
        """The jobs' and Snakemake's own."""
        files = [*self.root.glob("logs/**/*.log"), *self.root.glob(".snakemake/log/*.log")]
        return "".join(file.read_text() for file in files)

    def plan(self, *arguments):
        """The jobs of a dry run, each as its rule and wildcards: "mask dataset=fnc mask=oa_ner"."""
        jobs = set()
        for block in re.split(r"^(?:local)?rule ", self.snakemake("-n", *arguments), flags=re.M)[
            1:
        ]:
            wildcards = re.search(r"^ +wildcards: (.*)", block, re.M)
            values = sorted(wildcards[1].split(", ")) if wildcards else []
            jobs.add(" ".join([block.partition(":")[0], *values]))
        return jobs - {"all"}
