"""The published data sets that the workflow knows, and the evaluation sets within data sets."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Published(NamedTuple):
    """The module of its name has `read(*files)`, with its part of the config if it has one.

    Where that is slow, `check(*files)` finds the same faults for the planning of a run.
    """

    title: str
    credit: str
    files: tuple[str, ...]  # sources, in the order that `read` takes them
    labels: str
    splits: tuple[str, ...] = ("train", "dev", "test")
    harder: tuple[str, ...] = ()  # evaluation sets that the analyses score beside its test split
    work: float = 0.02  # roughly its share of the time that FEVER takes
    retrieves: bool = False  # it needs a search for evidence, and so has rules of its own


CATALOG = {
    "fnc": Published(
        "FNC",
        "Pomerleau and Rao 2017",
        tuple(
            f"fnc/{part}_{kind}.csv"
            for part in ("train", "competition_test")
            for kind in ("stances", "bodies")
        ),
        "fnc",
        work=1,
    ),
    "fever": Published(
        "FEVER",
        "Thorne et al. 2018, CC BY-SA 3.0",
        ("fever/train.jsonl", "fever/shared_task_dev.jsonl", "fever/wiki-pages.zip"),
        "fever",
        ("train", "dev", "test", "nearest"),
        harder=("fever_nearest", "fever_retrieved"),
        work=1,
        retrieves=True,
    ),
    "fever_retrieved": Published(
        "FEVER (retrieved)",
        "Thorne et al. 2018, CC BY-SA 3.0",
        ("fever/dev_retrieved_evidence.jsonl",),
        "fever",
        ("test",),
    ),
    "symmetric": Published(
        "Symmetric FEVER",
        "Schuster et al. 2019, CC BY-SA 3.0",
        ("symmetric/fever_symmetric_generated.jsonl", "symmetric/fever_symmetric_dev.jsonl"),
        "binary",
        ("dev", "test"),
    ),
    "scifact": Published(
        "SciFact",
        "Wadden et al. 2020",
        ("scifact/claims_train.jsonl", "scifact/claims_dev.jsonl", "scifact/corpus.jsonl"),
        "fever",
    ),
    "climate_fever": Published(
        "Climate-FEVER",
        "Diggelmann et al. 2020",
        ("climate_fever/climate-fever.jsonl",),
        "fever",
        ("test", "claims"),
    ),
    "check_covid": Published(
        "Check-COVID",
        "Wang et al. 2023, MIT",
        ("check_covid/Check-COVID_all.json", "check_covid/corpus.json"),
        "fever",
        ("test",),
    ),
    "factcheck_bench": Published(
        "Factcheck-Bench",
        "Wang et al. 2024, Apache-2.0",
        ("factcheck_bench/subtask3_claim_evidence_stance.jsonl",),
        "fever",
        ("test",),
        work=0.1,
    ),
    "summedits": Published(
        "SummEdits",
        "Laban et al. 2023, Apache-2.0",
        tuple(f"summedits/summedits_{kind}.json" for kind in ("ectsum", "samsum", "scitldr")),
        "supported",
        ("dev", "test"),
    ),
    "counterfactual_snli": Published(
        "Counterfactual SNLI",
        "Bowman et al. 2015 and Kaushik et al. 2020",
        tuple(
            f"counterfactual_snli/{kind}/{split}.tsv"
            for split in ("train", "dev", "test")
            for kind in ("original", "revised_combined")
        ),
        "fever",
        work=0.05,
    ),
    "arc": Published(
        "ARC",
        "Habernal et al. 2018 and Hanselowski et al. 2018, Apache-2.0",
        tuple(f"arc/arc_{part}.csv" for part in ("stances_train", "stances_test", "bodies")),
        "fnc",
        work=0.15,
    ),
}
SPLITS = {name: entry.splits for name, entry in CATALOG.items()}


def reader_of(dataset: str) -> str:
    return f"factmask.datasets.{dataset}"


def evaluation_sets(splits: Mapping[str, Iterable[str]] = SPLITS) -> dict[str, tuple[str, str]]:
    """Data set and split by name: `fever` is FEVER's test split, and `fever_dev` its dev split."""
    return {
        dataset if split == "test" else f"{dataset}_{split}": (dataset, split)
        for dataset in splits
        for split in splits[dataset]
        if split != "train"
    }
