rule mask:
    input:
        pairs=experiment.to_annotate("pairs"),
        annotations=experiment.shards(ANNOTATIONS, "annotation"),
        supersenses=lambda w: experiment.supersense_shards(SUPERSENSES, w.dataset, w.mask),
    output:
        masked="results/masked/{dataset}/{mask}.parquet",
    params:
        command=step(
            "mask",
            mask=lambda w: settings.mask_source(w.mask),
            settings=lambda w: settings.settings_of_mask(w.mask),
            plugins=lambda w: experiment.mask_plugins(w.mask),
        ),
    log:
        "logs/mask/{dataset}/{mask}.log",
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(5),
    conda:
        ENVIRONMENT
    shell:
        RUN
