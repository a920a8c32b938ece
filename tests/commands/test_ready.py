"""`ready` itself, whose encoder is downloaded."""

import io
import pickle
import shutil
from pathlib import Path

import polars as pl
import pytest

import factmask
from factmask.api.sources import kind_of
from factmask.models.ready.parts import read_parts
from factmask.models.ready.settings import PARTS

ROOT = Path(__file__).parents[2]
PAIRS = {
    "SUPPORTS": ("Clara Voss runs a bakery.", "Clara Voss has run her own bakery since 1990."),
    "REFUTES": ("The bridge opened in 1932.", "The bridge opened in 1957, after long delays."),
    "NOT ENOUGH INFO": ("Clara Voss has three children.", "The lake freezes every winter."),
}


@pytest.fixture(scope="module")
def ready():
    return factmask.Model("ready")


def test_plain_pairs_get_their_labels(ready):
    assert [answer.label for answer in ready.predict_pairs(PAIRS.values())] == list(PAIRS)
    assert ready.probabilities([PAIRS["NOT ENOUGH INFO"]], "fnc").argmax() == 3
    assert ready.predict("", "").label is None


@pytest.mark.parametrize(
    "claim",
    ["The film is a creative work.", "A comet is not a dead body.", "Paris is a city."],
)
def test_a_plausible_claim_is_not_decided_by_evidence_on_something_else(ready, claim):
    evidence = "Tarnby United . The club was founded in 1895 , and plays in the second division ."
    assert ready.predict(claim, evidence).label == "NOT ENOUGH INFO"


def test_other_names_and_other_company_change_no_digit(ready):
    renamed = [text.replace("Clara Voss", "Omar Haddon") for text in PAIRS["SUPPORTS"]]
    assert ready.predict(*renamed) == ready.predict_pairs(PAIRS.values())[0]


def test_the_deciding_sentence_is_found_at_the_end_of_a_long_text(ready):
    claim, evidence = PAIRS["REFUTES"]
    filler = " ".join(f"Farm {n} grows wheat and keeps some sheep." for n in range(300))
    assert ready.predict(claim, f"{filler} {evidence}").label == "REFUTES"


def test_the_first_example_of_the_readme_prints_its_verdicts(run, capsys):
    readme = (ROOT / "README.md").read_text()
    line = next(x for x in readme.splitlines() if x.startswith("factmask "))
    _, *arguments, file = line.split()
    assert arguments == ["predict", "ready"]
    run(*arguments, ROOT / file)
    printed = pl.read_csv(io.StringIO(capsys.readouterr().out))
    assert printed["prediction"].to_list() == list(PAIRS)


def test_a_pickle_is_small_and_the_parts_are_within_their_limit(ready):
    assert pickle.loads(data := pickle.dumps(ready)).name == "ready" and len(data) < 2_000
    assert PARTS.stat().st_size < 5e6 and "head/weight" in read_parts(PARTS)


def test_a_model_folder_wins_the_name(run):
    assert (kind_of("ready"), kind_of(Path("ready"))) == ("ready", "folder")
    shutil.copytree(next((ROOT / "tests/released").rglob("model.json")).parent, "ready")
    assert kind_of("ready") == "folder"


@pytest.mark.parametrize("option", [{"mask": "x.py"}, {"model_labels": {0: "REFUTES"}}])
def test_the_options_of_other_models_are_refused(option):
    with pytest.raises(factmask.FactmaskError, match="is only for"):
        factmask.Model("ready", **option)
