"""Builds envs/allennlp.yaml in the cache, without conda: `python -m <this module>`."""

import asyncio
import subprocess

import rattler
import yaml
from filelock import FileLock

from factmask.files import digest_of, remove
from factmask.models.allennlp.location import marker, prefix
from factmask.progress import say
from factmask.workflow.bundle import BUNDLE_DIR


def install() -> None:
    wanted = yaml.safe_load((BUNDLE_DIR / "envs" / "allennlp.yaml").read_bytes())["dependencies"]
    *from_conda, from_pip = wanted
    prefix().parent.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix().with_suffix(".lock")):
        if not marker().exists() or marker().read_text() != digest_of(wanted):
            say(f"Building AllenNLP's environment in {prefix()} (about 3 GB)")
            remove(prefix())  # an environment cannot be moved, so it is built in place
            system = rattler.VirtualPackage.detect()
            solution = rattler.solve(["conda-forge"], from_conda, virtual_packages=system)
            asyncio.run(rattler.install(asyncio.run(solution), prefix(), show_progress=False))
            pip = [str(prefix() / "bin" / "python"), "-I", "-m", "pip", "install", "--quiet"]
            subprocess.run([*pip, "--no-compile", *from_pip["pip"]], check=True)
            marker().write_text(digest_of(wanted))


if __name__ == "__main__":
    install()
