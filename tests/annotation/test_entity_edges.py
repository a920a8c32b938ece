import pytest
from support.texts import text

from factmask.annotation.entity_edges import trim_entities


@pytest.mark.parametrize(
    ("marked", "entity"),
    [
        ("in [GPE the United States ]", "United States"),
        ("[ORG The Beatles ] sang", "Beatles"),
        ("saw [WORK_OF_ART The Hunger Games ]", "The Hunger Games"),
        ("[PERSON Ariana Grande 's ] album", "Ariana Grande"),
        ('[WORK_OF_ART " Serenity , " ]', "Serenity"),
        ("[CARDINAL no fewer than nine ]", "nine"),
        ("[MONEY More than $ 5 million ]", "$ 5 million"),
        ("in [DATE the 20th century ]", "the 20th century"),
        ("[WORK_OF_ART No More Heroes ]", "No More Heroes"),
        ("[CARDINAL as many ]", "many"),
        ("[ORG the ]", "the"),
    ],
)
def test_edges(marked, entity):
    trimmed = trim_entities(text(marked))
    [(start, end, _)] = trimmed.entities
    assert " ".join(trimmed.tokens[start:end]) == entity
