"""Saying which data a figure was measured on."""

from collections.abc import Mapping

_WEAKEST_FIRST = ("sample", "unofficial", "official")


def status_of(files: Mapping[str, str]) -> str:
    """Data is only as official as its least official file."""
    return min(files.values(), key=_WEAKEST_FIRST.index)


def caveat(files: Mapping[str, str]) -> str:
    if status_of(files) == "sample":
        return "SAMPLE DATA: generated pairs that show the workflow. The scores are not results."
    if unofficial := [name for name, status in files.items() if status != "official"]:
        return f"Not the official files: {', '.join(unofficial)}."
    return "All data files are the official ones."
