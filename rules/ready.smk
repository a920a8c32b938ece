# Rebuilds the parts of `ready` that the package carries.
from factmask.models.ready.settings import ENCODER
from factmask.workflow.verifiers import CHOICE_SETS, FITTED

OF_FITTED = lambda name: lambda w: [
    f"results/datasets/{dataset}/{name}.parquet" for dataset in settings.require("ready", FITTED, "test")
]
READINGS = "results/ready/readings/{dataset}.parquet"


use rule fetch_encoder as fetch_ready_encoder with:
    output:
        receipt="resources/ready_encoder.json",
    params:
        command=step("fetch_encoder", name=ENCODER, for_transformers=False),
    log:
        "logs/fetch_ready_encoder.log",


rule measure_ready_ranges:
    input:
        pairs=OF_FITTED("pairs"),
        texts=OF_FITTED("texts"),
        encoder=rules.fetch_ready_encoder.output.receipt,
    output:
        ranges="results/ready/ranges.safetensors",
    params:
        command=step("measure_ready_ranges", splits=[CHOICE_SETS[name].splits for name in FITTED]),
    log:
        "logs/measure_ready_ranges.log",
    threads: 1
    resources:
        mem_mb=memory(3000),
        runtime=minutes(30),
    conda:
        ENVIRONMENT
    shell:
        RUN


use rule measure_ready_ranges as encode_for_ready with:
    input:
        pairs="results/datasets/{dataset}/pairs.parquet",
        texts="results/datasets/{dataset}/texts.parquet",
        encoder=rules.fetch_ready_encoder.output.receipt,
        ranges=rules.measure_ready_ranges.output.ranges,
    output:
        readings=READINGS,
    params:
        command=step(
            "encode_for_ready",
            splits=lambda w: CHOICE_SETS[w.dataset].splits,
            most=lambda w: CHOICE_SETS[w.dataset].pairs,
        ),
    log:
        "logs/encode_for_ready/{dataset}.log",


use rule measure_ready_ranges as fit_ready with:
    input:
        readings=expand(READINGS, dataset=CHOICE_SETS),
        ranges=rules.measure_ready_ranges.output.ranges,
    output:
        parts="results/ready/parts.safetensors",
        choices="results/ready/choices.csv",
    params:
        command=step("fit_ready", names=list(CHOICE_SETS), fitted=FITTED),
    log:
        "logs/fit_ready.log",
