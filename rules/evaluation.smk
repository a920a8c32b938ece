from factmask.workflow.analysis import SCORES
from factmask.workflow.resources import prediction_minutes

PREDICTIONS = f"results/predictions/{CELL}/{{eval}}.parquet"
RUNS = lambda w: analysis.runs(w.part, w.method, w.mask)


rule predict:
    input:
        card=rules.train.output.card,
        weights=rules.train.output.weights,
        masked=lambda w: experiment.masked_file(w.method, experiment.evaluation_sets[w.eval][0], w.mask),
        vectors=rules.read_vectors.output.vectors,
    output:
        predictions=PREDICTIONS,
    params:
        command=step(
            "predict",
            split=lambda w: experiment.evaluation_sets[w.eval][1],
            plugins=lambda w: settings.method(w.method).modules(training=False),
        ),
    log:
        f"logs/predict/{CELL}/{{eval}}.log",
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=prediction_minutes(settings),
        gpu=model_gpus(settings),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule score:
    input:
        predictions=lambda w: [PREDICTIONS.format(**run) for run in RUNS(w)],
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
