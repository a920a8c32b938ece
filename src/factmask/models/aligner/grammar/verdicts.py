"""What a sentence calls false, calls true, or merely reports."""

from itertools import pairwise

from factmask.masking.shared.word_lists import NEGATIONS
from factmask.models.aligner.grammar.sentence import (
    SUBORDINATORS,
    Fact,
    Sentence,
    word_set,
)

POINTERS = word_set("this that these it they he she which")

_FALSE = word_set(
    """
    myth myths hoax hoaxes misconception fallacy falsehood fabrication misinformation untrue
    disinformation falsely wrongly incorrectly mistakenly erroneously inaccurately debunk debunks
    debunked debunking disprove disproves disproved disproven refute refutes refuted deny denies
    denied denying baseless unfounded groundless bogus fabricated nonsense discredited faked prank
    apocryphal doubt doubts doubted misreported misattributed canard spurious concocted misbelief
    untruth fib superstition
    """
)
_FALSE_UNLESS_ATTRIBUTE = word_set(  # "false teeth"
    """
    false fake wrong incorrect inaccurate mistaken erroneous misleading phony doctored
    unsubstantiated unsupported fictitious phoney
    """
)
_FALSE_OF_A_CLAIM = word_set(
    """
    reject rejects rejected dismiss dismisses dismissed retract retracts retracted withdrew
    withdrawn dispute disputes disputed contradict contradicts contradicted rebutted dispelled
    quashed overturned lie lied fiction invented invention forgery forged staged joke satire scam
    fraud error mistake lacking misunderstanding falsified disavowed rubbish fantasy rubbished odds
    demolished exploded busted folklore propaganda flawed fictional imaginary invalid unreliable
    crumbled unravelled unraveled rebut rebuts dispel dispels discounted scotched repudiated
    recanted fable misquoted manipulated unjustified untenable
    """
)
_FALSE_AFTER = {  # these are verdicts only after one of those words
    "up": word_set("made"),
    "apart": word_set("fell falls"),
    "out": word_set("threw thrown"),
    "otherwise": word_set("shows show showed says say said suggests suggest proved found"),
}
_TRUE = word_set(  # these are verdicts when they are negated
    """
    true correct accurate real right genuine authentic case truth fact evidence proof basis so
    happen happened foundation merit substance
    """
)
_TRUE_OF_A_CLAIM = word_set(
    """
    hold holds stand stands support supports supported borne bear back backs backed survive
    withstand check credible valid reliable founded justified sound substantiate
    """
)
_VERDICTS = frozenset().union(
    _FALSE, _FALSE_UNLESS_ATTRIBUTE, _FALSE_OF_A_CLAIM, _FALSE_AFTER, _TRUE, _TRUE_OF_A_CLAIM
) | {"contrary"}
_AFFIRMATIONS = word_set(
    """
    true correct accurate genuine authentic confirm confirms confirmed verified proved proven proves
    upheld correctly rightly truthfully accurately indeed substantiated corroborated authenticated
    vindicated right real really borne established valid justified sound truth fact admitted admits
    acknowledged truthful factual official validated documented ample supports support backs
    conclusive
    """
)
_HEDGES = word_set(
    """
    reportedly allegedly alleged apparently supposedly purportedly purported possibly perhaps rumor
    rumors rumour rumours rumored rumoured unconfirmed unverified claim claims claimed claiming
    speculation believed
    """
)
_HEDGES_BEFORE = {  # these hedge only before one of those words, or after "according to"
    **dict.fromkeys(
        word_set("sources reports"),
        word_set("say said suggest claim tell told close that of are have"),
    ),
    **dict.fromkeys(word_set("unclear unknown known clear"), word_set("whether if")),
}
_CLAIMS = word_set(
    """
    claim claims claimed report reports reported rumor rumors rumour rumours story stories idea
    belief beliefs notion theory allegation allegations accusation accusations suggestion view
    suggestions assertion statement speculation hypothesis post posts article tale account news
    video photo image assumption evidence talk legend charge charges fear fears message messages
    quote suspicion suspicions finding findings conclusion contention headline headlines gossip
    """
)
_SAYING = word_set(
    """
    say says said saying believe believes think thinks thought suppose supposed assume assumed
    according told tell tells heard hear insist insists insisted assert asserts asserted allege
    alleges suggests suggested stated states wrote rumor accused blamed credited widely commonly ? "
    ” ’’
    """
)
_MAY_HEDGE = _HEDGES | frozenset(_HEDGES_BEFORE)
_REPORTING = _CLAIMS | _HEDGES | _SAYING | {"sources", "whether"}
_LINKING = word_set("is are was were be been proved has have had turned remains")
_FILLERS = word_set(  # between a negation and its verdict
    """
    a an the be been being at all in actually entirely really even scientific credible one can has
    have had longer any ever shred of turn out to prove shown found remotely quite simply well
    just merely
    """
)
_TURNS = word_set("but ; : -- — . although though while whereas however yet because since")
_BREAKS = _TURNS | word_set(", and who")
_FORGING = word_set("fake faked fabricated concocted")
_DOUBTING = word_set("doubt doubted deny denied denies")
_OPENERS = SUBORDINATORS | {"contrary"}
_MOST_WORDS_OF_A_BARE_VERDICT = 6  # "Doctors who checked the records call the story false."


