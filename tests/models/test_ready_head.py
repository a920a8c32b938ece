import numpy as np
import polars as pl
import pytest
from safetensors import safe_open

from factmask.errors import InputError
from factmask.models.ready import parts
from factmask.models.ready.head import stances_of
from factmask.steps import fit_ready
from factmask.training.ready_head import MISMATCHED, READINGS, Domain, fit_head

LABELS = np.array(["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"])


def made_up(path, seed):
    """An encoder that calls too much neutral. One state shows where, and one what is unrelated."""
    random = np.random.default_rng(seed)
    gold = np.r_[random.integers(3, size=300), [2] * 30]
    logits = 2 * np.eye(3)[gold] + random.normal(size=(330, 3)) + [0, 0, 3]
    states = np.c_[gold == 2, np.arange(330) >= 300] * 20 + 3 * random.normal(size=(330, 2)) + 5
    overlaps = random.uniform(size=(330, 4)) * np.where(np.arange(330) < 300, 1, 0.2)[:, None]
    labels = [*LABELS[gold[:300]], *[MISMATCHED] * 30]
    frame = pl.DataFrame({"label": labels, "reading": np.c_[logits, overlaps, states].tolist()})
    READINGS.write(path, frame, labels="fever")
    return path


@pytest.fixture
def files(tmp_path):
    return [made_up(tmp_path / f"{seed}.parquet", seed) for seed in range(3)]


def test_the_states_say_only_whether_the_evidence_decides(files):
    *others, new = map(Domain.read, files)
    head = fit_head(others, 0.1)
    assert not head["head/weight"][3:, :2].any() and not head["head/weight"][3:7, 2].any()
    stances = stances_of(new.readings, head)
    np.testing.assert_allclose(stances.sum(1), 1, atol=1e-6)
    assert (stances[new.labels == "NOT ENOUGH INFO"].argmax(1) == 2).mean() > 0.95
    assert (stances_of(new.mismatched, head).argmax(1) == 3).all()


def test_unrelated_evidence_decides_nothing_however_sure_the_encoder_is(files):
    *others, new = map(Domain.read, files)
    tempting = new.mismatched + np.eye(9, dtype=np.float32)[0] * 6
    assert (stances_of(tempting, fit_head(others, None)).argmax(1) == 0).mean() > 0.8
    assert (stances_of(tempting, fit_head(others, 0.1)).argmax(1) == 3).all()


def test_the_choice_is_by_domains_that_were_left_out(files, tmp_path, monkeypatch):
    parts.write_parts(ranges := tmp_path / "ranges", {"ranges/0/merge": np.ones((2, 4))})
    names, sizes = ["scifact", "arc", "counterfactual_snli"], []

    def watched(domains, *arguments):
        sizes.append(len(domains))
        return fit_head(domains, *arguments)

    monkeypatch.setattr(fit_ready, "fit_head", watched)
    fit_ready.run(files, ranges, tmp_path / "parts", tmp_path / "choices.csv", names, names[:2])
    assert sizes == [1] * 10 + [2] * 7
    table = (
        pl.read_csv(tmp_path / "choices.csv")
        .drop("left_out")
        .group_by("head", "penalty", "chosen")
        .mean()
    )
    scores = dict(
        table.filter(pl.col("chosen") | (pl.col("head") != "full"))["head", "macro_f1"].rows()
    )
    assert scores["encoder"] + 10 < scores["calibrated"] < scores["full"] == table["macro_f1"].max()
    assert {"ranges/0/merge", "head/bias", "calibration/bias"} < {
        *parts.read_parts(tmp_path / "parts")
    }
    with safe_open(tmp_path / "parts", "numpy") as file:
        assert "Wadden" in file.metadata()["factmask"] and "SNLI" not in file.metadata()["factmask"]


def test_parts_of_a_later_version_are_refused(tmp_path):
    parts.write_parts(tmp_path / "parts", {"x": np.ones(1)}, version=2)
    with pytest.raises(InputError, match="Upgrade factmask"):
        parts.read_parts(tmp_path / "parts")
