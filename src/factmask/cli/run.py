"""Run the workflow in any folder.

Other arguments, such as targets, --cores and --config, go to Snakemake.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from factmask.workflow.bundle import BUNDLE_DIR, PRESETS_DIR


def add_arguments(parser: ArgumentParser) -> None:
    presets = sorted(file.stem for file in PRESETS_DIR.glob("*.yaml"))
    parser.add_argument("--preset", choices=presets, help="default: the full experiment")
    parser.add_argument("--directory", default=".", metavar="DIR", help="where results/ goes")
    parser.add_argument(
        "--configfile",
        "--configfiles",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="your settings, which override the preset's",
    )


def execute(arguments: Namespace) -> None:
    preset = [PRESETS_DIR / f"{arguments.preset}.yaml"] if arguments.preset else []
    configs = [str(Path(file).resolve()) for file in (*preset, *arguments.configfile)]
    command = [sys.executable, "-m", "snakemake"]
    command += ["--configfile", *configs] if configs else []
    command += ["--snakefile", str(BUNDLE_DIR / "Snakefile"), "--directory", arguments.directory]
    os.execv(sys.executable, [*command, *arguments.for_snakemake])
