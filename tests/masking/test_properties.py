import re
from collections import defaultdict

from hypothesis import given
from hypothesis import strategies as st
from support.texts import masked

from factmask.masking.shared.containment import Names

NAMES = ["Ann", "Lee", "Oslo", "West", "2", "million"]
TYPES = ["PERSON", "ORG", "GPE", "CARDINAL", "NORP", "DATE"]

entities = st.builds(
    lambda label, words: f"[{label} {' '.join(words)} ]",
    st.sampled_from(TYPES),
    st.lists(st.sampled_from(NAMES), min_size=1, max_size=3),
)
words = st.sampled_from(["saw", ".", "{noun.person singer }", "{verb.motion ran }"])
sides = st.lists(entities | words, max_size=12).map(" ".join)
overlap_masks = st.sampled_from(["oa_ner", "oa_ner_ss"])


@given(overlap_masks, sides, sides)
def test_ids_count_from_one_without_gaps(name, claim, evidence):
    masked_claim, masked_evidence = masked(name, claim, evidence)
    ids = defaultdict(dict)
    for kind, number in re.findall(r"(\w+-[ce])(\d+)", f"{masked_claim} {masked_evidence}"):
        ids[kind][int(number)] = None
    assert all(list(seen) == list(range(1, len(seen) + 1)) for seen in ids.values())
    assert not re.search(r"-e\d", masked_claim)


@given(overlap_masks, sides, sides, entities)
def test_a_shared_entity_has_one_tag_on_both_sides(name, claim, evidence, shared):
    masked_sides = masked(name, f"{claim} {shared}", f"{evidence} {shared}")
    in_claim, in_evidence = (side.split()[-1] for side in masked_sides)
    assert in_claim == in_evidence
    assert re.fullmatch(r"\w+-c\d+", in_claim)


@given(sides, sides, st.sampled_from(NAMES))
def test_swapping_a_name_for_an_unseen_one_changes_nothing(claim, evidence, name):
    swapped = (re.sub(rf"\b{name}\b", "Zyx", side) for side in (claim, evidence))
    assert masked("oa_ner", *swapped) == masked("oa_ner", claim, evidence)


@given(st.lists(st.frozensets(st.sampled_from(NAMES), min_size=1), max_size=15))
def test_the_index_of_names_finds_what_comparing_all_finds(all_words):
    names = Names()
    for number, new in enumerate(all_words):
        expected = [n for n, old in enumerate(all_words[:number]) if old <= new or new <= old]
        assert names.related(new) == expected
        names.add(number, new)
