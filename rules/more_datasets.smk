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
            plugins=lambda w: [
                f"factmask.datasets.{w.dataset}",
                *experiment.readers(*EXTRA[w.dataset].files),
            ],
            check=lambda w: check_dataset(settings, w.dataset),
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
    output:
        pairs="results/datasets/{dataset}/pairs.parquet",
        texts="results/datasets/{dataset}/texts.parquet",
    params:
        command=step(
            "read_own",
            files=lambda w: experiment.own_files(w.dataset),
            layout=lambda w: settings.datasets[w.dataset].layout,
            pins=lambda w: experiment.own_pins(w.dataset),
            plugins=lambda w: experiment.readers(*experiment.own_files(w.dataset).values()),
            check=lambda w: check_dataset(settings, w.dataset),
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
