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
