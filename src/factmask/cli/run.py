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
        action="append",
        default=[],
        metavar="FILE",
        help="your settings, which override the preset's",
    )


def execute(arguments: Namespace) -> None:
    from factmask.workflow.config_files import check_file

    preset = [PRESETS_DIR / f"{arguments.preset}.yaml"] if arguments.preset else []
    configs, targets = list(map(str, preset)), []
    for names in arguments.configfile:
        for place, name in enumerate(names):
            if place and not _is_config(Path(name)):
                targets.append(name)
            else:
                check_file(Path(name))
                configs.append(str(Path(name).resolve()))
    command = [sys.executable, "-m", "snakemake"]
    command += ["--configfile", *configs] if configs else []
    command += ["--snakefile", str(BUNDLE_DIR / "Snakefile"), "--directory", arguments.directory]
    os.execv(sys.executable, [*command, *targets, *arguments.for_snakemake])


def _is_config(name: Path) -> bool:
    """As against a target that follows the configs."""
    is_output = not {"results", "resources"}.isdisjoint(name.parts[:1])
    return name.suffix.lower() in (".yaml", ".yml", ".json") and not is_output
