"""Trains a tiny but real Stanza pipeline, laid out as Stanza's downloader leaves the English one.

It has the same stages, and its tagger and NER depend on word vectors and character models.
"""

import hashlib
import json
from itertools import product

import torch
from stanza.models import charlm, lemmatizer, mwt_expander, ner_tagger, tagger, tokenizer
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab

PEOPLE = ["Anna Brandt", "David Novak", "Maria Moreau", "Peter Okafor"]
CITIES = ["Lisbon", "Toronto", "Oslo", "Madrid"]
VERBS = {"visited": "visit", "left": "leave", "loves": "love", "cannot": "can"}
STAGES = ("tokenize", "mwt", "pos", "lemma", "ner")
HELPERS = ("pretrain", "forward_charlm", "backward_charlm")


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
    model = {name: folder / "en" / name / "tiny.pt" for name in (*STAGES, *HELPERS)}
    for path in model.values():
        path.parent.mkdir(parents=True)

    def options(processor, text):
        target = ["--save_dir", str(model[processor].parent), "--save_name", "tiny.pt"]
        return [*target, "--shorthand", "en_tiny", "--device", "cpu", *text.split()]

    vocabulary = PretrainedWordVocab(["can", "not", "left"], lower=True)
    Pretrain(vocab=vocabulary, emb=torch.ones(len(vocabulary), 2)).save(str(model["pretrain"]))
    for way in ("forward", "backward"):
        charlm.main([
            "--train_file", raw, "--eval_file", raw, "--direction", way, "--no_checkpoint",
            *options(f"{way}_charlm", "--epochs 1 --char_hidden_dim 4 --char_emb_dim 4 "
                     "--batch_size 4 --cutoff 0"),
        ])  # fmt: skip
    tokenizer.main([
        "--txt_file", raw, "--label_file", ends, "--conll_file", str(work / "tokens.conllu"),
        "--dev_txt_file", raw, "--dev_label_file", ends,
        "--mwt_json_file", _write(work / "mwt.json", '[[["cannot", ["can", "not"]], 9]]'),
        *options("tokenize", "--lang en --steps 150 --eval_steps 150 --report_steps 150 "
                 "--max_seqlen 100 --hidden_dim 16 --lr0 0.02 --batch_size 8"),
    ])  # fmt: skip
    files = ["--train_file", conllu, "--eval_file", conllu, "--output_file", str(work / "out")]
    mwt_expander.main([*files, "--gold_file", conllu, *options("mwt", "--lang en --dict_only")])
    small = (
        "--hidden_dim 24 --word_emb_dim 2 --dropout 0 --word_dropout 0 --max_steps 100 "
        "--eval_interval 100 --log_step 100 --lr 0.02 --batch_size 16 --charlm --char_hidden_dim 4 "
        f"--charlm_shorthand tiny --wordvec_pretrain_file {model['pretrain']} "
        f"--charlm_forward_file {model['forward_charlm']} "
        f"--charlm_backward_file {model['backward_charlm']}"
    )
    tagger.main([*files, *options("pos", f"--lang en {small} --word_emb_dim 16")])
    lemmatizer.main([*files, *options("lemma", "--dict_only")])
    ner_tagger.main([
        "--train_file", ner_file, "--eval_file", ner_file, *options("ner", f"{small} --optim adam")
    ])  # fmt: skip
    english = {
        name: {"tiny": {"md5": hashlib.md5(path.read_bytes()).hexdigest()}}
        for name, path in model.items()
    }
    for name in ("pos", "ner"):
        english[name]["tiny"]["dependencies"] = [{"model": m, "package": "tiny"} for m in HELPERS]
    english["depparse"] = {"absent": {"md5": "0"}}  # a stage that factmask must not ask for
    default = dict.fromkeys(STAGES, "tiny") | {"depparse": "absent"}
    english |= {"lang_name": "English", "packages": {"default": default}}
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


def _conllu(tokens):
    lines, n = [], 0
    for token, lemma, pos, _ in tokens:
        words = [(token, lemma, pos)]
        if token == "cannot":
            lines.append(f"{n + 1}-{n + 2}\t{token}" + "\t_" * 8)
            words = [("can", "can", "AUX"), ("not", "not", "PART")]
        for word, its_lemma, tag in words:
            n += 1
            head = f"{n - 1}\t{'dep' if n > 1 else 'root'}"
            lines.append(f"{n}\t{word}\t{its_lemma}\t{tag}\t{tag}\t_\t{head}\t_\t_")
    return "\n".join(lines) + "\n\n"


def _raw(words):
    return " ".join(word[0] for word in words[:-1]) + "."


def _ends(words):
    """Per character: 1 ends a token, 2 a sentence, and 3 a token of several words."""
    ends = (("3" if word == "cannot" else "1").rjust(len(word), "0") for word, *_ in words[:-1])
    return "0".join(ends) + "2"


def _write(path, content):
    path.write_text(content)
    return str(path)
