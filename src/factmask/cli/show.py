"""Print one pair under every mask.

In colour, a tag is green if both texts have it, and yellow if only one has.
"""

import os
import sys
from argparse import ArgumentParser, Namespace

from factmask.cli import options
from factmask.progress import printable

_FIRST = ("lexicalized", "deletion", "basic_ner", "oa_ner", "oa_ner_ss")
_BOLD, _GREEN, _YELLOW = "1", "1;32", "1;33"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("claim", metavar="CLAIM")
    parser.add_argument("evidence", nargs="+", metavar="EVIDENCE", help="one text, or several")
    parser.add_argument(
        "--mask", action="append", metavar="NAME", help=f"only this one: {options.MASKS}"
    )
    parser.add_argument(
        "--color",
        choices=["auto", "always", "never"],
        default="auto",
        help="auto is on a terminal, unless NO_COLOR is set",
    )
    options.add_annotator(parser)


def execute(arguments: Namespace) -> None:
    options.collect_garbage_rarely()
    options.expect_one_pipeline()

    from factmask.api.annotating import PairAnnotator
    from factmask.api.inputs import environment_of, raw_pairs
    from factmask.api.masker import load_mask
    from factmask.masking import registry
    from factmask.masking.shared.tags import TAG_MARK

    is_wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    in_colour = is_wanted if arguments.color == "auto" else arguments.color == "always"

    def styled(text: str, style: str) -> str:
        return f"\x1b[{style}m{printable(text)}\x1b[0m" if in_colour else printable(text)

    def shown(token: str, other: set[str]) -> str:
        if not token.startswith(TAG_MARK):
            return printable(token)
        return styled(token.removeprefix(TAG_MARK), _GREEN if token in other else _YELLOW)

    names = arguments.mask or [*_FIRST, *registry.names()]
    masks = {name: load_mask(name, None) for name in names}
    environment = environment_of(arguments.cache_dir, arguments.device)
    annotate = PairAnnotator.named(arguments.annotator, masks, environment)
    (texts,) = annotate(list(raw_pairs([(arguments.claim, arguments.evidence)])))
    for name, mask in masks.items():
        claim, evidence = mask(*texts)
        print(styled(name, _BOLD))
        for side, tokens, other in ("claim", claim, {*evidence}), ("evidence", evidence, {*claim}):
            print(f"  {side:9}", *(shown(token, other) for token in tokens))
