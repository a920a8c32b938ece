"""From planted predictions, through the plan and the statistics, to sentences."""

import pytest
import yaml

from factmask.datasets.labels import LABEL_SPACES
from factmask.diagnosis.audit import AUDIT
from factmask.errors import FactmaskError
from factmask.evaluation.predictions import PREDICTIONS
from factmask.reporting.findings import findings
from factmask.reporting.overview import Overview
from factmask.steps import assess
from factmask.workflow.analysis import Analysis
from factmask.workflow.bundle import BUNDLE_DIR
from factmask.workflow.experiment import Experiment

PAIRS = 400
NO_WORDS = {"attended": {"words": 0}, "evidence": {"words": 0}}


def planted(cell):
    """The share of right answers."""
    if cell["method"] != "da":
        return 0.5
    away = cell["train"] != cell["eval"]
    shift = {"oa_ner": 0.2 * away, "deletion": -0.2, "basic_ner": 0.1 * (cell["seed"] - 1.7)}
    return (0.4 if away else 0.8) + shift.get(cell["mask"], 0)


def overview_of(folder, idle=None, **changes):
    """`idle` is a mask whose models do no better than a constant on dev."""
    config = yaml.safe_load((BUNDLE_DIR / "config.yaml").read_text())
    config["analysis"] = {"transfer": [{"method": "constant"}], "statistics": {"resamples": 200}}
    experiment = Experiment(config | {"masks": ["oa_ner", "deletion", "basic_ner"], **changes})
    plan, settings = Analysis(experiment), experiment.config.analysis
    for target in plan.targets:
        cells, labels = plan.assessed_cells(target), LABEL_SPACES[target].labels
        files = [folder / f"{target}{n}" for n in range(len(cells))]
        for file, cell in zip(files, cells, strict=True):
            right = round(planted(cell) * PAIRS)
            gold = [labels[n % 2] for n in range(PAIRS)]
            rows = [
                (str(n), str(n), label, label if n < right else labels[-1], 0, 0, 0, 0)
                for n, label in enumerate(gold)
            ]
            sources = {key: {"file": "sample"} for key in ("train_files", "eval_files")}
            about = {"labels": target, "beats_constant": cell["mask"] != idle, **sources}
            PREDICTIONS.write(file, PREDICTIONS.frame(rows), **about)
        outputs = [folder / f"{target}.{part}" for part in ("s", "l", "c", "intervals", "gains")]
        assess.run(files, *outputs, cells, plan.comparisons(target), settings.statistics)
    parts = ([folder / f"{t}.{part}" for t in plan.targets] for part in ("intervals", "gains"))
    return Overview.read(*parts, plan.masks, settings.transfer)


def sentences(overview, attention=NO_WORDS, audit=()):
    found = findings(overview, attention, AUDIT.frame(audit), {"phrases": ["an author"], "top": 2})
    return [sentence for finding in found for sentence in finding.sentences]


@pytest.fixture(scope="module")
def overview(tmp_path_factory):
    return overview_of(tmp_path_factory.mktemp("planted"))


def test_planted_effects_get_their_verdicts(overview):
    assert set(sentences(overview)) >= {
        "On FNC, the model trained on FEVER scores 40.0, against 80.0 for the one trained on FNC. "
        "The loss is significant.",
        "FNC → FEVER: OA-NER (+20.0) is significantly better than Lexicalized. Deletion (−20.0) is "
        "significantly worse than Lexicalized. Basic NER (+3.0) cannot be told apart from "
        "Lexicalized.",
        "FEVER → FNC: the best is Constant label, at 50.0. In Table 3, OA-NER has a higher mean.",
        "FNC → FNC: the best is Constant label, at 50.0. Every row of Table 3 has a higher mean.",
    }
    families = dict(overview.tests["family"].value_counts().rows())
    assert families == {"da_masks": 12, "methods": 4, "domains": 2}


def test_only_significant_cells_get_a_star(overview):
    scores = {row.name: [cell.score for cell in row.cells] for row in overview.mask_rows()}
    assert scores["oa_ner"] == ["80.0", "60.0*", "80.0", "60.0*"]
    assert scores["lexicalized"] == ["80.0", "40.0", "80.0", "40.0"]


def test_one_seed_gives_no_verdict(tmp_path):
    overview = overview_of(tmp_path, seeds=[1])
    assert overview.tests["p"].is_null().all() and overview.intervals["sd"].is_null().all()
    text = " ".join(sentences(overview))
    assert text.count("One seed gives no verdict.") == 6 and "significant" not in text


def test_no_verdict_rests_on_a_doubtful_cell(tmp_path):
    overview = overview_of(tmp_path, idle="oa_ner")
    scores = {row.name: [cell.score for cell in row.cells] for row in overview.mask_rows()}
    assert scores["oa_ner"] == ["80.0†", "60.0†", "80.0†", "60.0†"]
    assert overview.tests.filter(mask="oa_ner")["p"].is_null().all()
    text = " ".join(sentences(overview))
    assert "significantly better" not in text and "Deletion (−20.0) is significantly worse" in text
    assert "There is no verdict: the model does no better than a constant on dev." in text


def test_attention_and_give_aways_in_words(overview):
    attention = {
        "attended": {"words": 1200, "noun_share": 30, "entity_share_of_nouns": 43.1},
        "evidence": {"words": 9000, "noun_share": 35, "entity_share_of_nouns": 50},
    }
    audit = [
        ("fever", "lexicalized", "REFUTES", 1, "not", 80, 100, 80, 20, 40),
        ("fever", "lexicalized", "SUPPORTS", 1, "american", 70, 100, 70, 55, 7),
        ("fever", "lexicalized", "SUPPORTS", 90, "an author", 31, 34, 91, 55, 0.1),
        ("fever", "lexicalized", "REFUTES", None, "an author", 3, 34, 9, 20, -0.1),
        ("fever", "oa_ner", "REFUTES", 1, "not", 80, 100, 80, 20, 40),
        ("fever", "oa_ner", "SUPPORTS", 50, "american", 7, 10, 70, 55, 0.7),
    ]
    text = " ".join(sentences(overview, attention, audit))
    for part in (
        "Nouns are 30.0% of the 1,200 words",
        "Entities are 43.1% of those nouns, and 50.0% of all nouns",
        "80 of the 100 training claims with “not” are labelled REFUTES: 80%, against 20%",
        "31 of the 34 training claims with “an author” are labelled SUPPORTS",
        "Of FEVER's 2 strongest give-aways, 1 keep",
    ):
        assert part in text


def test_the_heat_map_asks_for_both_domains(tmp_path):
    with pytest.raises(FactmaskError, match="needs fnc and fever"):
        overview_of(tmp_path, seeds=[1], train_on=["fnc"])
