"""A running copy of standalone.py, and the files that we exchange with it."""

import json
import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from safetensors.numpy import load_file, save_file

from factmask.datasets.labels import STANCES, stance_sets
from factmask.errors import FactmaskError
from factmask.models.allennlp import location
from factmask.models.decomposable_attention.settings import ATTENTION_LAYERS
from factmask.models.interface import Setup, Weights
from factmask.models.token_runs import END
from factmask.vectors.embedding import embed

if TYPE_CHECKING:  # makes the script part of this module's fingerprint
    import factmask.models.allennlp.standalone  # noqa: F401


class Peer:
    def __init__(self, process: subprocess.Popen[str], folder: Path) -> None:
        self._process, self._folder = process, folder
        self.cpu_seconds = 0.0  # of the last epoch or prediction, without the exchange of files
        self.versions: dict[str, str] = {}
        self._attention_paces: dict[str, float] = {}

    def load(self, sets: Mapping[str, pl.DataFrame], setup: Setup, known: set[str] | None) -> None:
        """Hand over named sets of pairs, and the vectors of their tokens."""
        ids = {"": 0}  # AllenNLP pads with 0

        def encode(texts: pl.Series) -> pl.Series:
            split = (f"{text} {END}".split(" ") for text in texts.str.to_lowercase())
            encoded = [[ids.setdefault(t, len(ids)) for t in tokens if t] for tokens in split]
            return pl.Series(encoded, dtype=pl.List(pl.Int32))

        for name, pairs in sets.items():
            labels = pairs["label"].to_list() if "label" in pairs else [STANCES[0]] * len(pairs)
            pl.DataFrame(
                {
                    "claim": encode(pairs["claim"]),
                    "evidence": encode(pairs["evidence"]),
                    "allowed": stance_sets(labels).astype(np.float32),
                }
            ).write_parquet(self._file(name))
        vectors = embed(list(ids), setup.vectors, setup.seed, known, setup.settings.tag_noise)
        save_file({"vectors": vectors}, self._file("vectors"))
        self.versions = self._call(
            "build",
            settings=setup.settings.model_dump(),
            vectors=self._file("vectors"),
            device=setup.device,
        )
        for name, pairs in sets.items():
            self._attention_paces[name] = setup.settings.attention_pace(len(pairs))
            self._call("read", name=name, pairs=self._file(name))

    def train_epoch(
        self, name: str, state: Weights, rates: list[float], seed: int
    ) -> tuple[Weights, float]:
        """The new state and the mean loss. A state is weights, with moments as "weight/moment"."""
        save_file(state, self._file("state"))
        paces = dict.fromkeys(ATTENTION_LAYERS, self._attention_paces[name])
        reply = self._call(
            "train_epoch", name=name, state=self._file("state"), rates=rates, paces=paces, seed=seed
        )
        self.cpu_seconds = reply["cpu_seconds"]
        return load_file(self._file("state")), reply["loss"]

    def predict(self, name: str, weights: Weights, attention: bool = False) -> Weights:
        save_file(weights, self._file("state"))
        files = {"state": self._file("state"), "result": self._file("result")}
        self.cpu_seconds = self._call("predict", name=name, attention=attention, **files)[
            "cpu_seconds"
        ]
        return load_file(self._file("result"))

    def _file(self, name: str) -> str:
        return str(self._folder / name)

    def _call(self, method: str, **arguments: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        print(json.dumps([method, arguments]), file=self._process.stdin, flush=True)
        if not (reply := self._process.stdout.readline()):
            raise FactmaskError(f"AllenNLP stopped during {method}. Its own message is above.")
        return json.loads(reply)


@contextmanager
def start() -> Iterator[Peer]:
    script = Path(__file__).with_name("standalone.py")
    command = [str(location.python()), "-I", "-Wignore", str(script)]
    environ = {**os.environ, "TQDM_DISABLE": "1"}
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environ
        ) as process,
    ):
        yield Peer(process, Path(folder))
