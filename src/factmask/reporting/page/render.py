"""Filling in the page's template."""

import base64
import hashlib
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from factmask.reporting.findings import p_text
from factmask.reporting.heat_map import FULL_COLOUR, colour
from factmask.reporting.names import family_title, system_title, title

_FOLDER = Path(__file__).parent


def render(**content: Any) -> str:
    """All content is escaped, and the page's policy lets no script run but its own."""
    templates = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"name": title, "colour": colour, "p": p_text, "base64": _base64}
    templates.filters["number"] = _number
    script, style = ((_FOLDER / name).read_text("utf-8") for name in ("page.js", "page.css"))
    return templates.get_template("page.html").render(
        script=script,
        script_digest=hashlib.sha256(script.encode()).digest(),
        style=style,
        full_colour=FULL_COLOUR,
        family_title=family_title,
        system_title=system_title,
        **content,
    )


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _number(value: float | None, layout: str = ".1f") -> str:
    return "–" if value is None else format(value, layout).replace("-", "−")
