import re
from dataclasses import replace

from support.texts import masked, text

from factmask.masking import registry
from factmask.masking.shared.tags import display

CLAIM = "[PERSON Ann ] met [PERSON Bo ] in [GPE Oslo ]"
EVIDENCE = "[PERSON Bo ] left [FAC Heathrow ] with [PERSON Cy ] and [PERSON Ann ]"


def test_fine_types():
    assert masked("oa_ner_fine", CLAIM, EVIDENCE) == (
        "person-c1 met person-c2 in gpe-c1",
        "person-c2 left fac-e1 with person-e1 and person-c1",
    )


def test_shuffled_ids_keep_who_is_who_and_hide_the_order():
    firsts = set()
    for n in range(20):
        plain, shuffled, again = (
            " ".join(masked(name, f"{CLAIM} {n}", EVIDENCE))
            for name in ("oa_ner", "oa_ner_shuffled", "oa_ner_shuffled")
        )
        renamed = set(zip(plain.split(), shuffled.split(), strict=True))
        assert len(renamed) == len(set(plain.split())) == len(set(shuffled.split()))
        assert re.sub(r"\d", "", plain) == re.sub(r"\d", "", shuffled) and shuffled == again
        firsts.add(shuffled.split()[0])
    assert len(firsts) > 4


def test_content_words_match_by_lemma_and_negation_stays():
    claim = replace(
        text("[PERSON Ann ] never sang old songs", {"sang": "sing", "songs": "song"}),
        pos=["PROPN", "ADV", "VERB", "ADJ", "NOUN"],
    )
    evidence = replace(text("They sing a new song"), pos=["PRON", "VERB", "DET", "ADJ", "NOUN"])
    assert tuple(map(display, registry.load("oa_content")(claim, evidence))) == (
        "person-c1 never verb-c1 adjective-c1 noun-c1",
        "They verb-c1 a adjective-e1 noun-c1",
    )
