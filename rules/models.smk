from factmask.models.needs import READY
from factmask.workflow.resources import model_gpus, training_memory, training_minutes


rule read_vectors:
    input:
        source="resources/vectors.json",
    output:
        vectors="results/vectors.arrow",
    params:
        command=step("read_vectors"),
    log:
        "logs/read_vectors.log",
    threads: 1
    resources:
        mem_mb=memory(3000),
        runtime=minutes(10),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule fetch_encoder:
    output:
        receipt="resources/encoders/{method}.json",
    params:
        command=step(
            "fetch_encoder",
            name=lambda w: settings.method(w.method).encoder,
            for_transformers=lambda w: settings.method(w.method).model != READY,
            pins=lambda w: experiment.encoder_pins(w.method),
        ),
    log:
        "logs/fetch_encoder/{method}.log",
    localrule: True  # compute nodes are often offline
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(120),
        downloads=1,
    conda:
        ENVIRONMENT
    shell:
        RUN


rule train:
    input:
        masked=lambda w: experiment.masked_file(w.method, w.train, w.mask),
        vectors=rules.read_vectors.output.vectors,
        teachers=lambda w: experiment.teacher_files(w.method, w.train),
        encoder=lambda w: experiment.encoder_receipts(w.method),
    output:
        card=f"results/models/{CELL}/model.json",
        weights=f"results/models/{CELL}/weights.safetensors",
    params:
        command=step(
            "train",
            method=lambda w: settings.method(w.method),
            seed=lambda w: int(w.seed),
            plugins=lambda w: settings.method(w.method).modules(training=True),
        ),
    log:
        f"logs/train/{CELL}.log",
    wildcard_constraints:
        method=experiment.trained_methods(),
    threads: 1
    resources:
        mem_mb=training_memory(settings),
        runtime=training_minutes(settings),
        gpu=model_gpus(settings),
    conda:
        ENVIRONMENT
    shell:
        RUN
