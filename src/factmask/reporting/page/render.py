"""The page: each module of `sections` with the template of its name.

A section has `PLACE`, which orders them, `NAME` for the menu, and `section(report)`, which returns
a `Section`, or None where it has nothing to say. It may have a script of its name too.
"""

import base64
import hashlib
from importlib import import_module
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from factmask.reporting import names
from factmask.reporting.heat_map import FULL_COLOUR
from factmask.reporting.page.parts import FOLDERS, section_modules
from factmask.reporting.page.report import Report


def render(report: Report) -> str:
    """All content is escaped, and the page's policy lets no script run but its own."""
    templates = Environment(
        loader=FileSystemLoader(FOLDERS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"name": names.title, "meaning": names.meaning, "number": names.number}
    templates.filters |= {"p": names.p_text, "base64": lambda data: base64.b64encode(data).decode()}
    templates.globals |= {"direction": names.direction, "system_title": names.system_title}
    templates.globals |= {"full_colour": FULL_COLOUR}
    sections: list[dict[str, Any]] = []
    for module in sorted(map(import_module, section_modules()), key=lambda module: module.PLACE):
        if section := module.section(report):
            key = module.__name__.rpartition(".")[2]
            body = templates.get_template(f"{key}.html").render(section.content)
            sections.append(
                {"id": key, "name": module.NAME, "heading": section.heading, "body": body}
            )
    script, style = (
        "".join(file.read_text("utf-8") for f in FOLDERS for file in sorted(f.glob(pattern)))
        for pattern in ("*.js", "*.css")
    )
    digest = hashlib.sha256(script.encode()).digest()
    page = templates.get_template("page.html")
    is_sample = report.description["data"] == "sample"
    return page.render(
        sections=sections, script=script, digest=digest, style=style, is_sample=is_sample
    )
