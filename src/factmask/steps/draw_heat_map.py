"""Table 3 as a picture."""

from pathlib import Path

from factmask.evaluation.settings import TransferRow
from factmask.reporting import heat_map
from factmask.reporting.drawing import save_png
from factmask.reporting.overview import Overview


def run(
    intervals: list[Path],
    differences: list[Path],
    figure: Path,
    masks: list[str],
    transfer: list[TransferRow],
) -> None:
    save_png(heat_map.draw(Overview.read(intervals, differences, masks, transfer)), figure)
