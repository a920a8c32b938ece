"""What every page has: its templates' filters, its menu, its style and its policy."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from factmask.reporting import names


class PageMaker:
    """From the templates, styles and scripts of this folder and one other."""

    def __init__(self, folder: Path) -> None:
        self._folders = [Path(__file__).parent, folder]
        self.templates = Environment(
            loader=FileSystemLoader(self._folders),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.templates.filters |= {
            "name": names.title,
            "meaning": names.meaning,
            "number": names.number,
            "p": names.p_text,
            "base64": lambda data: base64.b64encode(data).decode(),
        }

    def section(
        self, key: str, name: str, heading: str, content: Mapping[str, object]
    ) -> dict[str, str]:
        """`name` is for the menu, and `content` for the template of that key."""
        body = self.templates.get_template(f"{key}.html").render(content)
        return {"id": key, "name": name, "heading": heading, "body": body}

    def page(self, title: str, sections: Sequence[Mapping[str, str]]) -> str:
        """All content is escaped, and the page's policy lets no script run but its own."""
        script, style = (
            "".join(file.read_text("utf-8") for f in self._folders for file in sorted(f.glob(kind)))
            for kind in ("*.js", "*.css")
        )
        digest = hashlib.sha256(script.encode()).digest()
        return self.templates.get_template("page.html").render(
            title=title, sections=sections, script=script, digest=digest, style=style
        )
