"""Trains a tiny but real Stanza pipeline, laid out as Stanza's downloader leaves one."""

import json
from itertools import product

from stanza.models import lemmatizer, ner_tagger, tagger, tokenizer

PEOPLE = ["Anna Brandt", "David Novak", "Maria Moreau", "Peter Okafor"]
CITIES = ["Lisbon", "Toronto", "Oslo", "Madrid"]
VERBS = {"visited": "visit", "left": "leave", "loves": "love"}


def train_into(folder):
    work = folder / "training"
    work.mkdir(parents=True)
    sentences = [_sentence(*parts) for parts in product(PEOPLE, VERBS, CITIES)]
    conllu = _write(work / "all.conllu", "".join(map(_conllu, sentences)))
    entities = [[{"text": word, "ner": ner} for word, _, _, ner in words] for words in sentences]
    ner_file = _write(work / "ner.json", json.dumps(entities))
    paragraphs = [sentences[n : n + 1 + n % 3] for n in range(len(sentences))]
    raw = _write(work / "raw.txt", "\n\n".join(" ".join(map(_raw, p)) for p in paragraphs))
    ends = _write(work / "ends.txt", "\n\n".join("0".join(map(_ends, p)) for p in paragraphs))

    def options(processor, text):
        (folder / "en" / processor).mkdir(parents=True)
        target = ["--save_dir", str(folder / "en" / processor), "--save_name", "tiny.pt"]
        return [*target, "--shorthand", "en_tiny", "--device", "cpu", *text.split()]

    tokenizer.main([
        "--txt_file", raw, "--label_file", ends, "--conll_file", str(work / "tokens.conllu"),
        "--dev_txt_file", raw, "--dev_label_file", ends,
        "--mwt_json_file", _write(work / "mwt.json", "[]"),
        *options("tokenize", "--lang en --steps 150 --eval_steps 150 --report_steps 150 "
                 "--max_seqlen 100 --hidden_dim 16 --lr0 0.02 --batch_size 8"),
    ])  # fmt: skip
    files = ["--train_file", conllu, "--eval_file", conllu, "--output_file", str(work / "out")]
    small = "--no_pretrain --no_char --hidden_dim 24 --word_emb_dim 16 --dropout 0 --word_dropout 0"
    steps = "--max_steps 100 --eval_interval 100 --log_step 100"
    tagger.main([*files, *options("pos", f"--lang en {small} {steps} --lr 0.02 --batch_size 16")])
    lemmatizer.main([*files, *options("lemma", "--dict_only")])
    ner_tagger.main([
        "--train_file", ner_file, "--eval_file", ner_file,
        *options("ner", f"{small} {steps} --optim adam --lr 0.02 --batch_size 16"),
    ])  # fmt: skip
    processors = dict.fromkeys(("tokenize", "pos", "lemma", "ner"), "tiny")
    english = {name: {"tiny": {}} for name in processors}
    english |= {"lang_name": "English", "packages": {"default": processors}}
    _write(folder / "resources.json", json.dumps({"en": english}))


def _sentence(person, verb, city):
    first, last = person.split()
    return [
        (first, first, "PROPN", "B-PERSON"),
        (last, last, "PROPN", "E-PERSON"),
        (verb, VERBS[verb], "VERB", "O"),
        (city, city, "PROPN", "S-GPE"),
        (".", ".", "PUNCT", "O"),
    ]


def _conllu(words):
    lines = [
        f"{n}\t{word}\t{lemma}\t{pos}\t{pos}\t_\t{n - 1}\t{'dep' if n > 1 else 'root'}\t_\t_\n"
        for n, (word, lemma, pos, _) in enumerate(words, 1)
    ]
    return "".join(lines) + "\n"


def _raw(words):
    return " ".join(word[0] for word in words[:-1]) + "."


def _ends(words):
    """Per character: 1 ends a token and 2 a sentence."""
    return "0".join("1".rjust(len(word[0]), "0") for word in words[:-1]) + "2"


def _write(path, content):
    path.write_text(content)
    return str(path)
