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
        table="results/table3.csv",
        accuracy="results/table3_accuracy.csv",
        description="results/table3.json",
        text="results/table3.txt",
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
