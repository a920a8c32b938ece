rule tabulate_matrix:
    input:
        scores=expand("results/scores/{method}.parquet", method=settings.compare),
    output:
        table="results/matrix.csv",
        description="results/matrix.json",
        text="results/matrix.txt",
    params:
        command=step(
            "tabulate_matrix",
            train_on=settings.train_on,
            evaluate_on=settings.evaluate_on,
        ),
    log:
        "logs/tabulate_matrix.log",
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN
