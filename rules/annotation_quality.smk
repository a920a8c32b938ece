from factmask.workflow.corpora import TAGGER_MODULES, TAGGERS, corpus

DATA_DIR = experiment.environment.data_dir
STREUSLE = corpus("streusle/streusle.ud_dev.conllulex", DATA_DIR)


rule measure_annotation:
    input:
        expand(
            "results/annotation_quality/{name}.csv",
            name=["semcor", "streusle", "wikigold", "authors"],
        ),


rule measure_supersenses:
    input:
        model="resources/annotator.json",
        wordnet="resources/wordnet.json",
        semcor="resources/semcor.json",
        streusle=lambda w: [STREUSLE(w)] if w.corpus == "streusle" else [],
    output:
        scores="results/annotation_quality/{corpus,semcor|streusle}.csv",
    params:
        command=step(
            "measure_supersenses",
            backend=settings.annotator.backend,
            taggers=TAGGERS,
            plugins=[*experiment.annotator_plugins(), *TAGGER_MODULES],
            pins=experiment.annotator_pins(),
        ),
    log:
        "logs/measure_supersenses/{corpus}.log",
    threads: 1
    resources:
        mem_mb=memory(4000),
        runtime=minutes(30),
        gpu=experiment.annotator_gpus(),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule measure_entities:
    input:
        model="resources/annotator.json",
        wikigold=corpus("wikigold/wikigold.conll.txt", DATA_DIR),
    output:
        scores="results/annotation_quality/wikigold.csv",
    params:
        command=step(
            "measure_entities",
            backend=settings.annotator.backend,
            plugins=experiment.annotator_plugins(),
            pins=experiment.annotator_pins(),
        ),
    log:
        "logs/measure_entities.log",
    threads: 1
    resources:
        mem_mb=memory(4000),
        runtime=minutes(30),
        gpu=experiment.annotator_gpus(),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule compare_with_authors:
    input:
        model="resources/annotator.json",
        plain=corpus("authors/plain.jsonl", DATA_DIR),
        masked=corpus("authors/oa_ner.jsonl", DATA_DIR),
    output:
        scores="results/annotation_quality/authors.csv",
        disagreements="results/annotation_quality/authors_disagreements.jsonl",
    params:
        command=step(
            "compare_with_authors",
            backend=settings.annotator.backend,
            plugins=[*experiment.annotator_plugins(), *experiment.readers("pairs.jsonl")],
            pins=experiment.annotator_pins(),
        ),
    log:
        "logs/compare_with_authors.log",
    threads: 1
    resources:
        mem_mb=memory(4000),
        runtime=minutes(30),
        gpu=experiment.annotator_gpus(),
    conda:
        ENVIRONMENT
    shell:
        RUN