def read_verdicts(sentence: Sentence) -> None:
    if not _REPORTING.isdisjoint(sentence.cues):
        sentence.mark(Fact.REPORTS, 0, len(sentence))
    if sentence.cues[:2] == ["no", ","] or sentence.cues == ["no", "."]:
        deny_previous(sentence, 0)
    for place in sentence.places_of(_VERDICTS):
        _read_verdict(sentence, place)
    denied, spent = sentence.facts[Fact.DENIED], sentence.facts[Fact.SPENT]
    for place in sentence.places_of(_AFFIRMATIONS):
        if NEGATIONS.isdisjoint(sentence.cues[max(0, place - 3) : place]):
            sentence.mark(Fact.AFFIRMED, 0, len(sentence))
            if any(denied) and not any(spent[place:]) and _is_last_word(sentence, place):
                sentence.mark(Fact.DENIED, 0, len(sentence), 0)
    for place in sentence.places_of(_MAY_HEDGE):
        if not sentence.facts[Fact.AFFIRMED][0] and _is_hedge(sentence, place):
            is_aside = sentence.cue(sentence.start_after(_BREAKS, place)) in _OPENERS
            ends = _BREAKS if is_aside or any(denied) else _TURNS
            sentence.mark(
                Fact.HEDGED, sentence.start_after(ends, place), sentence.next_of(ends, place)
            )


def deny_previous(sentence: Sentence, start: int) -> None:
    """The statement before the one that starts there. Only a reported one can be denied."""
    first = sentence.start_after(_TURNS, max(0, start - 2))
    if _REPORTING.isdisjoint(sentence.cues[first:start]):
        sentence.mark(Fact.DENIES_PREVIOUS, 0, len(sentence))
    else:
        sentence.mark(Fact.DENIED, first, start)


def _read_verdict(sentence: Sentence, place: int) -> None:
    cue, negator = sentence.cues[place], _negator_of(sentence, place)
    if not _is_verdict(sentence, place, negator is not None):
        return
    sentence.mark(Fact.SPENT, place if negator is None else negator, place + 1)
    if (negator is not None) != (cue in _TRUE or cue in _TRUE_OF_A_CLAIM):
        sentence.mark(Fact.AFFIRMED, 0, len(sentence))  # "no myth"
        return
    start, end = _reach(sentence, place)
    if _points_back(sentence, start, end):
        deny_previous(sentence, start)
    sentence.mark(Fact.DENIED, start, end, not _denies_a_denial(sentence, place))


def _is_hedge(sentence: Sentence, place: int) -> bool:
    before = sentence.cues[max(0, place - 3) : place]
    if following := _HEDGES_BEFORE.get(sentence.cues[place]):
        return sentence.cue(place + 1) in following or "according" in before
    return "as" not in before and _negator_of(sentence, place) is None  # "as had been alleged"


def _denies_a_denial(sentence: Sentence, place: int) -> bool:
    """As in "wrong to doubt that". Other pairs of words give one verdict: "dismissed as false"."""
    if not sentence.facts[Fact.DENIED][place]:
        return False
    start, spent = sentence.start_after(_BREAKS, place), sentence.facts[Fact.SPENT]
    verdicts = [n for n in range(start, place + 1) if spent[n] and sentence.cues[n] in _VERDICTS]
    whole = [n for n in verdicts if _is_predicate(sentence, n) or sentence.cues[n] in _DOUBTING]
    return len(whole) == 2 and place in whole


