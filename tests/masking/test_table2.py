"""The paper's Table 2."""

import pytest
from support.texts import masked

CLAIM = (
    "With [ORG Singapore Airlines ] , the [PRODUCT {noun.artifact Airbus A380 } ] "
    "{verb.motion entered } commercial {noun.act service } ."
)
EVIDENCE = (
    "The A380 {verb.stative made } its [ORDINAL first ] {noun.cognition flight } on "
    "[DATE 27 {noun.time April } 2005 ] and {verb.motion entered } commercial {noun.act service } "
    "on [DATE 25 October 2007 ] with [ORG Singapore Airlines ] ."
)
TABLE = {
    "lexicalized": (
        "With Singapore Airlines , the Airbus A380 entered commercial service .",
        "The A380 made its first flight on 27 April 2005 and entered commercial service on "
        "25 October 2007 with Singapore Airlines .",
    ),
    "deletion": (
        "With , the entered commercial service .",
        "The A380 made its flight on and entered commercial service on with .",
    ),
    "basic_ner": (
        "With organization , the misc entered commercial service .",
        "The A380 made its ordinal flight on date and entered commercial service on date with "
        "organization .",
    ),
    "oa_ner": (
        "With organization-c1 , the misc-c1 entered commercial service .",
        "The A380 made its ordinal-e1 flight on date-e1 and entered commercial service on date-e2 "
        "with organization-c1 .",
    ),
    "oa_ner_ss": (
        "With organization-c1 , the artifact-c1 motion-c1 commercial act-c1 .",
        "The A380 stative its ordinal-e1 cognition-e1 on date-e1 and motion-c1 commercial act-c1 "
        "on date-e2 with organization-c1 .",
    ),
}


@pytest.mark.parametrize("name", TABLE)
def test_table2(name):
    assert masked(name, CLAIM, EVIDENCE) == TABLE[name]
