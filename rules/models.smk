from factmask.workflow.resources import model_gpus, training_minutes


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


rule train:
    input:
        masked="results/masked/{train}/{mask}.parquet",
        vectors=rules.read_vectors.output.vectors,
    output:
        card=f"results/models/{CELL}/model.json",
        weights=f"results/models/{CELL}/weights.safetensors",
    params:
        command=step(
            "train",
            method=lambda w: settings.method(w.method),
            seed=lambda w: int(w.seed),
            plugins=lambda w: [settings.method(w.method).module],
        ),
    log:
        f"logs/train/{CELL}.log",
    threads: 1
    resources:
        mem_mb=memory(4000),
        runtime=training_minutes(settings),
        gpu=model_gpus(settings),
    conda:
        ENVIRONMENT
    shell:
        RUN
