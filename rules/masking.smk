MASKING = {
    "mask": lambda w: settings.mask_source(w.mask),
    "settings": lambda w: settings.settings_of_mask(w.mask),
    "plugins": lambda w: experiment.mask_plugins(w.mask),
}


rule mask:
    input:
        pairs=lambda w: experiment.to_annotate("pairs", w.dataset),
        annotations=experiment.shards(ANNOTATIONS, "annotation"),
        supersenses=lambda w: experiment.supersense_shards(SUPERSENSES, w.dataset, w.mask),
    output:
        masked="results/masked/{dataset}/{mask}.parquet",
    params:
        command=step("mask", **MASKING),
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


use rule mask as mask_with_layers with:
    output:
        masked="results/layered/{dataset}/{mask}.parquet",
    params:
        command=step("mask", layered=True, **MASKING),
    log:
        "logs/mask_with_layers/{dataset}/{mask}.log",
