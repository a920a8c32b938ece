# The ladder from our defaults to the authors' protocol. Its steps are derived data sets and methods,
# such as `fever__untidied`, which the usual rules make.
from factmask.workflow.reproduction import BOUND, ROWS, ladder_runs, ladder_sources

LADDER_SCORES = "results/reproduction/scores/{row}.parquet"
BEST_EPOCH = f"results/reproduction/best_epoch/{CELL}/{{eval}}.parquet"
LADDER_RUNS = lambda w: analysis.for_paper(ladder_runs(settings, w.row))


use rule predict as predict_best_epoch with:
    input:
        **FOR_ONE_SET,
    output:
        predictions=BEST_EPOCH,
    params:
        command=step("predict_best_epoch", splits=ONE_SPLIT, plugins=PREDICTOR),
    log:
        f"logs/predict_best_epoch/{CELL}/{{eval}}.log",


use rule score as score_ladder with:
    input:
        predictions=lambda w: [
            (BEST_EPOCH if w.row == BOUND else PREDICTIONS).format(**run) for run in LADDER_RUNS(w)
        ],
    output:
        scores=LADDER_SCORES,
    params:
        command=step("score", runs=LADDER_RUNS, resamples=settings.analysis.statistics.resamples),
    log:
        "logs/score_ladder/{row}.log",


use rule tabulate_metrics as tabulate_ladder with:
    input:
        scores=expand(LADDER_SCORES, row=ROWS),
    output:
        table=report("results/reproduction.csv", CAPTIONS / "reproduction.rst", "Tables"),
        details="results/reproduction.json",
        figure=report("results/reproduction.png", CAPTIONS / "reproduction.rst", "Figures"),
    params:
        command=step(
            "tabulate_ladder",
            sources=lambda w: ladder_sources(settings),
            confidence=design.confidence,
        ),
    log:
        "logs/tabulate_ladder.log",


LADDER = [rules.tabulate_ladder.output.details, rules.tabulate_ladder.output.figure]
HAS_LADDER = lambda: analysis.has_paper and step.is_made_or_wanted(*rules.tabulate_ladder.output)
