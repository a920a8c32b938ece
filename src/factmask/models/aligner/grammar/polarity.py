"""What a sentence negates, denies or merely reports."""

from factmask.masking.shared.word_lists import NEGATIONS
from factmask.models.aligner.grammar.sentence import CLAUSE_ENDS, SUBORDINATORS, Fact, Sentence


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NEGATORS = NEGATIONS | _words("nt hardly scarcely lack lacks lacked lacking unlike except")
_NEGATORS_BEFORE = {  # these negate only before that word
    **dict.fromkeys(
        _words(
            "fail fails failed failing failure refuse refuses refused refusing declined declines "
            "unable yet ceased ceases forgot neglected unwilling impossible unlikely inability"
        ),
        "to",
    ),
    **dict.fromkeys(_words("instead devoid absence incapable free"), "of"),
    "rather": "than",
    "turned": "down",
    "far": "from",
}
_MAY_NEGATE = _NEGATORS | frozenset(_NEGATORS_BEFORE)
_IDIOMS = _words("only just doubt matter surprisingly until wonder")  # after "not" or "no"

_FALSE = _words(
    "myth myths hoax hoaxes misconception fallacy falsehood fabrication misinformation untrue "
    "disinformation falsely wrongly incorrectly mistakenly erroneously debunk debunks debunked "
    "debunking disprove disproves disproved disproven refute refutes refuted deny denies denied "
    "denying baseless unfounded groundless bogus fabricated nonsense discredited faked prank"
)
_FALSE_UNLESS_ATTRIBUTE = _words(  # "false teeth"
    "false fake wrong incorrect inaccurate mistaken erroneous misleading phony doctored "
    "unsubstantiated unsupported"
)
_FALSE_OF_A_CLAIM = _words(
    "reject rejects rejected dismiss dismisses dismissed retract retracts retracted withdrew "
    "withdrawn dispute disputes disputed contradict contradicts contradicted ruled rebutted "
    "dispelled quashed overturned contrary lie lied fiction invented invention "
    "forgery forged staged joke satire scam error mistake lacking"
)
_TRUE = _words(
    "true correct accurate real right genuine authentic case truth fact evidence proof basis "
    "so happen happened"
)
_CLAIMS = _words(
    "claim claims claimed report reports reported rumor rumors rumour rumours story stories idea "
    "belief beliefs notion theory allegation allegations accusation accusations suggestion "
    "suggestions assertion statement speculation hypothesis post posts article tale account news "
    "video photo image assumption evidence"
)
_FALSE_AFTER = {  # these are verdicts only after one of those words
    "up": _words("made"),
    "legend": _words("urban"),
    "otherwise": _words("shows show showed says say said suggests suggest proved found"),
}
_VERDICTS = frozenset(_FALSE_AFTER) | _FALSE | _FALSE_UNLESS_ATTRIBUTE | _FALSE_OF_A_CLAIM | _TRUE
_FILLERS = _words("a an the be been at all in actually entirely really even scientific credible")
_TURNS = _words("but ; . although though while whereas however yet")  # a verdict stops at these
_CONCESSIONS = SUBORDINATORS | {"contrary"}
_POINTERS = _words("this that these it they he she")
_MOST_WORDS_OF_A_BARE_VERDICT = 3  # "Experts have since debunked the story."

_HEDGES = _words(
    "reportedly allegedly alleged apparently supposedly purportedly purported possibly perhaps "
    "rumor rumors rumour rumours rumored rumoured unconfirmed unverified claim claims claimed "
    "claiming speculation whether believed unclear sources reports"
)
_AFFIRMATIONS = _words(
    "true correct accurate genuine authentic confirm confirms confirmed verified proved proven "
    "proves upheld correctly rightly truthfully accurately indeed substantiated corroborated"
)


