rule read_extra:
    input:
        files=lambda w: [f"resources/{file}.json" for file in EXTRA[w.dataset].files],
    output:
        pairs="results/datasets/{dataset}/pairs.parquet",
        texts="results/datasets/{dataset}/texts.parquet",
    params:
        command=step(
            "read_extra",
            reader=lambda w: f"factmask.datasets.{w.dataset}",
            labels=lambda w: EXTRA[w.dataset].labels,
            plugins=lambda w: [f"factmask.datasets.{w.dataset}"],
        ),
    log:
        "logs/read_extra/{dataset}.log",
    wildcard_constraints:
        dataset=experiment.extra_datasets(),
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule read_own:
    input:
        files=lambda w: list(map(str, settings.datasets[w.dataset].files.values())),
    output:
        pairs="results/datasets/{dataset}/pairs.parquet",
        texts="results/datasets/{dataset}/texts.parquet",
    params:
        command=step(
            "read_own",
            parts=lambda w: list(settings.datasets[w.dataset].files),
            layout=lambda w: settings.datasets[w.dataset].layout,
        ),
    log:
        "logs/read_own/{dataset}.log",
    wildcard_constraints:
        dataset=experiment.own_datasets(),
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(10),
    conda:
        ENVIRONMENT
    shell:
        RUN
