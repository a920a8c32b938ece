# A receipt records the content of a source, which stays in the cache or in data_dir.
rule fetch:
    output:
        receipt="resources/{source}.json",
    params:
        command=step(
            "fetch",
            name=lambda w: experiment.source_name(w.source),
            pins=lambda w: experiment.source_pins(w.source),
        ),
    log:
        "logs/fetch/{source}.log",
    wildcard_constraints:
        source="|".join(experiment.source_names()),
    localrule: True  # compute nodes are often offline
    priority: lambda w: 1 + ("/" in w.source)  # data files first: they have `data_dir` as a way out
    retries: 0  # the download has its own
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=minutes(120),
        downloads=1,
    conda:
        ENVIRONMENT
    shell:
        RUN
