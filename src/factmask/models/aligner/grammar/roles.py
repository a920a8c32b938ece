"""Who does what to whom: each token's preposition, and its place in a plain, active sentence."""

from factmask.masking.shared.word_lists import AUXILIARIES
from factmask.models.aligner.grammar.sentence import (
    CLAUSE_ENDS,
    SUBORDINATORS,
    Fact,
    Sentence,
    WordForm,
    word_set,
)

_PREPOSITIONS = (  # each line is one class of marker
    "of",
    "to into toward towards onto",
    "from",
    "than",
    "before after following since until",
    "in at on during near inside",
    "for",
    "with",
    "against over",
    "by",
    "about under through behind above below across",
)
_MARKERS = {word: n for n, line in enumerate(_PREPOSITIONS, 1) for word in line.split()}
OF, TO, FROM, WITHIN, AGAINST = map(_MARKERS.__getitem__, ("of", "to", "from", "in", "against"))
_MARKER_WORDS = frozenset(_MARKERS)
_CLAUSE_MARKERS = frozenset({"than", "before", "after"})
_PHRASE_ENDS = CLAUSE_ENDS | AUXILIARIES | _MARKER_WORDS | {"that", "as", "or"}
_FRONTED = _MARKER_WORDS | SUBORDINATORS | {"compared", "prior", "ahead", "unlike", "having"}
_BE = word_set("is are was were be been being got gets 's")
_PLAIN_PARTICIPLES = word_set("put hit cut set run beat hurt cast read shut split spread")
_SUBJECT_STARTS = (SUBORDINATORS - {"once"}) | {"that", "but", ";", ".", ":"}
_POSSESSIVES = frozenset({"'s", "’s"})
_AND, _BY, _COMMA = word_set("and"), word_set("by"), word_set(",")
_NO_AGENTS = word_set("midnight noon dawn then now far hand accident mistake chance")  # after "by"
_BEFORE_NOUNS = word_set("a an the of in his her its their 's ’s")
_ARTICLES = word_set("a an the")
_AFTER_NOUNS = word_set("of is are was were")
_LISTING = frozenset({",", "and", "or", "-"})
_WEAK_LINKS = word_set("of in at on by with more less fewer")
_PRONOUNS = word_set("he she it they his her its their")
_DELAYS = word_set("shortly soon just long minute hour day week month year decade")
_ADVERBS = word_set("not n't n’t never also later first then once still often soon")
_REACH = 12  # tokens from a participle to its "by", and of a fronted phrase


def read_roles(sentence: Sentence) -> None:
    _read_links(sentence)
    for place in sentence.places_of(_PRONOUNS):
        sentence.facts[Fact.IS_PRONOUN][place] = 1
    for place in sentence.places_of(CLAUSE_ENDS):
        sentence.facts[Fact.OPENS_CLAUSE][place] = _opens_clause(sentence, place)
    _read_markers(sentence)
    _reorder(sentence)


def _read_links(sentence: Sentence) -> None:
    cues = sentence.cues
    sentence.facts[Fact.LINKS] = [
        (-1 if before in _BEFORE_NOUNS or following in _AFTER_NOUNS or before[:1].isdigit() else 1)
        if (word.shape == "word" or word.text in _MARKER_WORDS)
        and word.text not in _WEAK_LINKS
        and following not in _LISTING
        else 0
        for before, word, following in zip(
            ["", *cues], sentence.words, [*cues[1:], ""], strict=False
        )
    ]


def _read_markers(sentence: Sentence) -> None:
    for place in sentence.places_of(_MARKER_WORDS):
        end = _phrase_end(sentence, place + 1)
        sentence.mark(Fact.MARKER, place + 1, end, _MARKERS[sentence.cues[place]])
    for place in sentence.places_of(_CLAUSE_MARKERS):  # "than in Oslo", "after she left Oslo"
        end = sentence.next_of(CLAUSE_ENDS, place + 1)
        if place or sentence.cue(end) == ",":
            sentence.mark(Fact.MARKER, place + 1, end, _MARKERS[sentence.cues[place]])


