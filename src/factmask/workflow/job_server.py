"""A local run's jobs start as forks of one process that has the slow libraries imported.

Each job is still its own process, with its own log and exit status. Its command stays the same,
and runs by itself wherever no server is ready.
"""

import gc
import json
import os
import runpy
import shutil
import signal
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

_ADDRESS = "FACTMASK_JOB_SERVER"
_LIBRARIES = (
    *("numpy", "polars", "pyarrow.parquet", "pyarrow.compute", "pydantic", "scipy.special"),
    *("torch", "torch._dynamo", "spacy", "sklearn.linear_model", "matplotlib.figure"),
)
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS")
_STREAMS = (0, 1, 2)
_KILLED = 128 + 9


def start() -> subprocess.Popen[bytes]:
    """It lives as long as the caller keeps the result. Commands that the caller starts find it."""
    os.environ[_ADDRESS] = f"{tempfile.mkdtemp(prefix='factmask-')}/jobs"
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *_LIBRARIES],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | dict.fromkeys(_ONE_THREAD, "1"),
    )


def hand_over() -> None:
    """Let the server run this command, and exit as that does. It returns if there is none."""
    address = os.environ.pop(_ADDRESS, None)
    if not address or os.environ.get("OMP_NUM_THREADS") != "1":
        return
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            connection.connect(address)
        except OSError:
            return
        socket.send_fds(connection, [b"\n"], _STREAMS)
        job = [sys.argv, str(Path.cwd()), dict(os.environ)]
        connection.sendall(json.dumps(job).encode() + b"\n")
        sys.exit((connection.recv(1) or [_KILLED])[0])


class _Job(socketserver.StreamRequestHandler):
    def handle(self) -> None:
        _, streams, *_ = socket.recv_fds(self.request, 1, len(_STREAMS))
        for given, own in zip(streams, _STREAMS, strict=True):
            os.dup2(given, own)
        sys.argv, folder, environment = json.loads(self.rfile.readline())
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        tempfile.tempdir = None
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=self._end_with_the_command, daemon=True).start()
        status = _exit_status()
        sys.stdout.flush()
        sys.stderr.flush()
        self.request.sendall(bytes([status]))

    def _end_with_the_command(self) -> None:
        self.request.recv(1)
        os._exit(_KILLED)


def _exit_status() -> int:
    """Of the command, with what Python would print at its end."""
    try:
        runpy.run_module("factmask", run_name="__main__")
    except SystemExit as end:
        if not isinstance(end.code, str):
            return (end.code or 0) % 256
        print(end.code, file=sys.stderr)
    except Exception:
        traceback.print_exc()
    else:
        return 0
    return 1


class _Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    max_children = request_queue_size = 4096  # Snakemake sets the limit


def _serve(address: str, libraries: Iterable[str]) -> None:
    def end_with_the_run() -> None:
        os.read(0, 1)
        shutil.rmtree(Path(address).parent)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_run, daemon=True).start()
    gc.disable()
    for name in libraries:
        import_module(name)
    gc.freeze()
    gc.enable()
    _Server(address, _Job).serve_forever()


if __name__ == "__main__":
    _serve(os.environ[_ADDRESS], sys.argv[1:])
