"""The page: each module of `sections` with the template of its name.

A section has `PLACE`, which orders them, `NAME` for the menu, and `section(report)`, which returns
a `Section`, or None where it has nothing to say. It may have a script of its name too.
"""

from importlib import import_module

from factmask.reporting import names
from factmask.reporting.heat_map import FULL_COLOUR
from factmask.reporting.page.frame import PageMaker
from factmask.reporting.page.parts import FOLDERS, section_modules
from factmask.reporting.page.report import Report


def render(report: Report) -> str:
    maker, sections = PageMaker(FOLDERS[1]), []
    maker.templates.globals |= {"direction": names.direction, "system_title": names.system_title}
    maker.templates.globals |= {"full_colour": FULL_COLOUR}
    for module in sorted(map(import_module, section_modules()), key=lambda module: module.PLACE):
        if section := module.section(report):
            key = module.__name__.rpartition(".")[2]
            sections.append(maker.section(key, module.NAME, *section))
    is_sample = report.description["data"] == "sample"
    return maker.page("factmask report" + " (sample data)" * is_sample, sections)
