"""A sample of each domain's test pairs, some of them again with other names, and the templates."""

from pathlib import Path

from factmask.api.annotating import PairAnnotator
from factmask.datasets.pairs import PAIRS, read_sample
from factmask.diagnosis.probe.names import ALL, renamings
from factmask.diagnosis.probe.templates import template_pairs
from factmask.environment import Environment
from factmask.evaluation.questions import QUESTIONS, TEMPLATES
from factmask.masking import registry
from factmask.sources.receipts import Receipt


def run(
    pairs: list[Path],
    texts: list[Path],
    model: Path,
    questions: Path,
    domains: dict[str, int],
    backend: str,
    environment: Environment,
) -> None:
    """The first half of a sample is renamed."""
    layers = registry.layers("renamed")
    annotate = PairAnnotator(backend, lambda: Receipt.read(model), None, environment, layers)
    rows, spaces = [(pair, TEMPLATES, False) for pair in template_pairs()], {}
    for (domain, count), pair_file, text_file in zip(domains.items(), pairs, texts, strict=True):
        sample = read_sample(pair_file, text_file, ["test"], count)
        half = sample[: len(sample) // 2]
        annotated = annotate([(pair.claim, list(pair.evidence)) for pair in half])
        twins = (renamings(pair, *sides) for pair, sides in zip(half, annotated, strict=True))
        rows += [(pair, domain, False) for pair in sample]
        rows += [(twin[ALL], domain, True) for twin in twins if ALL in twin]
        spaces[domain] = PAIRS.about(pair_file)["labels"]
    frame = [(p.id, domain, p.story, p.label, p.claim, p.evidence, x) for p, domain, x in rows]
    QUESTIONS.write(questions, QUESTIONS.frame(frame), labels=spaces)
