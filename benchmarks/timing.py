import ctypes
import os
import resource
import subprocess
import sys
import time
from contextlib import suppress

PR_SET_CHILD_SUBREAPER = 36


def cpu_seconds(function, *arguments, **keywords):
    started = time.process_time()
    function(*arguments, **keywords)
    return time.process_time() - started


def count_orphans():
    """So that `timed` sees the time of workers and of the job server. It needs Linux."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def timed(code, folder, *arguments):
    """Wall and CPU seconds of Python with these arguments, on the checkout `code`."""

    def cpu():
        with suppress(ChildProcessError):
            while os.wait():
                pass
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    folder.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {"PYTHONPATH": str(code / "src")}
    used, started = cpu(), time.monotonic()
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True
    )
    if done.returncode:
        sys.exit(done.stderr.decode())
    return time.monotonic() - started, cpu() - used
