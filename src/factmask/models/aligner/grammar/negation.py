"""What a sentence negates."""

from factmask.masking.shared.word_lists import AUXILIARIES, NEGATIONS
from factmask.models.aligner.grammar.sentence import CLAUSE_ENDS, Fact, Sentence, word_set
from factmask.models.aligner.grammar.verdicts import POINTERS, deny_previous

_NEGATORS = NEGATIONS | word_set("nt hardly scarcely lack lacks lacked lacking unlike except")
_NEGATORS_BEFORE = {  # these negate only before that word
    **dict.fromkeys(
        word_set(
            "fail fails failed failing failure refuse refuses refused refusing declined declines "
            "unable yet ceased ceases forgot forget neglected unwilling impossible unlikely "
            "inability"
        ),
        "to",
    ),
    **dict.fromkeys(
        word_set("instead devoid absence incapable free cleared acquitted innocent"), "of"
    ),
    **dict.fromkeys(
        word_set("far refrained abstained absent barred banned prevented exempt excluded missing"),
        "from",
    ),
    "rather": "than",
}
_CEASING = word_set("stop stops stopped quit quits ceased avoid avoids avoided")
_MAY_NEGATE = _NEGATORS | _CEASING | frozenset(_NEGATORS_BEFORE)
_IDIOMS = word_set(  # a negation before one of these leaves the rest standing
    "only just merely matter surprisingly wonder other least hesitate hesitation delay trouble "
    "difficulty regret"
)
_SCOPE_ENDS = CLAUSE_ENDS | {"that", "yet", "so"}
_PASSING_ON = word_set(  # a negation of one of these reaches into its "that"
    "think believe find found show shown showed mean suggest sign indication record appear seem "
    "prove proved confirm confirmed"
)
_SHORT_REACH = 4  # tokens of "without"


def read_negations(sentence: Sentence) -> None:
    for place in sentence.places_of(_MAY_NEGATE):
        if _negates(sentence, place):
            sentence.mark(Fact.SPENT, place, place + 1)
            _read_scope(sentence, place)
    for place in sentence.places_of(AUXILIARIES):
        _read_ellipsis(sentence, place)


def _negates(sentence: Sentence, place: int) -> bool:
    cue, following = sentence.cues[place], sentence.cue(place + 1)
    if cue in _CEASING:  # "stopped singing"
        return following.endswith("ing")
    if cue in _NEGATORS_BEFORE:
        return following == _NEGATORS_BEFORE[cue]
    return following not in _IDIOMS and (cue, following) != ("no", ".")  # "No . 1"


def _read_scope(sentence: Sentence, place: int) -> None:
    cue, start = sentence.cues[place], place + 1
    end = sentence.next_of(_SCOPE_ENDS, start + (sentence.cue(start) in ("yet", "so")))
    if sentence.cue(end) == "that" and not _PASSING_ON.isdisjoint(sentence.cues[start:end]):
        end = sentence.next_of(CLAUSE_ENDS, end)
    if sentence.cue(end) == "who" and sentence.cue(end - 1) in ("those", "one", "ones"):
        end = sentence.next_of(_SCOPE_ENDS, end + 1)
    if cue == "non":
        sentence.mark(Fact.TURNED, start, start + 1 + (sentence.cue(start) == "-"))
    elif cue == "nor":
        sentence.mark(Fact.NEGATED, start, end)
    elif sentence.cue(end) != "until":  # what did not happen until then did happen
        sentence.toggle(
            Fact.NEGATED, start, min(end, start + _SHORT_REACH) if cue == "without" else end
        )


def _read_ellipsis(sentence: Sentence, verb: int) -> None:
    """A clause such as "but Ann did not" takes over what the one before it says."""
    is_never = sentence.cue(verb - 1) == "never"
    end = verb + 1 + (sentence.cue(verb + 1) in NEGATIONS)
    is_negative = is_never or end > verb + 1
    if end < len(sentence) and sentence.cues[end] not in (".", ",", ";"):
        return
    start = sentence.start_after(CLAUSE_ENDS, verb)
    if sentence.cue(start - 1) in ("before", "after") or "than" in sentence.cues[start:verb]:
        return
    if sentence.cue(verb - 1 - is_never) not in POINTERS:
        if 0 < verb - start <= _SHORT_REACH:
            sentence.mark(Fact.ECHOES, start, verb, -1 if is_negative else 1)
    elif is_negative:
        deny_previous(sentence, start)
