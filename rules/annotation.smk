ANNOTATIONS = "results/annotations/{dataset}/{shard}.parquet"
SUPERSENSES = "results/supersenses/{dataset}/{shard}.parquet"


rule annotate:
    input:
        texts="results/datasets/{dataset}/texts.parquet",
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
        gpu=experiment.gpus(),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule read_wordnet:
    input:
        wordnet="resources/wordnet.json",
    output:
        lexicon="results/lexicon.parquet",
    params:
        command=step("read_wordnet"),
    log:
        "logs/read_wordnet.log",
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule tag_supersenses:
    input:
        annotations=ANNOTATIONS,
        lexicon=rules.read_wordnet.output.lexicon,
    output:
        supersenses=SUPERSENSES,
    params:
        command=step("tag_supersenses"),
    log:
        "logs/tag_supersenses/{dataset}/{shard}.log",
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN
