ASSESSMENT = "results/analysis/sets/{eval}"


rule assess:
    input:
        predictions=lambda w: files_of(PREDICTIONS, analysis.assessed_cells(w.eval)),
    output:
        scores=f"{ASSESSMENT}/scores.parquet",
        label_scores=f"{ASSESSMENT}/label_scores.parquet",
        confusions=f"{ASSESSMENT}/confusions.parquet",
        intervals=f"{ASSESSMENT}/intervals.parquet",
        differences=f"{ASSESSMENT}/differences.parquet",
    params:
        command=step(
            "assess",
            cells=lambda w: analysis.assessed_cells(w.eval),
            comparisons=lambda w: analysis.comparisons(w.eval),
            settings=settings.analysis.statistics,
        ),
    log:
        "logs/assess/{eval}.log",
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(10),
    conda:
        ENVIRONMENT
    shell:
        RUN


ASSESSED = {part: expand(file, eval=analysis.targets) for part, file in rules.assess.output.items()}


rule tabulate_statistics:
    input:
        **ASSESSED,
    output:
        metrics_table="results/analysis/metrics.csv",
        label_table="results/analysis/label_scores.csv",
        confusion_table="results/analysis/confusions.csv",
        interval_table=report("results/intervals.csv", CAPTIONS / "intervals.rst", "Analyses"),
        test_table=report("results/tests.csv", CAPTIONS / "tests.rst", "Analyses"),
    params:
        command=step("tabulate_statistics"),
    log:
        "logs/tabulate_statistics.log",
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule audit:
    input:
        masked=analysis.masked_files(),
    output:
        table=report("results/audit.csv", CAPTIONS / "audit.rst", "Analyses"),
        audit="results/analysis/audit.parquet",
    params:
        command=step("audit", versions=analysis.versions(), settings=settings.analysis.audit),
    log:
        "logs/audit.log",
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(10),
    conda:
        ENVIRONMENT
    shell:
        RUN
