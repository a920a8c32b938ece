"""FNC's four stances, which models predict. Every other label is a set of those."""

STANCES = ("agree", "disagree", "discuss", "unrelated")

# What a pair's label says of its stance. A pair carries the finest label known for it.
STANCES_OF = {
    **{stance: (stance,) for stance in STANCES},
    "SUPPORTS": ("agree",),
    "REFUTES": ("disagree",),
    "NOT ENOUGH INFO": ("discuss", "unrelated"),
    "NOT SUPPORTED": ("disagree", "discuss", "unrelated"),
}

SKIP = "skip"  # in the place of a label: the row is left out

# Case, spaces and underscores do not matter. `true`, `false` and numbers differ between data sets.
USUAL_SPELLINGS = {
    "SUPPORTS": ("support", "supported", "entailment", "entails", "entailed"),
    "REFUTES": ("refute", "refuted", "contradiction", "contradict", "contradicts", "contradicted"),
    "NOT ENOUGH INFO": (
        "neutral",
        "NEI",
        "not enough information",
        "not enough evidence",
        "no info",
    ),
    "NOT SUPPORTED": ("unsupported", "not entailment", "non-entailment", "not entailed"),
    "agree": ("agrees",),
    "disagree": ("disagrees",),
    "discuss": ("discusses",),
    SKIP: ("-",),  # SNLI's pairs on which people did not agree
}
