CAPTIONS = Path(workflow.basedir) / "workflow" / "report"


report: CAPTIONS / "workflow.rst"


rule tabulate_metrics:
    input:
        scores=expand("results/scores/{method}.parquet", method=settings.compare),
    output:
        metrics="results/metrics.csv",
    params:
        command=step("tabulate_metrics"),
    log:
        "logs/tabulate_metrics.log",
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule tabulate_table3:
    input:
        scores="results/scores/da.parquet",
        metrics=rules.tabulate_metrics.output.metrics,
    output:
        table=report("results/table3.csv", CAPTIONS / "table3.rst", "Tables"),
        accuracy="results/table3_accuracy.csv",
        description="results/table3.json",
        text="results/table3.txt",
        markdown="results/table3.md",
        latex="results/table3.tex",
    params:
        command=step("tabulate_table3"),
    log:
        "logs/tabulate_table3.log",
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule tabulate_transfer:
    input:
        predictions=files_of(PREDICTIONS, analysis.transfer_cells()),
    output:
        table=report("results/transfer.csv", CAPTIONS / "transfer.rst", "Tables"),
        fever=report("results/transfer_fever.csv", CAPTIONS / "transfer_fever.rst", "Tables"),
    params:
        command=step(
            "tabulate_transfer", cells=analysis.transfer_cells(), rows=settings.analysis.transfer
        ),
    log:
        "logs/tabulate_transfer.log",
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule tabulate_table1:
    input:
        pairs=expand("results/datasets/{dataset}/pairs.parquet", dataset=PAPER_DOMAINS),
    output:
        table=report("results/table1.csv", CAPTIONS / "table1.rst", "Tables"),
    params:
        command=step("tabulate_table1", datasets=PAPER_DOMAINS),
    log:
        "logs/tabulate_table1.log",
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule tabulate_table2:
    input:
        model="resources/annotator.json",
        tagger=[rules.train_tagger.output.tagger] if analysis.uses_supersenses() else [],
    output:
        table=report("results/table2.csv", CAPTIONS / "table2.rst", "Tables"),
        masked="results/analysis/table2.parquet",
    params:
        command=step(
            "tabulate_table2",
            pair=settings.analysis.table2,
            backend=settings.annotator.backend,
            tidy=settings.annotator.tidy,
            masks=analysis.mask_recipes(),
            plugins=analysis.table2_plugins(),
            pins=experiment.annotator_pins(),
        ),
    log:
        "logs/tabulate_table2.log",
    threads: 1
    resources:
        mem_mb=memory(4000),
        runtime=minutes(10),
    conda:
        ENVIRONMENT
    shell:
        RUN


include: "statistics.smk"
include: "attention.smk"
include: "report.smk"
