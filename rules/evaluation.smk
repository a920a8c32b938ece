from factmask.workflow.analysis import PAPER_DOMAINS, Analysis, files_of
from factmask.workflow.resources import prediction_minutes

with plain_errors():
    analysis = Analysis(experiment)

PREDICTIONS = f"results/predictions/{CELL}/{{eval}}.parquet"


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
        predictions=lambda w: files_of(PREDICTIONS, analysis.scored_cells(w.method)),
    output:
        scores="results/scores/{method}.parquet",
    params:
        command=step("score", cells=lambda w: analysis.scored_cells(w.method)),
    log:
        "logs/score/{method}.log",
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN
