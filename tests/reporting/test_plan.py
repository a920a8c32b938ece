import pytest
import yaml
from snakemake.utils import update_config

from factmask.errors import FactmaskError
from factmask.workflow.analysis import Analysis
from factmask.workflow.bundle import BUNDLE_DIR
from factmask.workflow.experiment import Experiment


def plan(**overrides):
    values = yaml.safe_load((BUNDLE_DIR / "config.yaml").read_text())
    update_config(values, overrides)
    return Analysis(Experiment(values))


def masks_of(cells):
    return {cell["mask"] for cell in cells}


def test_a_baseline_runs_under_every_mask_only_if_it_is_compared():
    assert masks_of(plan().scored_cells("claim_only")) == {"lexicalized"}
    assert len(masks_of(plan(compare=["da", "claim_only"]).scored_cells("claim_only"))) == 5


def test_a_new_row_needs_only_naming():
    rows = [{"method": "da", "mask": "oa_ner", "name": "masked"}, {"method": "constant"}]
    analysis = plan(masks=["deletion"], analysis={"transfer": rows})
    assert masks_of(analysis.transfer_cells()) == {"oa_ner", "lexicalized"}
    assert masks_of(analysis.scored_cells("da")) == {"deletion"}
    assessed = {(c["method"], c["mask"], c["train"]) for c in analysis.assessed_cells("fnc")}
    compared = {system for _, *systems in analysis.comparisons("fnc") for system in systems}
    assert compared == assessed and ("da", "oa_ner", "fnc") in assessed


def test_further_sets_have_their_own_families_and_may_be_absent():
    analysis = plan(sample=True)
    assert analysis.targets == ["fnc", "fever", "fever_nearest"]
    main, further = ({c[0] for c in analysis.comparisons(t)} for t in ("fever", "fever_nearest"))
    assert main and further == {f"{family}_extra" for family in main}


@pytest.mark.parametrize(
    ("analysis", "message"),
    [
        ({"transfer": [{"method": "constnt"}]}, "analysis.transfer: .*Did you mean 'constant'"),
        ({"transfer": [{"method": "da", "mask": "oaner"}]}, "Did you mean 'oa_ner'"),
        ({"transfer": [{"method": "da"}, {"method": "da", "mask": "oa_ner"}]}, "Give one a `name`"),
        ({"also_evaluate_on": ["fever_nerest"]}, "Did you mean 'fever_nearest'"),
        ({"statistics": {"confidence": 95}}, "analysis.statistics.confidence: .*less than 1"),
        ({"table2": {"claims": "x"}}, "Did you mean 'claim'"),
    ],
)
def test_mistakes_are_explained(analysis, message):
    with pytest.raises(FactmaskError, match=message):
        plan(analysis=analysis)
