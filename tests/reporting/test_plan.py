import pytest
from support.scores import plan

from factmask.errors import FactmaskError


def masks_of(files, method):
    return {file.split("/")[-1].removesuffix(".parquet") for file in files if f"/{method}/" in file}


def test_a_baseline_runs_under_every_mask_only_if_it_is_compared():
    for compare, masks in ([], 1), (["claim_only"], 5), (["claim_only/lexicalized"], 1):
        assert len(masks_of(plan(compare=["da", *compare]).all_scores(), "claim_only")) == masks


def test_a_new_row_needs_only_naming():
    rows = [{"method": "da", "mask": "oa_ner", "name": "masked"}, {"method": "constant"}]
    analysis = plan(masks=["deletion"], analysis={"transfer": rows})
    assert masks_of(analysis.transfer_scores(), "da") == {"oa_ner"}
    assert masks_of(analysis.compared_scores(), "da") == {"deletion"}
    assert masks_of(analysis.all_scores(), "da") == {"lexicalized", "deletion", "oa_ner"}


def test_further_sets_have_their_own_families_and_may_be_absent():
    design = plan(sample=True).design
    assert design.further == ["fever_nearest"]
    main, further = (
        {c.family for c in design.comparisons() if c.target == target}
        for target in ("fever", "fever_nearest")
    )
    assert main and further == {f"{family}_extra" for family in main}


def test_other_domains_bring_no_set_of_the_papers():
    analysis = plan(train_on=["scifact"], evaluate_on=["scifact", "symmetric"])
    assert analysis.design.further == [] and analysis.datasets == ["scifact", "symmetric"]
    with pytest.raises(FactmaskError, match="Table 3 needs fnc and fever"):
        analysis.table3_scores()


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
