"""Names from the config, as people read them."""

from collections.abc import Sequence

from factmask.datasets.catalog import CATALOG, evaluation_sets
from factmask.evaluation.settings import PAPER_METHOD, PLAIN

# A title, and what it stands for.
_TERMS = {
    "lexicalized": ("Lexicalized", "the unmasked model, which reads the text as it is"),
    "deletion": ("Deletion", "a mask that removes names, dates and numbers"),
    "basic_ner": ("Basic NER", "a mask that turns each name, date or number into its type"),
    "oa_ner": ("OA-NER", "a mask that turns each name, date or number into a numbered tag"),
    "oa_ner_ss": ("OA-NER + SS", "a mask that gives numbered tags to names, nouns and verbs"),
    "oa_ner_fine": ("OA-NER, fine types", "OA-NER with 18 types of name"),
    "oa_ner_shuffled": ("OA-NER, shuffled ids", "OA-NER with its tags numbered at random"),
    "oa_content": ("OA-NER + content words", "a mask that gives every content word a tag"),
    "renamed": ("Renamed", "a mask that gives people, bodies and places other names"),
    "da": ("Decomposable Attention", "the small network that is trained under each mask"),
    "constant": ("Constant label", "a baseline that always gives one answer"),
    "claim_only": ("Claim only", "a baseline that never sees the evidence"),
    "word_overlap": ("Word overlap", "a baseline that counts the claim's words in the evidence"),
    "da_controlled": ("DA with controls", "the unmasked model, kept from leaning on text length"),
    "robust": ("Robust", "a verifier that reads how claim and evidence line up"),
    "accuracy": ("accuracy", "the share of right answers"),
    "fnc_score": (
        "weighted score",
        "a quarter point for telling related from unrelated, and the rest for the right stance",
    ),
    "macro_f1": ("macro-F1", "the mean of each label's F1, so that rare labels count equally"),
}
_TITLES = {
    **{
        name: CATALOG[dataset].title + f" ({split})" * (split != "test")
        for name, (dataset, split) in evaluation_sets().items()
    },
    **{name: term for name, (term, _) in _TERMS.items()},
}


def title(name: str) -> str:
    return _TITLES.get(name, name)


def meaning(name: str) -> str:
    """Empty for a name of the user's own."""
    return _TERMS.get(name, ("", ""))[1]


def system_title(method: str, mask: str) -> str:
    if method == PAPER_METHOD:
        return title(mask)
    return title(method) if mask == PLAIN else f"{title(method)}, {title(mask)}"


def direction(train: str, target: str) -> str:
    return f"{title(train)} → {title(target)}"


def number(value: float | None, layout: str = ".1f") -> str:
    return "–" if value is None else format(value, layout).replace("-", "−")


def p_text(p: float | None) -> str:
    return "< 0.001" if p is not None and p < 0.001 else number(p, ".3f")


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