def read_polarity(sentence: Sentence) -> None:
    _read_denials(sentence)
    for place in sentence.places_of(_MAY_NEGATE):
        if _negates(sentence, place):
            sentence.mark(Fact.SPENT, place, place + 1)
            end = sentence.next_of(CLAUSE_ENDS, place + 1)
            if end == place + 1 and sentence.cue(place - 2) in _POINTERS:  # "but it is not"
                _deny_previous(sentence, sentence.start_after(_TURNS, place))
            elif sentence.cues[place] == "non":
                sentence.mark(Fact.TURNED, place + 1, place + 2 + (sentence.cue(place + 1) == "-"))
            elif sentence.cues[place] == "nor":
                sentence.mark(Fact.NEGATED, place + 1, end)
            else:
                sentence.toggle(Fact.NEGATED, place + 1, end)
    negated = sentence.facts[Fact.NEGATED]
    if any(not negated[place] for place in sentence.places_of(_AFFIRMATIONS)):
        sentence.mark(Fact.AFFIRMED, 0, len(sentence))
    elif any(not negated[place] for place in sentence.places_of(_HEDGES)):
        sentence.mark(Fact.HEDGED, 0, len(sentence))


def _negates(sentence: Sentence, place: int) -> bool:
    cue, following = sentence.cues[place], sentence.cue(place + 1)
    if cue in _NEGATORS_BEFORE:
        return following == _NEGATORS_BEFORE[cue]
    return following not in _IDIOMS and (cue, following) != ("no", ".")  # "No . 1"


def _read_denials(sentence: Sentence) -> None:
    """A verdict such as "false" or "not true" falls on its whole statement."""
    if _VERDICTS.isdisjoint(sentence.cues):
        return
    for place in sentence.places_of(_VERDICTS):
        start, end = _statement_around(sentence, place)
        negator = next((n for n in range(place - 1, -1, -1) if sentence.cues[n] not in _FILLERS), 0)
        is_negated = sentence.cues[negator] in NEGATIONS
        if not _is_verdict(sentence, place, sentence.cues[start:end], is_negated):
            continue
        sentence.mark(Fact.SPENT, negator if is_negated else place, place + 1)
        if is_negated != (sentence.cues[place] in _TRUE):
            continue  # "no myth"
        if _points_back(sentence, start, place, end):
            _deny_previous(sentence, start)
        sentence.mark(Fact.DENIED, start, end)


def _deny_previous(sentence: Sentence, start: int) -> None:
    """The statement before the one that starts there."""
    if _TURNS.issuperset(sentence.cues[:start]):
        sentence.mark(Fact.DENIES_PREVIOUS, 0, len(sentence))
    sentence.mark(Fact.DENIED, sentence.start_after(_TURNS, max(0, start - 1)), start)


def _statement_around(sentence: Sentence, place: int) -> tuple[int, int]:
    start, end = sentence.start_after(_TURNS, place), sentence.next_of(_TURNS, place)
    comma = sentence.next_of(frozenset(","), 0)
    if sentence.cues[0] in _CONCESSIONS and comma < end:
        return (start, comma) if place < comma else (max(start, comma), end)
    return start, end


def _is_verdict(sentence: Sentence, place: int, statement: list[str], is_negated: bool) -> bool:
    cue = sentence.cues[place]
    is_attribute = sentence.shape(place + 1) == "word" and sentence.cue(place + 1) not in _CLAIMS
    if cue in _TRUE:
        return is_negated and not is_attribute
    if cue in _FALSE_AFTER:
        return sentence.cue(place - 1) in _FALSE_AFTER[cue] and sentence.cue(place + 1) != "of"
    if cue == "contrary":  # "contrary to popular belief" leaves the rest standing
        return "that" in statement
    if cue in _FALSE_OF_A_CLAIM:
        is_predicate = sentence.cue(place - 1) in ("a", "an", "pure") and not _POINTERS.isdisjoint(statement[:1])
        return is_predicate or not _CLAIMS.isdisjoint(statement) or "that" in sentence.cues[place + 1 : place + 2]
    return cue in _FALSE or not is_attribute


def _points_back(sentence: Sentence, start: int, place: int, end: int) -> bool:
    """Whether a statement is only a verdict on the one before it."""
    cues = sentence.cues[start:end]
    if "that" in sentence.cues[max(start + 2, 1) : end - 2] or sentence.cue(place + 1) == "that":
        return False
    if _POINTERS.isdisjoint(cues) and _CLAIMS.isdisjoint(cues) and "otherwise" not in cues:
        return False
    others = [n for n in range(start, end) if sentence.shape(n) and sentence.cues[n] not in _CLAIMS]
    return len(others) <= _MOST_WORDS_OF_A_BARE_VERDICT + 1
