RETRIEVED = "results/datasets/fever/retrieved/{shard}.parquet"


rule index_wiki:
    input:
        dump="resources/fever/wiki-pages.zip.json",
    output:
        index="results/datasets/fever/index.json",
    params:
        command=step("index_wiki"),
    log:
        "logs/index_wiki.log",
    threads: 1
    resources:
        mem_mb=memory(4000),
        runtime=minutes(60),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule retrieve:
    input:
        claims=["resources/fever/train.jsonl.json", "resources/fever/shared_task_dev.jsonl.json"],
        index=rules.index_wiki.output.index,
    output:
        retrieved=RETRIEVED,
    params:
        command=step(
            "retrieve",
            shard=lambda w: int(w.shard),
            shards=settings.shards.retrieval,
            plugins=experiment.readers("claims.jsonl"),
        ),
    log:
        "logs/retrieve/{shard}.log",
    threads: 1
    resources:
        mem_mb=memory(3000),
        runtime=minutes(60),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule read_fever:
    input:
        train="resources/fever/train.jsonl.json",
        test="resources/fever/shared_task_dev.jsonl.json",
        dump="resources/fever/wiki-pages.zip.json",
        retrieved=experiment.shards(RETRIEVED, "retrieval"),
    output:
        pairs="results/datasets/{dataset}/pairs.parquet",
        texts="results/datasets/{dataset}/texts.parquet",
    params:
        command=step(
            "read_fever",
            settings=lambda w: settings.dataset_settings(w.dataset),
            plugins=experiment.readers("claims.jsonl"),
            check=lambda w: check_dataset(settings, "fever"),
        ),
    log:
        "logs/read_fever/{dataset}.log",
    wildcard_constraints:
        dataset=experiment.published_datasets(retrieves=True),
    threads: 1
    resources:
        mem_mb=memory(3000),
        runtime=minutes(20),
    conda:
        ENVIRONMENT
    shell:
        RUN
