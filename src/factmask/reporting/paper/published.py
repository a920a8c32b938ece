"""What the paper published, to show beside our own figures."""

from collections.abc import Collection

DOMAINS = ("fnc", "fever")
DIRECTIONS = [("fnc", "fnc"), ("fever", "fnc"), ("fever", "fever"), ("fnc", "fever")]
COLUMNS = {f"{train}_to_{target}": (train, target) for train, target in DIRECTIONS}
TABLE3 = {
    "lexicalized": (68.99, 48.86, 83.43, 41.16),
    "deletion": (66.45, 40.23, 75.34, 33.33),
    "basic_ner": (69.40, 46.27, 76.23, 35.72),
    "oa_ner": (65.85, 53.59, 82.31, 46.47),
    "oa_ner_ss": (45.51, 46.71, 75.26, 51.77),
}
HEADLINE_GAINS = [("oa_ner", "fever_to_fnc"), ("oa_ner_ss", "fnc_to_fever")]
FIGURE1_DOMAIN = "fever"
ENTITY_SHARE_OF_NOUNS = 43.10


def is_covered(train_on: Collection[str], evaluate_on: Collection[str]) -> bool:
    return all(domain in train_on and domain in evaluate_on for domain in DOMAINS)
