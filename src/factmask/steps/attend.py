"""What unmasked models attend to when they err on one data set's dev pairs."""

from pathlib import Path

from factmask.annotation.store import ANNOTATIONS
from factmask.datasets.labels import LABEL_SPACES
from factmask.datasets.pairs import PAIRS
from factmask.diagnosis.attention import load_verifier, top_words
from factmask.diagnosis.error_analysis import analyse, evidence_tokens
from factmask.environment import Environment
from factmask.files import write_json
from factmask.masking.store import MASKED
from factmask.sources.receipts import status_of
from factmask.vectors.store import Vectors


def run(
    cards: list[Path],
    weights: list[Path],
    masked: Path,
    pairs: Path,
    annotations: list[Path],
    vectors: Path,
    summary: Path,
    dataset: str,
    domains: list[str],
    seeds: list[int],
    environment: Environment,
) -> None:
    """The models come by training domain, and within that by seed."""
    about, dev = MASKED.about(masked), MASKED.scan(masked).filter(split="dev").collect()
    shared, space = Vectors.open(vectors), LABEL_SPACES[about["labels"]]
    found = (
        top_words(load_verifier(*files, shared, environment.device), dev, space)
        for files in zip(cards, weights, strict=True)
    )
    top = {(domain, seed): next(found) for domain in domains for seed in seeds}
    others = [domain for domain in domains if domain != dataset]
    runs = [(top[dataset, seed], [top[other, seed] for other in others]) for seed in seeds]
    tokens = evidence_tokens(PAIRS.read(pairs).filter(split="dev"), ANNOTATIONS.read(*annotations))
    distribution, shares = analyse(runs, tokens)
    described = {"data": status_of(about["files"]), "dev_pairs": len(dev), **shares}
    described |= {"dataset": dataset, "others": others, "distribution": distribution.to_dicts()}
    write_json(summary, {"format_version": 1, **described})
