"""What a run will download, and roughly how long it will take."""

from collections.abc import Mapping, Sequence

from factmask.sources.receipts import megabytes_to_download
from factmask.workflow.experiment import Experiment

Job = tuple[str, Mapping[str, str]]  # a rule's name, and the job's wildcards

# Minutes on one core for all of FNC or of FEVER. Stanza's are an estimate; docs/performance.md has
# the measurements behind the others.
_ANNOTATION = {"spacy": 5, "stanza": 120}
_EPOCH = {"decomposable_attention": 0.8, "aligner": 0.1, "allennlp": 15, "transformer": 120}
_RETRIEVAL = 6  # and as much for the index
_ANY_JOB = 0.15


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
    on_real_data = config.data_dir or not config.sample
    if on_real_data and any(values.get("dataset") in ("fnc", "fever") for _, values in jobs):
        minutes = sum(_minutes(experiment, *job) for job in jobs) / cores
        time = f"{minutes / 60:.0f} hours" if minutes > 90 else f"{minutes + 5:.0f} minutes"
        lines.append(f"It will then take roughly {time} on {cores} CPU core{'s' * (cores > 1)}.")
    if config.annotator.backend == "stanza" or config.vectors == "glove":
        lines.append(
            "The quick preset takes about half an hour on two cores, without Stanza and GloVe: add "
            "--configfile workflow/presets/quick.yaml, or --preset quick to `factmask run`."
        )
    return "\n".join(lines)


def _minutes(experiment: Experiment, rule: str, values: Mapping[str, str]) -> float:
    config = experiment.config
    if rule == "annotate" and values["dataset"] in ("fnc", "fever"):
        return _ANNOTATION[config.annotator.backend] / config.shards.annotation
    if rule == "train" and values["train"] in ("fnc", "fever"):
        method = config.method(values["method"])
        return _ANY_JOB + float(method.settings.get("epochs", 0)) * _EPOCH.get(method.model, 0)
    others = {"index_wiki": _RETRIEVAL, "retrieve": _RETRIEVAL / config.shards.retrieval}
    return others.get(rule, _ANY_JOB)


def _amount(megabytes: float) -> str:
    return f"{megabytes / 1000:.1f} GB" if megabytes >= 1000 else f"{max(megabytes, 1):.0f} MB"
