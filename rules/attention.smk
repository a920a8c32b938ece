ATTENDED = "results/analysis/attention/{train}/seed{seed}.parquet"
PLAIN_MODEL = "results/models/da/{train}/lexicalized/seed{seed}"
PAPER_MODULES = settings.method("da").modules(training=False)


rule attend:
    input:
        card=f"{PLAIN_MODEL}/model.json",
        weights=f"{PLAIN_MODEL}/weights.safetensors",
        masked="results/masked/fever/lexicalized.parquet",
        vectors=rules.read_vectors.output.vectors,
    output:
        attended=ATTENDED,
    params:
        command=step("attend", plugins=PAPER_MODULES),
    log:
        "logs/attend/{train}/seed{seed}.log",
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(5),
        gpu=int(settings.device == "cuda"),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule analyse_attention:
    input:
        in_domain=expand(ATTENDED, train="fever", seed=settings.seeds),
        out_of_domain=expand(ATTENDED, train="fnc", seed=settings.seeds),
        pairs="results/datasets/fever/pairs.parquet",
        annotations=expand(experiment.shards(ANNOTATIONS, "annotation"), dataset="fever"),
    output:
        table="results/figure1.csv",
        summary="results/figure1.json",
    params:
        command=step("analyse_attention"),
    log:
        "logs/analyse_attention.log",
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule draw_figure1:
    input:
        **rules.analyse_attention.output,
    output:
        figure=report("results/figure1.png", CAPTIONS / "figure1.rst", "Figures"),
    params:
        command=step("draw_figure1"),
    log:
        "logs/draw_figure1.log",
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN


rule explain:
    input:
        cards=analysis.model_files(rules.train.output.card, all_seeds=False),
        weights=analysis.model_files(rules.train.output.weights, all_seeds=False),
        masked=analysis.masked_files(),
        vectors=rules.read_vectors.output.vectors,
    output:
        examples="results/analysis/examples.parquet",
    params:
        command=step(
            "explain",
            versions=analysis.versions(),
            per_label=settings.analysis.examples_per_label,
            plugins=PAPER_MODULES,
        ),
    log:
        "logs/explain.log",
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN
