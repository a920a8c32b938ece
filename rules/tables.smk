# Views of the scores, for any domains.
CAPTIONS = Path(workflow.basedir) / "workflow" / "report"
COMPANIONS = [".json", ".txt", ".md", ".tex"]


report: CAPTIONS / "workflow.rst"


# The other small jobs take their resources, environment and shell command from this one.
rule tabulate_metrics:
    input:
        scores=analysis.compared_scores(),
    output:
        metrics="results/metrics.csv",
    params:
        command=step("tabulate_metrics"),
    log:
        "logs/tabulate_metrics.log",
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


use rule tabulate_metrics as tabulate_matrix with:
    input:
        scores=analysis.compared_scores(),
    output:
        table="results/matrix.csv",
        companions=multiext("results/matrix", *COMPANIONS),
    params:
        command=step("tabulate_matrix", directions=design.directions()),
    log:
        "logs/tabulate_matrix.log",


use rule tabulate_metrics as tabulate_transfer with:
    input:
        scores=analysis.transfer_scores(),
    output:
        table=report("results/transfer.csv", CAPTIONS / "transfer.rst", "Tables"),
    params:
        command=step(
            "tabulate_transfer", rows=design.rows, directions=analysis.transfer_directions()
        ),
    log:
        "logs/tabulate_transfer.log",


use rule tabulate_metrics as tabulate_statistics with:
    input:
        scores=analysis.all_scores(),
    output:
        metrics="results/analysis/metrics.csv",
        label_scores="results/analysis/label_scores.csv",
        confusions="results/analysis/confusions.csv",
        intervals=report("results/intervals.csv", CAPTIONS / "intervals.rst", "Analyses"),
        tests=report("results/tests.csv", CAPTIONS / "tests.rst", "Analyses"),
    params:
        command=step("tabulate_statistics", design=design),
    log:
        "logs/tabulate_statistics.log",


use rule tabulate_metrics as draw_heat_map with:
    input:
        scores=analysis.all_scores(),
    output:
        figure=report("results/matrix.png", CAPTIONS / "heat_map.rst", "Figures"),
    params:
        command=step("draw_heat_map", design=design),
    log:
        "logs/draw_heat_map.log",
