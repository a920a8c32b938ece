"""What a run will download, and roughly how long its jobs take."""

from collections.abc import Mapping, Sequence

from factmask.sources.receipts import megabytes_to_download
from factmask.workflow.experiment import Experiment

Job = tuple[str, Mapping[str, str]]  # a rule's name, and the job's wildcards

# Minutes on one core for a data set like FEVER. Stanza's are an estimate; docs/performance.md has
# the measurements behind the others.
_ANNOTATION = {"spacy": 5, "stanza": 120}
_RETRIEVAL = 6  # and as much for the index
_ON_SAMPLES = {"encode_for_ready": 2, "fit_ready": 1, "draw_questions": 1, "time_verifiers": 5}
_TO_ASK_A_VERIFIER = {"trained": 1, "pretrained": 15}
_ANY_JOB = 0.05
_BYTES_OF_SUCH_A_SET = 35e6
_SAMPLE_WORK = 0.005


def forecast(experiment: Experiment, jobs: Sequence[Job], cores: int) -> str:
    """Empty if nothing will be downloaded."""
    config = experiment.config
    names = {experiment.source_name(values["source"]) for rule, values in jobs if rule == "fetch"}
    sizes = {name: megabytes_to_download(name, experiment.environment) for name in sorted(names)}
    if not any(sizes.values()):
        return ""
    largest = sorted(filter(sizes.__getitem__, sizes), key=lambda name: -sizes[name])[:3]
    lines = [
        f"This run will download about {_amount(sum(sizes.values()))} into "
        f"{experiment.environment.cache_dir}. The largest: "
        f"{', '.join(f'{name} ({_amount(sizes[name])})' for name in largest)}."
    ]
    time = duration(60 * sum(minutes_of(experiment, *job) for job in jobs) / cores)
    lines.append(f"It will then take roughly {time} on {cores} CPU core{'s' * (cores > 1)}.")
    if config.annotator.backend == "stanza" or config.vectors == "glove":
        lines.append(
            "The quick preset is much faster, without Stanza and GloVe: add "
            "--configfile workflow/presets/quick.yaml, or --preset quick to `factmask run`."
        )
    return "\n".join(lines)


def minutes_of(experiment: Experiment, rule: str, values: Mapping[str, str]) -> float:
    config = experiment.config
    sets = experiment.evaluation_sets
    if rule == "ask_verifier":
        return _TO_ASK_A_VERIFIER["trained" if "/" in values["entrant"] else "pretrained"]
    if rule in _ON_SAMPLES:
        return _ON_SAMPLES[rule]
    if rule == "train":
        usual, datasets = config.method(values["method"]).minutes_to_train, [values["train"]]
    elif rule.startswith("predict"):
        usual = config.method(values["method"]).needs.minutes_to_predict
        targets = [values["eval"]] if "eval" in values else config.evaluate_on
        datasets = [sets[target][0] for target in targets]
    elif rule == "annotate":
        usual = _ANNOTATION[config.annotator.backend] / config.shards.annotation
        datasets = [values["dataset"]]
    else:
        retrieval = {"index_wiki": _RETRIEVAL, "retrieve": _RETRIEVAL / config.shards.retrieval}
        usual, datasets = retrieval.get(rule, 0), [""]
    return _ANY_JOB + usual * sum(_work(experiment, dataset) for dataset in datasets)


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 90 * 60 else f"{seconds / 3600:.1f} hours"


def _work(experiment: Experiment, dataset: str) -> float:
    config = experiment.config
    if dataset in config.datasets:
        files = config.datasets[dataset].all_files.values()
        return sum(file.stat().st_size for file in files) / _BYTES_OF_SUCH_A_SET
    if config.sample and not config.data_dir:
        return _SAMPLE_WORK
    return experiment.entry(dataset).work if dataset else 1


def _amount(megabytes: float) -> str:
    return f"{megabytes / 1000:.1f} GB" if megabytes >= 1000 else f"{max(megabytes, 1):.0f} MB"
