"""A server on loopback with small files in the formats of every official download."""

import hashlib
import json
import re
import shutil
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from factmask.sources import manifest
from factmask.sources.receipts import SAMPLE_DIR


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """Yields the folder's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def stock(folder, address, stanza_folder, download):
    """Fill the folder. Returns code that points a copy of the manifest at it, and nowhere else."""
    names = {path.relative_to(SAMPLE_DIR).as_posix(): path.name for path in SAMPLE_DIR.glob("*/*")}
    for name in names:
        shutil.copy(SAMPLE_DIR / name, folder)
    _write_glove(folder / "glove.6B.zip")
    _zip(folder / "wordnet.zip", download("wordnet"), ["*"])
    _zip(folder / "semcor.zip", download("semcor"), ["brown1/*/br-a*", "brownv/*/br-a0[3-5]*"])
    shutil.copytree(stanza_folder / "en", folder / "stanza")
    resources = json.loads((stanza_folder / "resources.json").read_text())
    fast = resources["en"]["packages"]["default"]
    resources["en"]["ner"]["slow"] = {"md5": "0"}  # which is not served
    resources["en"]["packages"] = {"default": fast | {"ner": "slow"}, "default_fast": fast}
    stanza_list(folder).write_text(
        json.dumps(resources | {"url": f"{address}/stanza/{{filename}}"})
    )
    names |= {"glove": "glove.6B.zip", "wordnet": "wordnet.zip", "semcor": "semcor.zip"}
    lines = ["from dataclasses import replace", "MANIFEST.clear()"]
    for name, file in names.items():
        sha256 = hashlib.sha256((folder / file).read_bytes()).hexdigest()
        lines += [
            f"first = (DATA | MODELS)[{name!r}][0]",
            f"moved = replace(first.download, checksum='sha256:{sha256}', mirrors=({address!r},))",
            f"MANIFEST[{name!r}] = (Origin(moved, first.folder, first.sha256 and {sha256!r}),)",
        ]
    return "\n".join(lines) + "\n"


def stanza_list(folder):
    return folder / f"resources_{manifest.STANZA_RESOURCES_VERSION}.json"


def _write_glove(path):
    text = " ".join(file.read_text("utf-8") for file in sorted(SAMPLE_DIR.glob("fnc/*")))
    words = sorted({'"', "person", "location", *re.findall(r"\w+", text.lower())})
    vectors = 0.38 * np.random.default_rng(0).standard_normal((len(words), 300))
    with zipfile.ZipFile(path, "w") as archive:
        for size in (50, 300):
            rows = (
                " ".join([w, *map(str, v[:size].round(4))])
                for w, v in zip(words, vectors, strict=True)
            )
            archive.writestr(f"glove.6B.{size}d.txt", "\n".join(rows) + "\n")


def _zip(path, folder, patterns):
    with zipfile.ZipFile(path, "w") as archive:
        for file in (file for pattern in patterns for file in folder.glob(pattern)):
            archive.write(file, f"{path.stem}/{file.relative_to(folder)}")
