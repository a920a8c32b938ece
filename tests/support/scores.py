"""Planted predictions, scored as the workflow scores them."""

import yaml
from snakemake.utils import update_config

from factmask.evaluation.predictions import PREDICTIONS
from factmask.evaluation.results import Results
from factmask.evaluation.scores import score_files
from factmask.workflow.analysis import Analysis
from factmask.workflow.bundle import BUNDLE_DIR
from factmask.workflow.experiment import Experiment


def plan(**overrides):
    values = yaml.safe_load((BUNDLE_DIR / "config.yaml").read_text())
    update_config(values, overrides)
    return Analysis(Experiment(values))


def predictions(path, gold, answers, ids=None, **about):
    rows = zip(ids or map(str, range(len(gold))), gold, answers, strict=True)
    frame = PREDICTIONS.frame([(key, key, *labels, 0, 0, 0, 0) for key, *labels in rows])
    files = {key: {"fnc/train_bodies.csv": "sample"} for key in ("train_files", "eval_files")}
    PREDICTIONS.write(path, frame, **{"labels": "fever", **files, **about})
    return path


def planted(folder, share_right, idle=None, **config):
    """`share_right` is a function of a run. `idle` is a mask that is no better than a constant."""
    analysis, gold = plan(**config), ["SUPPORTS", "REFUTES"] * 200
    variants, parts = analysis.design.variants(), ("scores", "further_scores")
    runs = [run for part in parts for variant in variants for run in analysis.runs(part, *variant)]
    files = []
    for number, run in enumerate(runs):
        right = round(share_right(run) * len(gold))
        answers = gold[:right] + ["NOT ENOUGH INFO"] * (len(gold) - right)
        sound = run["mask"] != idle
        files.append(predictions(folder / str(number), gold, answers, beats_constant=sound))
    return Results(*score_files(files, runs, 200), analysis.design)
