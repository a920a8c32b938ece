"""Writes annotation/tidying/casing.txt: how words and names are spelled in running English text.

It needs the network, and the package `faker`, whose given names are the commonest in the USA.
GPT-2's vocabulary is ordered by frequency in web text, and so tells "Apple" from "apple".
"""

import json
from pathlib import Path

from faker.providers.person import en_GB, en_US
from huggingface_hub import hf_hub_download
from wordfreq import top_n_list

from factmask.annotation.tidying import casing
from factmask.annotation.wordnet import Inflections, bases
from factmask.environment import Environment
from factmask.masking.shared.word_lists import FUNCTION_WORDS, NEGATIONS
from factmask.sources.receipts import Receipt

WORDS = 50_000


def main():
    wordnet = Receipt.issue("wordnet", Environment()).locate(Environment())
    lemmas = {name: set(spellings(wordnet, name)) for name in ("noun", "verb", "adj", "adv")}
    every = set().union(*lemmas.values())
    pieces = json.loads(Path(hf_hub_download("openai-community/gpt2", "vocab.json")).read_bytes())
    rank = {piece[1:]: number for piece, number in pieces.items() if piece[0] == "Ġ"}
    inflections = {name: Inflections(wordnet, name) for name in ("noun", "verb")}

    def is_in_wordnet(word):
        return word in every or any(
            base in lemmas[name]
            for name in inflections
            for base in (inflections[name].lemma(word), *bases(word, name))
        )

    def usual(word):
        known = [form for form in (word, word.title(), word.upper()) if form in rank]
        if word in FUNCTION_WORDS or word in NEGATIONS:
            return word
        if is_in_wordnet(word) and (word in rank or word.title() not in every or not known):
            is_a_name_too = word in rank or word.upper() in every
            return min(known, key=rank.get) if known and is_a_name_too else word
        return min(known, key=rank.get) if known else word.upper() * (word.upper() in every)

    frequent = [w for w in top_n_list("en", WORDS) if w.isascii() and w.isalpha() and len(w) > 1]
    words = {form for form in map(usual, frequent) if form and not form.istitle()} | {"a"}
    given = {*en_US.Provider.first_names, *en_GB.Provider.first_names}
    phrases = {
        " ".join(parts)
        for parts in (lemma.split("_") for lemma in lemmas["noun"])
        if 2 <= len(parts) <= 3
        and all(part.isalpha() and (part.istitle() or part == "of") for part in parts)
        and "_".join(parts).lower() not in every
        and any(part != "of" and part.lower() in words for part in parts)
    }
    sections = (words, {name for name in given if name.isalpha()}, phrases)
    text = "\n\n".join("\n".join(sorted(section)) for section in sections)
    Path(casing.__file__).with_suffix(".txt").write_text(f"{text}\n", "utf-8")


def spellings(wordnet, word_class):
    for line in (wordnet / f"data.{word_class}").read_text("utf-8").splitlines():
        if not line.startswith(" "):
            fields = line.split()
            yield from (word.partition("(")[0] for word in fields[4::2][: int(fields[3], 16)])


if __name__ == "__main__":
    main()