def _is_predicate(sentence: Sentence, place: int) -> bool:
    return not _LINKING.isdisjoint(sentence.cues[max(0, place - 2) : place])


def _negator_of(sentence: Sentence, place: int) -> int | None:
    before = next((n for n in range(place - 1, -1, -1) if sentence.cues[n] not in _FILLERS), 0)
    is_far = sentence.cues[before] == "from" and sentence.cue(before - 1) == "far"
    return before - is_far if is_far or sentence.cues[before] in NEGATIONS else None


def _is_verdict(sentence: Sentence, place: int, is_negated: bool) -> bool:
    cue, before, following = (sentence.cue(place + step) for step in (0, -1, 1))
    is_attribute = sentence.shape(place + 1) == "word" and following not in _CLAIMS
    if cue in _TRUE:
        return is_negated and not is_attribute
    if cue in _FALSE_AFTER:
        return before in _FALSE_AFTER[cue] and following != "of"
    if cue in _FORGING and following in (
        "his",
        "her",
        "their",
        "its",
        "the",
        "a",
    ):  # "faked her death"
        return not _CLAIMS.isdisjoint(sentence.cues[place : place + 4])
    if cue in _FALSE or cue in _FALSE_UNLESS_ATTRIBUTE:
        return cue in _FALSE or not is_attribute
    statement = sentence.cues[sentence.start_after(_TURNS, place) : sentence.next_of(_TURNS, place)]
    if cue == "contrary":  # "contrary to popular belief" leaves the rest standing
        return "that" in sentence.cues[place : sentence.next_of(_BREAKS, place)]
    if cue in _TRUE_OF_A_CLAIM:
        return is_negated and not _CLAIMS.isdisjoint(statement)
    is_of_it = (
        bool({before, sentence.cue(place - 2)} & {"a", "an", "pure"}) and statement[0] in POINTERS
    )
    is_of_a_claim = _is_last(sentence, place) or not _CLAIMS.isdisjoint(
        sentence.cues[place : place + 5]
    )
    return is_of_it or following == "that" or (is_of_a_claim and not _CLAIMS.isdisjoint(statement))


def _is_last(sentence: Sentence, place: int) -> bool:
    """Whether it can be the last verb of "the claim that he lied was rejected"."""
    rest = sentence.cues[place + 1 : sentence.next_of(_BREAKS, place)]
    return _LINKING.isdisjoint(rest) and _AFFIRMATIONS.isdisjoint(rest)


def _reach(sentence: Sentence, place: int) -> tuple[int, int]:
    """A verdict falls on its own clause, and on the clause with "that" which belongs to it."""
    first, last = sentence.start_after(_TURNS, place), sentence.next_of(_TURNS, place)
    start, end = sentence.start_after(_BREAKS, place), sentence.next_of(_BREAKS, place)
    if sentence.cue(place + 1) == ":" and _LINKING.isdisjoint(sentence.cues[start:place]):
        return start, sentence.next_of(_TURNS, place + 2)  # "Myth : ..."
    if sentence.cue(start - 1) == "," and sentence.cues[start] in _LINKING:
        return sentence.start_after(word_set("; . but"), place), end  # its subject is further back
    if sentence.cues[first] in _OPENERS:  # "Despite the myth that ... , ..."
        return start, end
    if "that" in sentence.cues[place : end + 2]:
        joins = (n for n in range(end, last) if sentence.cues[n : n + 2] == [",", "and"])
        return start, next(joins, last)
    return first if "that" in sentence.cues[first:start] else start, end


def _points_back(sentence: Sentence, start: int, end: int) -> bool:
    """Whether a statement is only a verdict on the one before it."""
    cues = sentence.cues[start:end]
    has_own = any(cue in _CLAIMS and after == "of" for cue, after in pairwise(cues))
    if has_own or "contrary" in cues or "that" in cues[1:-2] or sentence.cue(start - 1) == "who":
        return False
    if POINTERS.isdisjoint(cues) and _CLAIMS.isdisjoint(cues) and "otherwise" not in cues:
        return False
    others = [n for n in range(start, end) if sentence.shape(n) and sentence.cues[n] not in _CLAIMS]
    return len(others) <= _MOST_WORDS_OF_A_BARE_VERDICT


def _is_last_word(sentence: Sentence, place: int) -> bool:
    """Whether an affirmation overrules a denial before it, unlike ", police confirmed"."""
    return sentence.cue(place + 1) in ("", ".", "after", "by") and _is_predicate(sentence, place)
