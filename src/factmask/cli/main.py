"""The entry point. Subcommands import their work lazily, so that start-up is quick."""

import gc
import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from factmask import __version__
from factmask.cli import audit, clean, compare, mask, predict, probe, run, score, show, step
from factmask.errors import FactmaskError

_COMMANDS = {
    "compare": compare,
    "probe": probe,
    "clean": clean,
    "run": run,
    "mask": mask,
    "predict": predict,
    "score": score,
    "audit": audit,
    "show": show,
    "step": step,
}


def program() -> None:
    main()
    gc.freeze()  # or Python searches all of torch for cycles as it ends


def main(argv: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(
        prog="factmask",
        description="Mask entities and word senses, and measure how fact verification transfers.",
    )
    parser.add_argument("--version", action="version", version=f"factmask {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        summary = (module.__doc__ or "").partition("\n")[0]
        module.add_arguments(
            commands.add_parser(name, help=summary, description=module.__doc__, allow_abbrev=False)
        )
    arguments, unknown = parser.parse_known_args(argv)
    if arguments.command == "run":
        arguments.for_snakemake = unknown
    elif unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    try:
        _COMMANDS[arguments.command].execute(arguments)
    except (FactmaskError, OSError) as error:
        sys.exit(f"factmask: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
