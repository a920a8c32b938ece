# Our verifiers and public ones on many domains, each from raw text.
from factmask.models.needs import HUB_PREFIX, READY
from factmask.models.ready.settings import parts_pins
from factmask.workflow.contest import Entrants

entrants = Entrants(settings)
ANSWERS = "results/verifiers/answers/{entrant}.parquet"
OF_DOMAINS = lambda name: lambda w: [
    f"results/datasets/{domain}/{name}.parquet" for domain in entrants.checked_domains()
]


use rule fetch_encoder as fetch_public with:
    output:
        receipt="resources/public/{name}.json",
    params:
        command=step(
            "fetch_encoder",
            name=lambda w: settings.verifiers.public[w.name].removeprefix(HUB_PREFIX),
        ),
    log:
        "logs/fetch_public/{name}.log",


use rule measure_ready_ranges as draw_questions with:
    input:
        pairs=OF_DOMAINS("pairs"),
        texts=OF_DOMAINS("texts"),
        model="resources/annotator.json",
    output:
        questions="results/verifiers/questions.parquet",
    params:
        command=step(
            "draw_questions",
            domains=settings.verifiers.domains,
            backend=settings.annotator.backend,
            plugins=[*experiment.annotator_plugins(), *experiment.mask_plugins("renamed")],
            pins=experiment.annotator_pins(),
        ),
    log:
        "logs/draw_questions.log",


use rule measure_ready_ranges as ask_verifier with:
    input:
        questions=rules.draw_questions.output.questions,
        needs=lambda w: entrants.needs(w.entrant),
    output:
        answers=ANSWERS,
    params:
        command=step(
            "ask_verifier",
            model=lambda w: entrants.model(w.entrant),
            plugins=lambda w: entrants.plugins(w.entrant),
            pins=lambda w: parts_pins(w.entrant),
        ),
    log:
        "logs/ask_verifier/{entrant}.log",
    resources:
        mem_mb=memory(4000),
        runtime=minutes(120),
        gpu=int(settings.device == "cuda"),


use rule measure_ready_ranges as time_verifiers with:
    input:
        questions=rules.draw_questions.output.questions,
        needs=[file for entrant in entrants.timed.values() for file in entrants.needs(entrant)],
    output:
        times="results/verifiers/times.json",
    params:
        command=step(
            "time_verifiers",
            models={name: entrants.model(entrant) for name, entrant in entrants.timed.items()},
            reference=entrants.reference,
            pairs=settings.verifiers.timed_pairs,
            plugins=lambda w: [x for one in entrants.timed.values() for x in entrants.plugins(one)],
            pins=lambda w: parts_pins(READY),
        ),
    log:
        "logs/time_verifiers.log",
    resources:
        mem_mb=memory(5000),
        runtime=minutes(60),


use rule tabulate_metrics as tabulate_verifiers with:
    input:
        questions=rules.draw_questions.output.questions,
        answers=expand(ANSWERS, entrant=entrants.all),
        times=rules.time_verifiers.output.times,
    output:
        table="results/verifiers.csv",
        text="results/verifiers.txt",
        markdown="results/verifiers.md",
    params:
        command=step(
            "tabulate_verifiers",
            names=entrants.verifiers,
            reference=entrants.reference,
            unseen=entrants.unseen,
            fitted=entrants.fitted,
            pins=lambda w: parts_pins(READY),
        ),
    log:
        "logs/tabulate_verifiers.log",
