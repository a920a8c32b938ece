from factmask.datasets.catalog import reader_of


rule read_published:
    input:
        files=lambda w: [f"resources/{file}.json" for file in experiment.entry(w.dataset).files],
    output:
        pairs="results/datasets/{dataset}/pairs.parquet",
        texts="results/datasets/{dataset}/texts.parquet",
    params:
        command=step(
            "read_published",
            reader=lambda w: reader_of(experiment.base(w.dataset)),
            settings=lambda w: settings.dataset_settings(w.dataset),
            labels=lambda w: experiment.entry(w.dataset).labels,
            plugins=lambda w: [
                reader_of(experiment.base(w.dataset)),
                *experiment.readers(*experiment.entry(w.dataset).files),
            ],
            check=lambda w: check_dataset(settings, experiment.base(w.dataset)),
        ),
    log:
        "logs/read_published/{dataset}.log",
    wildcard_constraints:
        dataset=experiment.published_datasets(retrieves=False),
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
            plugins=lambda w: experiment.own_readers(w.dataset),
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
