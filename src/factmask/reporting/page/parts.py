"""The files that make the page. Planning reads this, so it imports nothing slow."""

from pathlib import Path

from factmask.files import digest

FOLDERS = [Path(__file__).parent, Path(__file__).parents[1] / "sections"]


def section_modules() -> list[str]:
    return sorted(
        f"factmask.reporting.sections.{file.stem}" for file in FOLDERS[1].glob("[a-z]*.py")
    )


def template_digests() -> dict[str, str]:
    """No fingerprint of Python code covers these."""
    files = (file for folder in FOLDERS for file in sorted(folder.iterdir()))
    return {file.name: digest(file) for file in files if file.suffix in (".html", ".css", ".js")}
