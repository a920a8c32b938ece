"""What the table of verifiers asks of the config: who answers, and from which files."""

from factmask.errors import FactmaskError, suggest
from factmask.evaluation.settings import PLAIN
from factmask.models.needs import READY
from factmask.workflow.config import Config
from factmask.workflow.experiment import CELL
from factmask.workflow.verifiers import CHOICE_SETS, FITTED, SEEN


class Entrants:
    """An entrant is `ready`, a public model, or one seed of a trained method: `robust/seed1`."""

    def __init__(self, config: Config) -> None:
        self._config, self._own = config, config.verifiers
        self.reference = next(iter(self._own.public))
        trained = [f"{name}/seed{seed}" for name in self._own.trained for seed in config.seeds]
        self.all = [*trained, READY, *reversed(self._own.public)]
        self.verifiers = [entrant.partition("/")[0] for entrant in self.all]
        self.timed = dict(reversed(list(zip(self.verifiers, self.all, strict=True))))
        self.unseen = [x for x in self._own.domains if x not in {*SEEN, self._own.trained_on}]
        self.fitted = [
            x for x in self._own.domains if x in FITTED and "test" in CHOICE_SETS[x].splits
        ]

    def model(self, entrant: str) -> str:
        """As `factmask predict` takes it."""
        method, is_trained, seed = entrant.partition("/seed")
        cell = CELL.format(method=method, train=self._own.trained_on, mask=PLAIN, seed=seed)
        return f"results/models/{cell}" if is_trained else self._own.public.get(entrant, READY)

    def needs(self, entrant: str) -> list[str]:
        if "/" in entrant:
            return [
                f"{self.model(entrant)}/{name}" for name in ("model.json", "weights.safetensors")
            ]
        is_ready = entrant == READY
        return ["resources/ready_encoder.json" if is_ready else f"resources/public/{entrant}.json"]

    def plugins(self, entrant: str) -> list[str]:
        method, is_trained, _ = entrant.partition("/")
        return self._config.method(method).modules(training=False) if is_trained else []

    def checked_domains(self) -> list[str]:
        """Only a run that asks for the table needs their files."""
        if taken := {READY, *self._own.trained} & self._own.public.keys():
            raise _wrong("public", f"the name {min(taken)!r} is taken. Choose another.")
        for name in self._own.trained:
            if name not in self._config.methods or self._config.method(name).is_pretrained:
                hint = suggest(name, self._config.methods.keys() - {name})
                raise _wrong("trained", f"{name!r} is no method that is trained. {hint}")
        self._config.require("verifiers.trained_on", [self._own.trained_on], "train")
        return self._config.require("verifiers.domains", list(self._own.domains), "test")


def _wrong(key: str, problem: str) -> FactmaskError:
    return FactmaskError(f"The config is wrong: verifiers.{key}: {problem}")
