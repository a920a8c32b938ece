"""Small closed classes of English words, in lower case."""

# Any long text has these, so they say nothing of what it is about.
FUNCTION_WORDS = frozenset(
    """
    a an the this that these those i you he she it we they him her them my your his its our their
    who which what when where how why of in on at to for from by with as into about after before
    over up out and or but if than so not no n't 's ’s is are was were be been being has have had do
    does did will would can could may there
    """.split()
)
NEGATIONS = frozenset(
    "not n't n’t no non never cannot none nothing nobody nowhere neither nor without".split()
)
AUXILIARIES = frozenset("is are was were has have had do does did will would can could".split())
