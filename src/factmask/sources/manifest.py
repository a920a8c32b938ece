"""Everything that factmask downloads, with checksums and mirrors."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Download:
    """One file, the same at each of its mirrors."""

    name: str
    checksum: str  # "sha256:…" or "md5:…"
    mirrors: tuple[str, ...]  # the folders that hold it: addresses, or "channel::subdir" of conda
    keep: tuple[str, ...] = ()  # if given, the file is an archive and only these folders stay


@dataclass(frozen=True)
class Origin:
    """A place to get a source: a whole download, or one of the folders kept from it."""

    download: Download
    folder: str | None = None  # or a file within one
    sha256: str | None = None  # of the source, if it is a file


_GITHUB = "https://raw.githubusercontent.com"
_FEVER = ("https://fever.ai/download/fever", "https://zenodo.org/records/4925954/files")
_FNC_COMMIT = "29d473af2d15278f0464d5e41e4cbe7eb58231f2"
_FNC = (f"{_GITHUB}/FakeNewsChallenge/fnc-1/{_FNC_COMMIT}",)
_SYMMETRIC = f"{_GITHUB}/TalSchuster/FeverSymmetric"
_SYMMETRIC_1 = (f"{_SYMMETRIC}/6d5ec43a37748a9f4e4006fb848ae0639fe33515/symmetric_v0.1",)
_SYMMETRIC_2 = (f"{_SYMMETRIC}/7a0d73cb6744815c4c6ac54ebbd1951009a154c4/symmetric_v0.2",)
_CLIMATE = (f"{_GITHUB}/tdiggelm/climate-fever-dataset/1.0.1/dataset",)
_CHECK_COVID = (f"{_GITHUB}/posuer/Check-COVID/3ae70f8/Check-COVID",)
_FACTCHECK = (f"{_GITHUB}/yuxiaw/Factcheck-GPT/a9e6a04/subtasks",)
_SUMMEDITS = (f"{_GITHUB}/salesforce/factualNLG/0da1dfa/data/summedits",)
_SNLI = f"{_GITHUB}/acmi-lab/counterfactually-augmented-data/6f232a1/NLI"
_ARC = (f"{_GITHUB}/UKPLab/coling2018_fake-news-challenge/6446c44/data/fnc-1/corpora/ARC",)
_SCIFACT = Download(
    "data.tar.gz",
    "sha256:11c621288d41ac144d29b13b0f8503b3820b7d6e8b1f6ff24dff335c196d76be",
    ("https://scifact.s3-us-west-2.amazonaws.com/release/latest",),
    keep=("data",),
)
_GLOVE_COMMIT = "1db2080b2d94def6e5b0386a523102f9d8849e9d"
_NLTK = (f"{_GITHUB}/nltk/nltk_data/gh-pages/packages/corpora",)
_ALL_NLTK_DATA = Download(
    "nltk_data-2022.05.27-ha770c72_0.tar.bz2",
    "sha256:d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e",
    ("conda-forge::linux-64",),
    keep=("lib/nltk_data/corpora/wordnet", "lib/nltk_data/corpora/semcor"),
)


def _file(name: str, mirrors: tuple[str, ...], sha256: str) -> tuple[Origin, ...]:
    return (Origin(Download(name, f"sha256:{sha256}", mirrors), sha256=sha256),)


def _corpus(name: str, md5: str) -> tuple[Origin, ...]:
    return (
        Origin(Download(f"{name}.zip", f"md5:{md5}", _NLTK, keep=(name,)), name),
        Origin(_ALL_NLTK_DATA, f"lib/nltk_data/corpora/{name}"),
    )


def _spacy_pipeline(name: str, sha256: str) -> tuple[Origin, ...]:
    folder = f"site-packages/{name}/{name}-3.8.0"
    package = f"spacy-model-{name}-3.8.0-pyhd8ed1ab_0.conda"
    download = Download(package, f"sha256:{sha256}", ("conda-forge::noarch",), keep=(folder,))
    return (Origin(download, folder),)


_DATA_FILES = {
    ("fever", _FEVER): {
        "train.jsonl": "eba7e8f87076753f8494718b9a857827af7bf73e76c9e4b75420207d26e588b6",
        "shared_task_dev.jsonl": "e89865bfe1b4dd054e03dd57d7241a6fde24862905f31117cf0cd719f7c78df7",
        "wiki-pages.zip": "4b06d95da6adf7fe02d2796176c670dacccb21348da89cba4c50676ab99665f2",
    },
    ("fnc", _FNC): {
        "train_stances.csv": "89d2e76db8ddb3a68d9dc7e572bc84c3cba7fb61827b3ee10925885245d7d167",
        "train_bodies.csv": "f1960cf7aa6972a9308aedbd3b393ab773893604d7d323378b75f66112f0c27a",
        "competition_test_stances.csv": (
            "39d5c2572e61d2f65116fdd20183aeff533abaf26134078966c337e6a8ec3329"
        ),
        "competition_test_bodies.csv": (
            "60c9eeb15b904764d2e6512eaea31c6edf148206867284a281e11c29c9919046"
        ),
    },
    ("symmetric", _SYMMETRIC_1): {
        "fever_symmetric_generated.jsonl": (
            "83a4aac042192ebc159b4478dc5316f9e25094e41ddc97c3b1cea825ad2943eb"
        ),
    },
    ("symmetric", _SYMMETRIC_2): {
        "fever_symmetric_dev.jsonl": (
            "1d43d016da9264de2139cd10edd459ffbeac84f1fd85d60b70ab6ef63d283f81"
        ),
    },
    ("climate_fever", _CLIMATE): {
        "climate-fever.jsonl": "8a4b9032d861be482ffb49dddfd283ffa6089e654f1e968040011882c5eb6e0b",
    },
    ("check_covid", _CHECK_COVID): {
        "Check-COVID_all.json": "008b930570d374530528efa9edc6b2a029189a6d21b844ce1857324039d9e697",
        "corpus.json": "2a56084b933f28ec02781a9e501082683ca4b9c4c1c6c8530190d6fb0002ce42",
    },
    ("factcheck_bench", _FACTCHECK): {
        "subtask3_claim_evidence_stance.jsonl": (
            "3bfa17d7b37bca82bcc0aacf69a8bbd85cffe117d337c95cf7c3b00e34b98d1a"
        ),
    },
    ("summedits", _SUMMEDITS): {
        "summedits_ectsum.json": (
            "dc255beb81ff1194b9069dfe03c1f888e0c5357c117e304bb44baaaa381a718b"
        ),
        "summedits_samsum.json": (
            "1d65ca667e646c7cc1cde9e6b35bdf43531eeea9191c692a9ac9ec0aa84eb5b5"
        ),
        "summedits_scitldr.json": (
            "b4d359277bafa11587505f0332797266b69c316c713db17376f0d99413e4b350"
        ),
    },
    ("counterfactual_snli/original", (f"{_SNLI}/original",)): {
        "dev.tsv": "27ef042f87b7181c79609b56734caed8fb9c09ba2627d0fe876f7248141fdff7",
        "test.tsv": "07154b31ea7cf1bb0ac33e37bec143b928edbf2c964a73988973e5c0fe039b07",
        "train.tsv": "016b1657b1c0eb89e163aa194e5e2da6ca890fd6e97ee42c33de914e7e0a7ce6",
    },
    ("counterfactual_snli/revised_combined", (f"{_SNLI}/revised_combined",)): {
        "dev.tsv": "ff7d6d40a26c5bca5b9d9030db14000a42fbf5bc8a0e6d0d86cc9b378198eb88",
        "test.tsv": "e5a3e55f7df0319decbb34dfa8ab4a4820be1b5ae4af9ee54aeaba539b9636f5",
        "train.tsv": "054a8cf808bcd4a5b3a849eba4e6c1fb49f2f789e3a0f88d21e05f3f38fa5428",
    },
    ("arc", _ARC): {
        "arc_bodies.csv": "a13f62cf28248e00a7ccaba8be3c29619eac2f1185465ff83158e0fafa1235d1",
        "arc_stances_test.csv": "2390dc812b55a24b850d84f9afebccd938b6d076e27295e8e50643fbfeaebf01",
        "arc_stances_train.csv": (
            "fde51ffbd30ae9f09118e48d289241a0f08f623d9c361e60e4220fe8c3c46f49"
        ),
    },
}
_SCIFACT_FILES = {
    "claims_train.jsonl": "f4c8fa82d8bd0653a9cc8d61a6ea48c25eacea64e90af5dbf390ebb1b74372f0",
    "claims_dev.jsonl": "86f0435d08fdb65d1aa41d1472684f57e6e71930626497bdf4d7a9ec1a632217",
    "corpus.jsonl": "b8d6c89624cb2ed74dee8938effc4f5d8bd2086887880af8110d64be4ceade62",
}

# Data files, by their path under `data_dir`.
DATA = {
    f"{folder}/{name}": _file(name, mirrors, sha256)
    for (folder, mirrors), files in _DATA_FILES.items()
    for name, sha256 in files.items()
}
DATA |= {
    f"scifact/{name}": (Origin(_SCIFACT, f"data/{name}", sha256),)
    for name, sha256 in _SCIFACT_FILES.items()
}
DATA["fever/dev_retrieved_evidence.jsonl"] = ()  # has no official source, so it needs `data_dir`

MODELS = {
    "glove": (
        *_file(
            "glove.6B.zip",
            ("https://nlp.stanford.edu/data", "https://downloads.cs.stanford.edu/nlp/data"),
            "617afb2fe6cbd085c235baf7a465b96f4112bd7f7ccb2b2cbd649fed9cbcf2fb",
        ),
        # Stanford's copy on the Hub is another file. A model keeps to the one it was trained with.
        *_file(
            "glove.6B.zip",
            (f"https://huggingface.co/stanfordnlp/glove/resolve/{_GLOVE_COMMIT}",),
            "6471382cdd837544bf3ac72497a38715e845897d265b2b424b4761832009c837",
        ),
    ),
    "wordnet": _corpus("wordnet", "b3f38606f626e54c6f060548546f71f0"),
    "semcor": _corpus("semcor", "46c095f0ab7090132567f87252af724f"),
    "en_core_web_sm": _spacy_pipeline(
        "en_core_web_sm", "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
    ),
    "en_core_web_md": _spacy_pipeline(
        "en_core_web_md", "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"
    ),
    "en_core_web_lg": _spacy_pipeline(
        "en_core_web_lg", "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5"
    ),
}

# Stanza's own downloader fetches these, and checks them against its published checksums.
STANZA_MODELS = "stanza_en"
STANZA_RESOURCES_VERSION = "1.15.0"
STANZA_PROCESSORS = "tokenize,pos,lemma,ner"

MANIFEST = DATA | MODELS

# Roughly, for telling users beforehand. Any other download counts as 3 MB.
MEGABYTES = {
    "fever/train.jsonl": 33, "fever/wiki-pages.zip": 1713, "glove": 862, "wordnet": 11,
    "en_core_web_sm": 12, "en_core_web_md": 30, "en_core_web_lg": 310, STANZA_MODELS: 400,
}  # fmt: skip
