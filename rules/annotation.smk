ANNOTATIONS = "results/annotations/{dataset}/{shard}.parquet"
SUPERSENSES = "results/supersenses/{dataset}/{shard}.parquet"


rule tidy:
    input:
        pairs="results/datasets/{dataset}/pairs.parquet",
        texts="results/datasets/{dataset}/texts.parquet",
    output:
        tidy_pairs="results/tidied/{dataset}/pairs.parquet",
        tidy_texts="results/tidied/{dataset}/texts.parquet",
    params:
        command=step("tidy"),
    log:
        "logs/tidy/{dataset}.log",
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule annotate:
    input:
        unpack(lambda w: experiment.to_take_over(ANNOTATIONS, w.dataset)),
        texts=lambda w: experiment.to_annotate("texts", w.dataset),
        model="resources/annotator.json",
    output:
        annotations=ANNOTATIONS,
    params:
        command=step(
            "annotate",
            backend=settings.annotator.backend,
            shard=lambda w: int(w.shard),
            shards=settings.shards.annotation,
            plugins=experiment.annotator_plugins(),
            pins=experiment.annotator_pins(),
        ),
    log:
        "logs/annotate/{dataset}/{shard}.log",
    threads: 1
    resources:
        mem_mb=memory(4000),
        runtime=minutes(240),
        gpu=experiment.annotator_gpus(),
    conda:
        ENVIRONMENT
    shell:
        RUN


# The tagger itself stays in the shared cache, so each machine trains it once.
rule train_tagger:
    input:
        sources=expand("resources/{source}.json", source=settings.supersenses.sources),
    output:
        tagger="results/tagger.json",
    params:
        command=step(
            "train_tagger",
            settings=settings.supersenses,
            plugins=[settings.supersenses.module],
        ),
    log:
        "logs/train_tagger.log",
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(10),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule tag_supersenses:
    input:
        unpack(lambda w: experiment.to_take_over(SUPERSENSES, w.dataset)),
        annotations=ANNOTATIONS,
        tagger=rules.train_tagger.output.tagger,
    output:
        supersenses=SUPERSENSES,
    params:
        command=step("tag_supersenses", plugins=[settings.supersenses.module]),
    log:
        "logs/tag_supersenses/{dataset}/{shard}.log",
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


include: "annotation_quality.smk"
