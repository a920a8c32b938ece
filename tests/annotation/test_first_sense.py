from factmask.annotation.first_sense import FirstSense
from factmask.annotation.text import Text
from factmask.annotation.wordnet import read_lexicon


def test_first_senses_in_the_real_wordnet(download):
    lemmas = ["the", "Dog", "enter", "flight", "zzzq", "run", "run"]
    pos = ["DET", "NOUN", "VERB", "NOUN", "NOUN", "NOUN", "VERB"]
    spans = FirstSense(read_lexicon(download("wordnet"))).tag(Text(lemmas, lemmas, pos, [0], []))
    assert {span.start: span.label for span in spans} == {
        1: "noun.animal", 2: "verb.motion", 3: "noun.group", 5: "noun.act", 6: "verb.motion",
    }  # fmt: skip
