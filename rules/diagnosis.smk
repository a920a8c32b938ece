from factmask.evaluation.settings import PLAIN

ATTENTION = "results/analysis/attention/{dataset}.json"
MODEL_FILES = {"cards": rules.train.output.card, "weights": rules.train.output.weights}
MODEL_CODE = settings.method("da").modules(training=False)


use rule tabulate_metrics as measure_overlap with:
    input:
        pairs=expand(rules.read_own.output.pairs, dataset=analysis.datasets),
        texts=expand(rules.read_own.output.texts, dataset=analysis.datasets),
    output:
        table=report("results/overlap.csv", CAPTIONS / "overlap.rst", "Analyses"),
    params:
        command=step(
            "measure_overlap",
            datasets=analysis.datasets,
            train_on=design.train_on,
            targets=analysis.targets,
        ),
    log:
        "logs/measure_overlap.log",
    resources:
        mem_mb=memory(3000),
        runtime=minutes(10),


use rule tabulate_metrics as audit with:
    input:
        masked=expand(rules.mask.output.masked, dataset=design.train_on, mask=design.masks),
    output:
        table=report("results/audit.csv", CAPTIONS / "audit.rst", "Analyses"),
        audit="results/analysis/audit.parquet",
    params:
        command=step("audit", versions=analysis.versions(), settings=settings.analysis.audit),
    log:
        "logs/audit.log",
    resources:
        mem_mb=memory(2000),
        runtime=minutes(10),


use rule tabulate_metrics as attend with:
    input:
        **{k: analysis.model_files(v, settings.seeds, [PLAIN]) for k, v in MODEL_FILES.items()},
        masked=experiment.masked_file("da", "{dataset}", PLAIN),
        pairs=rules.read_own.output.pairs,
        annotations=experiment.shards(ANNOTATIONS, "annotation"),
        vectors=rules.read_vectors.output.vectors,
    output:
        summary=ATTENTION,
    params:
        command=step(
            "attend",
            dataset=lambda w: w.dataset,
            domains=design.train_on,
            seeds=settings.seeds,
            plugins=MODEL_CODE,
        ),
    log:
        "logs/attend/{dataset}.log",
    resources:
        mem_mb=memory(3000),
        runtime=minutes(30),
        gpu=int(settings.device == "cuda"),


use rule tabulate_metrics as draw_figure1 with:
    input:
        attention=ATTENTION.format(dataset=analysis.figure1_domain()),
    output:
        figure=report("results/figure1.png", CAPTIONS / "figure1.rst", "Figures"),
        table="results/figure1.csv",
        summary="results/figure1.json",
    params:
        command=step("draw_figure1"),
    log:
        "logs/draw_figure1.log",


use rule tabulate_metrics as explain with:
    input:
        **{k: analysis.model_files(v, settings.seeds[:1]) for k, v in MODEL_FILES.items()},
        masked=analysis.explained_files(),
        vectors=rules.read_vectors.output.vectors,
    output:
        examples="results/analysis/examples.parquet",
    params:
        command=step(
            "explain",
            versions=analysis.versions(),
            targets=analysis.explained(),
            per_label=settings.analysis.examples_per_label,
            plugins=MODEL_CODE,
        ),
    log:
        "logs/explain.log",
    resources:
        mem_mb=memory(2000),
        runtime=minutes(10),
        gpu=int(settings.device == "cuda"),
