from factmask.models.ready.settings import parts_pins
from factmask.workflow.analysis import SCORES
from factmask.workflow.resources import prediction_minutes

PREDICTIONS = f"results/predictions/{CELL}/{{eval}}.parquet"
PRETRAINED = "results/pretrained/{method}/{mask}/{eval}.parquet"
PREDICTOR = lambda w: settings.method(w.method).modules(training=False)
PREDICTED = lambda w: PRETRAINED if settings.method(w.method).is_pretrained else PREDICTIONS
RUNS = lambda w: analysis.runs(w.part, w.method, w.mask)


# One job for all of a model's test sets, since starting takes longer than most predictions.
rule predict:
    input:
        card=rules.train.output.card,
        weights=rules.train.output.weights,
        masked=lambda w: experiment.masked_targets(w.method, w.mask, design.evaluate_on),
        vectors=rules.read_vectors.output.vectors,
    output:
        predictions=expand(PREDICTIONS, eval=design.evaluate_on, allow_missing=True),
    params:
        command=step("predict", splits=experiment.splits_of(design.evaluate_on), plugins=PREDICTOR),
    log:
        f"logs/predict/{CELL}.log",
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=prediction_minutes(settings),
        gpu=model_gpus(settings),
    conda:
        ENVIRONMENT
    shell:
        RUN


FOR_ONE_SET = {
    "card": rules.train.output.card,
    "weights": rules.train.output.weights,
    "masked": lambda w: experiment.masked_targets(w.method, w.mask, [w.eval]),
    "vectors": rules.read_vectors.output.vectors,
}
ONE_SPLIT = lambda w: experiment.splits_of([w.eval])


use rule predict as predict_further with:
    input:
        **FOR_ONE_SET,
    output:
        predictions=[PREDICTIONS],
    params:
        command=step("predict", splits=ONE_SPLIT, plugins=PREDICTOR),
    log:
        f"logs/predict_further/{CELL}/{{eval}}.log",
    wildcard_constraints:
        eval=experiment.other_targets(),


# Its answers serve every training domain and seed.
use rule predict as predict_pretrained with:
    input:
        unpack(lambda w: experiment.pretrained_input(w.mask, w.eval)),
        encoder=rules.fetch_encoder.output.receipt,
    output:
        predictions=PRETRAINED,
    params:
        command=step(
            "predict_pretrained",
            method=lambda w: settings.method(w.method),
            split=lambda w: ONE_SPLIT(w)[0],
            pins=lambda w: parts_pins(settings.method(w.method).model),
            plugins=PREDICTOR,
        ),
    log:
        "logs/predict_pretrained/{method}/{mask}/{eval}.log",
    resources:
        mem_mb=memory(4000),
        runtime=prediction_minutes(settings),
        gpu=model_gpus(settings),


rule score:
    input:
        predictions=lambda w: [PREDICTED(w).format(**run) for run in RUNS(w)],
    output:
        scores=SCORES,
    params:
        command=step("score", runs=RUNS, resamples=settings.analysis.statistics.resamples),
    log:
        "logs/{part}/{method}/{mask}.log",
    wildcard_constraints:
        part="scores|further_scores",
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN
