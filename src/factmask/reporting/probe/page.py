"""A probe as a page, and as the text that is printed."""

import re
import textwrap
from difflib import SequenceMatcher
from pathlib import Path

from factmask.diagnosis.probe.figures import Json
from factmask.progress import printable
from factmask.reporting.names import counted, listed, number
from factmask.reporting.page.frame import PageMaker
from factmask.reporting.probe.findings import TYPE_TITLES, findings, headline, interval, kind_title

# By template: its name in the menu, its heading, and the part of the results that it needs.
_SECTIONS = {
    "scores": ("Scores", "Scores beside the baselines", "scores"),
    "names": ("Names", "Verdicts that flip with other names", "rename_flip_rate"),
    "evidence": ("Evidence", "Verdicts without the right evidence", "evidence"),
    "behaviour": ("Behaviour", "Behaviour on made-up pairs", "behaviour"),
    "calibration": ("Calibration", "Confidence against accuracy", "calibration"),
}
_WORD = re.compile(r"\w+|\W+")


def as_page(probe: Json) -> str:
    maker = PageMaker(Path(__file__).parent)
    maker.templates.filters |= {"cell": _cell, "kind": kind_title, "marked": _marked}
    maker.templates.filters |= {"listed": listed, "type": TYPE_TITLES.__getitem__}
    shown = {key: parts for key, (*parts, needed) in _SECTIONS.items() if probe[needed] is not None}
    opening = {"findings": findings(probe), "about": _about(probe), "shown": shown}
    sections = [maker.section("findings", "Findings", headline(probe), opening)]
    sections += [maker.section(key, name, heading, probe) for key, (name, heading) in shown.items()]
    return maker.page(f"factmask probe of {probe['model']}", sections)


def as_text(probe: Json) -> str:
    lines = [textwrap.fill(printable(_about(probe)), 100, break_on_hyphens=False), ""]
    for finding in findings(probe):
        lines.append(textwrap.fill(finding.text, 100, initial_indent="- ", subsequent_indent="  "))
    return "\n".join(lines)


def _about(probe: Json) -> str:
    size = counted(probe["pairs_in_file"], "pair")
    size = (
        f"a sample of {probe['pairs']:,} of {size}"
        if probe["pairs"] < probe["pairs_in_file"]
        else size
    )
    source = f" from {probe['file']}" * (probe["file"] != "pairs")
    level = f"{100 * probe['confidence']:g}%"
    return f"{probe['model']}, on {size}{source}. Brackets hold {level} intervals."


def _cell(figure: Json | None, layout: str = ".1f") -> str | tuple[str, str]:
    return (number(figure["value"], layout), interval(figure, layout)) if figure else "–"


def _marked(text: str, other: str) -> list[tuple[str, bool]]:
    """Its stretches, each with whether the other text differs there. A new text has no marks."""
    words, matcher = _WORD.findall(text), SequenceMatcher(autojunk=False)
    matcher.set_seqs(words, _WORD.findall(other))
    stretches = [
        ("".join(words[a:b]), kind != "equal") for kind, a, b, _, _ in matcher.get_opcodes()
    ]
    same = sum(len(part.strip()) for part, differs in stretches if not differs)
    return (
        [stretch for stretch in stretches if stretch[0]]
        if 2 * same > len(text)
        else [(text, False)]
    )
