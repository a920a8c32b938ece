"""Several verifiers on several domains: macro-F1, calibration, flips and behaviour."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import polars as pl

from factmask.datasets.labels import LABEL_SPACES, three_way
from factmask.datasets.pairs import Pair
from factmask.diagnosis.probe.behaviour import overall
from factmask.diagnosis.probe.figures import CONFIDENCE, Json, share
from factmask.diagnosis.probe.replies import Replies, texts_of
from factmask.diagnosis.probe.scores import calibration
from factmask.evaluation import metrics
from factmask.evaluation.bootstrap import Estimate, resample_confusions
from factmask.evaluation.questions import TEMPLATES
from factmask.evaluation.settings import StatisticsSettings

Probabilities = npt.NDArray[np.float32]  # (questions, FEVER's labels)


class Outcome(NamedTuple):
    verifier: str
    measure: str
    domain: str  # or a group of them
    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Contest:
    questions: Sequence[tuple[Pair, bool]]  # as `read_questions` gives them
    spaces: Mapping[str, str]  # by domain
    answers: Mapping[str, Sequence[Probabilities]]  # by verifier, for each seed

    def outcomes(self, groups: Mapping[str, Sequence[str]], lead: tuple[str, str]) -> list[Outcome]:
        """A group's domains weigh the same, except in flips, which are counted together.

        `lead` names two verifiers, whose difference in macro-F1 is found too.
        """
        found = []
        for group, domains in {**{name: [name] for name in self.spaces}, **groups}.items():
            scores = {name: self._macro_f1(name, domains) for name in self.answers}
            gain = scores[lead[0]] - scores[lead[1]]
            found.append(Outcome(lead[0], "lead", group, gain.value, *gain.interval(CONFIDENCE)))
            for name, score in scores.items():
                bounds = (x and min(100, max(0, x)) for x in score.interval(CONFIDENCE))
                found.append(Outcome(name, "macro_f1", group, score.value, *bounds))
                errors = [self._errors[name, domain] for domain in domains]
                found.append(Outcome(name, "calibration_error", group, *_over_domains(errors)))
                if flips := list(
                    filter(None, (self._flips(x, domains) for x in self._replies[name]))
                ):
                    found.append(Outcome(name, "flips", group, *_over_seeds(flips)))
        for name, seeds in self._replies.items():
            found.append(
                Outcome(name, "behaviour", TEMPLATES, *_over_seeds(list(map(overall, seeds))))
            )
        return found

    def given(self, domain: str) -> list[Pair]:
        return [pair for pair, renamed in self.questions if pair.split == domain and not renamed]

    def twins(self, domains: Sequence[str]) -> Iterator[tuple[Pair, Pair]]:
        originals = {pair[:2]: pair for domain in domains for pair in self.given(domain)}
        for pair, is_renamed in self.questions:
            if is_renamed and pair.split in domains:
                yield originals[pair[:2]], pair

    def _macro_f1(self, name: str, domains: Sequence[str]) -> Estimate:
        scores, resampled, stories = zip(*(self._scores[name, x] for x in domains), strict=True)
        return Estimate.of(name, np.mean(scores, 0), np.mean(resampled, 0), sum(stories))

    def _flips(self, replies: Replies, domains: Sequence[str]) -> Json | None:
        twins = list(self.twins(domains))
        before, after = (replies.verdicts([twin[side] for twin in twins]) for side in (0, 1))
        return share(before != after, [(pair.split, pair.story) for pair, _ in twins])

    @cached_property
    def _scores(self) -> dict[tuple[str, str], tuple[Any, Any, int]]:
        """Macro-F1 for each seed, the same for each resample, and the number of stories."""
        found, resamples = {}, StatisticsSettings().resamples
        for domain, labels in self.spaces.items():
            pairs, space = self.given(domain), LABEL_SPACES[three_way(labels)]
            gold = pl.Series([pair.label for pair in pairs])
            names, stories = np.unique([pair.story for pair in pairs], return_inverse=True)
            for name, seeds in self._replies.items():
                said = [pl.Series(replies.verdicts(pairs, three_way(labels))) for replies in seeds]
                whole = np.stack([metrics.confusion_matrix(gold, x, space) for x in said])
                outcomes = np.stack([metrics.outcomes(gold, x, space) for x in said])
                drawn = resample_confusions(outcomes, stories, len(space.labels), resamples)
                found[name, domain] = metrics.macro_f1(whole), metrics.macro_f1(drawn), len(names)
        return found

    @cached_property
    def _errors(self) -> dict[tuple[str, str], tuple[float, ...]]:
        return {
            (name, domain): _over_seeds(
                [calibration(self.given(domain), x, three_way(labels))["error"] for x in seeds]
            )
            for domain, labels in self.spaces.items()
            for name, seeds in self._replies.items()
        }

    @cached_property
    def _replies(self) -> dict[str, list[Replies]]:
        rows = {texts_of(pair): n for n, (pair, _) in enumerate(self.questions)}
        return {
            name: [Replies(rows, answers, _read, "fever") for answers in seeds]
            for name, seeds in self.answers.items()
        }


def _read(answers: Probabilities, name: str) -> Probabilities:
    space = LABEL_SPACES[name]
    return space.probabilities(space.as_stances(LABEL_SPACES["fever"].labels, answers))


def _over_seeds(figures: Sequence[Json]) -> tuple[float, ...]:
    """The mean value and bounds, which so cover the choice of pairs alone. No bound is NaN."""
    table = np.array([[x[key] for key in ("value", "low", "high")] for x in figures], float)
    return tuple(table.mean(axis=0).tolist())


def _over_domains(figures: Sequence[tuple[float, ...]]) -> tuple[float, float, float]:
    values, _, highs = np.array(figures).T
    mean, reach = float(values.mean()), float(np.linalg.norm(highs - values)) / len(values)
    return mean, float(np.maximum(0, mean - reach)), mean + reach
