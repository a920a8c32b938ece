"""Writes vectors/kin.txt from WordNet: what each common word implies, and its opposites.

It downloads WordNet, unless its one argument is a folder in WordNet's database format.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from wordfreq import top_n_list

from factmask.environment import Environment
from factmask.masking.shared.word_lists import FUNCTION_WORDS, NEGATIONS
from factmask.sources.receipts import Receipt
from factmask.vectors import kin

WORDS = 30_000
CLASSES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
USUAL = 0.2  # of the count of a word's commonest sense; a rarer one would match by chance
STEPS_UP = {"n": 3, "v": 1, "a": 1, "r": 1}
# WordNet's pointers.
SAME = {"+", "\\", "<"}  # derivation, pertainym, participle
IMPLIED = {"@", "*", ">", "=", "&", "$"}  # hypernym, entailment, cause, attribute, similar, group


class WordNet:
    def __init__(self, folder):
        frequent = [w for w in top_n_list("en", WORDS) if w.isascii() and w.isalpha() and w[2:]]
        self.rank = {w: n for n, w in enumerate(frequent) if w not in FUNCTION_WORDS | NEGATIONS}
        self.members, self.pointers, self.senses = {}, {}, defaultdict(list)
        counts = Counter()
        for key, number, count in records(folder / "cntlist.rev"):
            word, _, kind = key.partition("%")
            counts[word, " nvara"[int(kind[0])], int(number)] = int(count)
        weights = defaultdict(dict)
        for letter, name in CLASSES.items():
            for offset, _, _, count, *rest in records(folder / f"data.{name}"):
                end = 2 * int(count, 16)
                self.members[letter, offset] = [w.partition("(")[0].lower() for w in rest[:end:2]]
                fields = rest[end + 1 :][: 4 * int(rest[end])]
                self.pointers[letter, offset] = list(zip(*[iter(fields)] * 4, strict=True))
            for word, _, count, *rest in records(folder / f"index.{name}"):
                for number, offset in enumerate(rest[-int(count) :], 1):
                    weights[word][letter, offset] = counts[word, letter, number] + 1 / number**2
        for word, own in weights.items():
            self.senses[word] = [sense for sense in own if own[sense] >= USUAL * max(own.values())]

    def words(self, synsets):
        """Those common words of which one of the synsets is a usual sense."""
        found = ((word, synset) for synset in synsets for word in self.members[synset])
        return {word for word, synset in found if word in self.rank and synset in self.senses[word]}

    def linked_synsets(self, synsets, kinds):
        pointers = (pointer for synset in synsets for pointer in self.pointers[synset])
        return {(c.replace("s", "a"), to) for kind, to, c, _ in pointers if kind in kinds}

    def linked_words(self, word, kinds):
        found = {
            self.members[letter.replace("s", "a"), offset][int(ends[2:], 16) - 1]
            for synset in self.senses[word]
            for kind, offset, letter, ends in self.pointers[synset]
            if kind in kinds and self.members[synset][int(ends[:2], 16) - 1] == word
        }
        return found & self.rank.keys()

    def implied(self, word):
        """Nearest first."""
        senses = self.senses[word]
        yield self.words(self.linked_synsets(senses, IMPLIED | SAME))
        for sense in senses:
            above = {sense}
            for _ in range(STEPS_UP[sense[0]]):
                yield self.words(above := self.linked_synsets(above, {"@"}))

    def opposites(self, word):
        return self.linked_words(word, {"!"}) | self.words(
            self.linked_synsets(self.senses[word], {"!"})
        )


def records(path):
    lines = path.read_text("utf-8").splitlines()
    return (line.split() for line in lines if not line.startswith(" "))  # the licence


def main(folder=None):
    folder = folder or Receipt.issue("wordnet", Environment()).locate(Environment())
    wordnet = WordNet(Path(folder))
    words = sorted(word for word in wordnet.rank if wordnet.senses[word])
    same, opposite = defaultdict(set), defaultdict(set)
    for word in words:
        found = wordnet.words(wordnet.senses[word]) | wordnet.linked_words(word, SAME)
        for table, others in ((same, found), (opposite, wordnet.opposites(word))):
            for other in others:
                table[word].add(other)
                table[other].add(word)
    lines = []
    for word in words:
        groups = [opposite[word] - same[word], same[word], *wordnet.implied(word)]
        taken, parts = [word], [[], [], []]
        for number, group in enumerate(groups):
            new = sorted(group - {*taken}, key=wordnet.rank.get)[: kin.MOST_KIN + 1 - len(taken)]
            taken += new
            parts[min(number, 2)] += new
        if any(parts):
            lines.append("|".join([word, *map(" ".join, parts)]))
    notice = (Path(folder) / "data.adv").read_text("utf-8").splitlines()
    licence = [f"# {' '.join(line.split()[1:])}".strip() for line in notice if line[0] == " "]
    Path(kin.__file__).with_suffix(".txt").write_text("\n".join([*licence, *lines, ""]), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
