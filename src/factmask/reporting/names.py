"""Names from the config, as people read them."""

from factmask.evaluation.settings import PAPER_METHOD, PLAIN

_TITLES = {
    "lexicalized": "Lexicalized",
    "deletion": "Deletion",
    "basic_ner": "Basic NER",
    "oa_ner": "OA-NER",
    "oa_ner_ss": "OA-NER + SS",
    "oa_ner_fine": "OA-NER, fine types",
    "oa_ner_shuffled": "OA-NER, shuffled ids",
    "oa_content": "OA-NER + content words",
    "da": "Decomposable Attention",
    "constant": "Constant label",
    "claim_only": "Claim only",
    "word_overlap": "Word overlap",
    "da_controlled": "DA with controls",
    "robust": "Robust",
    "fnc": "FNC",
    "fever": "FEVER",
    "fever_nearest": "FEVER (nearest page)",
    "fever_retrieved": "FEVER (retrieved)",
    "fnc_score": "FNC score",
    "macro_f1": "macro-F1",
}


def title(name: str) -> str:
    return _TITLES.get(name, name)


def system_title(method: str, mask: str) -> str:
    if method == PAPER_METHOD:
        return title(mask)
    return title(method) if mask == PLAIN else f"{title(method)}, {title(mask)}"


def family_title(family: str) -> str:
    """A family of tests, as `workflow.analysis` names them."""
    name = family.removesuffix("_extra")
    compared = {
        "methods": "Other methods against Lexicalized",
        "domains": "Training in another domain against training in the test set's own",
    }.get(name, f"Each mask against Lexicalized, with {title(name.removesuffix('_masks'))}")
    return compared if name == family else f"{compared}, on the further test sets"