def _reorder(sentence: Sentence) -> None:
    """Owners go behind what they own, passives turn active, and a fronted phrase goes last."""
    for place in sentence.places_of(_POSSESSIVES):  # "Ann 's son" is "son of Ann"
        start = place
        while sentence.shape(start - 1) and sentence.shape(start - 1) == sentence.shape(place - 1):
            start -= 1
        sentence.mark(Fact.MARKER, start, place, OF)
        _move(sentence, start, place, place + 1.25)
    main = _end_of_fronted_phrase(sentence)
    for verb in _passive_verbs(sentence):
        start = sentence.start_after(_SUBJECT_STARTS, verb)
        if any(map(_is_past, sentence.words[start : (joined := sentence.start_after(_AND, verb))])):
            start = joined  # "Ann left and Bo was hired"
        if (_BE | _COMMA).isdisjoint(
            sentence.cues[max(0, verb - 3) : verb]
        ):  # "a book written by Ann"
            start = max(start, _start_of_noun(sentence, verb))
        _move(sentence, max(start, main) if verb > main else start, verb, verb + 0.5)
        by = sentence.next_of(_BY | (CLAUSE_ENDS - {"and", ","}), verb)
        if sentence.cue(by) == "by" and by - verb <= _REACH and _is_agent(sentence, by + 1):
            end = _phrase_end(sentence, by + 1)
            sentence.mark(Fact.MARKER, by + 1, end, 0)
            _move(sentence, by + 1, end, verb - 0.5)
    if main and sentence.cue(main) == ",":
        sentence.facts[Fact.OPENS_CLAUSE][main] = 1
    shifts = sentence.facts[Fact.SHIFT]
    shifts[:main] = [shift + len(sentence) for shift in shifts[:main]]


def _opens_clause(sentence: Sentence, place: int) -> bool:
    """A comma or "and" may just continue a list."""
    if sentence.cues[place] not in (",", "and", "(", ")"):
        return True
    start = place + 1
    while sentence.cues[place] == "and" and sentence.shape(start) == "name":
        start += 1
    following = sentence.words[min(start, len(sentence) - 1)]
    if start > place + 1 and sentence.shape(place - 1) == "name":
        return False  # "Ann and Bo sang"
    is_verb = following.text in AUXILIARIES or _is_past(following)
    return following.text in _PRONOUNS or (sentence.cues[place] == "and" and is_verb)


def _move(sentence: Sentence, start: int, end: int, target: float) -> None:
    sentence.facts[Fact.SHIFT][start:end] = [target - place for place in range(start, end)]


def _phrase_end(sentence: Sentence, start: int) -> int:
    """Of the noun phrase that starts there."""
    words, units, has_noun = sentence.words, sentence.facts[Fact.UNIT], False
    for place in range(start, len(words)):
        word = words[place]
        if word.text in _PHRASE_ENDS:
            return place
        if has_noun and word.text not in _POSSESSIVES:
            changes_shape = word.shape != words[place - 1].shape and words[place - 1].shape
            is_name_s_edge = changes_shape and "name" in (word.shape, words[place - 1].shape)
            ends_date = word.shape == "name" and units[place - 1] and not units[place]
            if is_name_s_edge or ends_date or word.text in _ARTICLES or _is_past(word):
                return place
        has_noun = has_noun or bool(word.shape)
    return len(words)


def _end_of_fronted_phrase(sentence: Sentence) -> int:
    """As in "After the war , she left". It is 0 if the sentence starts with its subject."""
    opener = 0 if sentence.cues[0] in _FRONTED else sentence.next_of(_FRONTED | CLAUSE_ENDS, 0)
    is_delay = opener <= 3 and sentence.cue(opener) in ("before", "after")  # "Two days after"
    if opener and not (is_delay and sentence.words[opener - 1].lemma in _DELAYS):
        return 0
    comma = sentence.next_of(_COMMA, opener)
    return comma if comma < min(_REACH, len(sentence)) else _phrase_end(sentence, opener + 1)


def _passive_verbs(sentence: Sentence) -> list[int]:
    verbs = {by - 1 for by in sentence.places_of(_BY) if by and _is_agent(sentence, by + 1)}
    for place in sentence.places_of(_BE):
        verb = place + 1
        while sentence.cue(verb).endswith("ly") or sentence.cue(verb) in _ADVERBS:
            verb += 1
        verbs.add(verb)
    return sorted(n for n in verbs if n < len(sentence) and _is_past(sentence.words[n]))


def _start_of_noun(sentence: Sentence, end: int) -> int:
    """Of the phrase that ends there, if an article opens it."""
    places = range(end - 1, max(-1, end - 1 - _REACH), -1)
    return next((place for place in places if sentence.cues[place] in _ARTICLES), 0)


def _is_agent(sentence: Sentence, place: int) -> bool:
    return sentence.shape(place) != "number" and sentence.cue(place) not in _NO_AGENTS


def _is_past(word: WordForm) -> bool:
    is_irregular = word.lemma != word.text and not word.text.endswith(("s", "ing", "er", "est"))
    is_past = is_irregular or word.text.endswith("ed") or word.text in _PLAIN_PARTICIPLES
    return word.shape == "word" and is_past
