# The comparison with the paper.
from factmask.workflow.reproduction import table3_sources


use rule tabulate_metrics as tabulate_table3 with:
    input:
        scores=lambda w: analysis.table3_scores(),
        metrics=rules.tabulate_metrics.output.metrics,
    output:
        table=report("results/table3.csv", CAPTIONS / "table3.rst", "Tables"),
        accuracy="results/table3_accuracy.csv",
        companions=multiext("results/table3", *COMPANIONS),
    params:
        command=step("tabulate_table3", sources=table3_sources(settings)),
    log:
        "logs/tabulate_table3.log",


use rule tabulate_metrics as draw_table3 with:
    input:
        scores=lambda w: analysis.for_paper(analysis.all_scores()),
    output:
        figure=report("results/table3.png", CAPTIONS / "heat_map.rst", "Figures"),
    params:
        command=step("draw_heat_map", design=design, with_paper=True),
    log:
        "logs/draw_table3.log",


use rule tabulate_metrics as tabulate_fever with:
    input:
        scores=lambda w: analysis.for_paper(analysis.transfer_scores(further=True)),
    output:
        table=report("results/transfer_fever.csv", CAPTIONS / "transfer_fever.rst", "Tables"),
    params:
        command=step("tabulate_fever", design=design),
    log:
        "logs/tabulate_fever.log",


PAPER_RESULTS = ["results/table3.csv", "results/table3.png", "results/transfer_fever.csv"]
