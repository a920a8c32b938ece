"""What published data sets call their claims, evidence and labels."""

from pathlib import Path

BODY_ID, BODY = "Body ID", "articleBody"

# One holds for a file that has all of its values and none of its keys.
COLUMN_NAMES = (
    {"claim": "hypothesis", "evidence": "premise"},
    {"claim": "sentence2", "evidence": "sentence1"},
    {"claim": "Headline", "evidence": BODY},
    {"claim": "Headline", "evidence": BODY_ID},
    {"label": "gold_label"},
    {"label": "Stance"},
    {"label": "verdict"},
)


def bodies_beside(stances: Path) -> Path | None:
    """As `train_bodies.csv` goes with `train_stances.csv`, or else the folder's only such file."""
    found = [file for file in stances.parent.glob("*bodies*.csv*") if file != stances]
    twins = [file for file in found if file.name == stances.name.replace("stances", "bodies")]
    candidates = twins or found
    return candidates[0] if "stances" in stances.name and len(candidates) == 1 else None
