from pathlib import Path

from snakemake.utils import min_version

from factmask.workflow.data_checks import check_dataset
from factmask.workflow.experiment import CELL
from factmask.workflow.resources import memory, minutes
from factmask.workflow.rules import Steps, load_experiment

min_version("9.27")


configfile: Path(workflow.basedir) / "config.yaml"


experiment, analysis = load_experiment(workflow)
settings, design = experiment.config, analysis.design
step = Steps(workflow, experiment)

ENVIRONMENT = Path(workflow.basedir) / "envs" / "main.yaml"
RUN = "{params.command} > {log:q} 2>&1"


wildcard_constraints:
    dataset=r"\w+",
    train=r"\w+",
    eval=r"\w+",
    mask=r"\w+",
    method=r"\w+",
    seed=r"\d+",
    shard=r"\d+",


rule all:
    default_target: True
    input:
        analysis.default_targets(),


include: "rules/sources.smk"
include: "rules/datasets.smk"
include: "rules/fever.smk"
include: "rules/annotation.smk"
include: "rules/masking.smk"
include: "rules/models.smk"
include: "rules/evaluation.smk"
include: "rules/tables.smk"
include: "rules/paper.smk"
include: "rules/reproduction.smk"
include: "rules/ready.smk"
include: "rules/verifiers.smk"
include: "rules/diagnosis.smk"
include: "rules/report.smk"


step.rerun_what_is_stale()


onstart:
    step.spare_the_scheduler()
    step.announce()


onsuccess:
    step.finish(*expand("results/{name}.txt", name=["matrix", "table3", "report", "verifiers"]))


onerror:
    step.finish()
