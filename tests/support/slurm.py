"""A one-node SLURM cluster on loopback, in a scratch folder."""

import getpass
import os
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

CONFIG = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
MinJobAge=3600
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
GresTypes=gpu
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=32000 Gres=gpu:1
PartitionName=main Nodes=localhost Default=YES MaxTime=INFINITE State=UP
"""


@contextmanager
def cluster(folder):
    """Yields the environment variables that point SLURM's commands at the cluster."""
    for name in ("bin", "state", "spool"):
        (folder / name).mkdir()
    (folder / "munge.key").write_bytes(os.urandom(128))
    (folder / "munge.key").chmod(0o600)
    config = CONFIG.format(folder=folder, ports=_free_ports(2), user=getpass.getuser())
    (folder / "slurm.conf").write_text(config)
    # The node's GPU is make-believe: it is there to be asked for.
    (folder / "gres.conf").write_text("Name=gpu File=/dev/null\n")
    # Snakemake clears SLURM's variables within a job, so each command gets a wrapper that sets it.
    for name in ("sacct", "sbatch", "scancel", "scontrol", "sinfo", "squeue", "srun"):
        wrapper = f'#!/bin/sh\nSLURM_CONF={folder}/slurm.conf exec /usr/bin/{name} "$@"\n'
        (folder / "bin" / name).write_text(wrapper)
        (folder / "bin" / name).chmod(0o755)
    variables = {"SLURM_CONF": f"{folder}/slurm.conf", "PATH": f"{folder}/bin:{os.environ['PATH']}"}
    environ = {**os.environ, **variables}
    files = {"socket": "socket", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
    munge = [f"--{option}={folder}/munge.{suffix}" for option, suffix in files.items()]

    def node_is_idle():
        sinfo = subprocess.run(["sinfo", "-ho", "%t"], env=environ, capture_output=True, text=True)
        return sinfo.stdout.strip() == "idle"

    with ExitStack() as started:

        def start(name, *arguments):
            log = started.enter_context((folder / f"{name}.log").open("w"))
            command = [f"/usr/sbin/{name}", *arguments]
            daemon = subprocess.Popen(command, env=environ, stdout=log, stderr=log)
            started.callback(daemon.wait, 60)
            started.callback(daemon.terminate)

        start("munged", "--foreground", "--force", *munge)
        _wait((folder / "munge.socket").exists, folder)
        start("slurmctld", "-D")
        start("slurmd", "-D", "-N", "localhost")
        _wait(node_is_idle, folder)
        started.callback(subprocess.run, ["scancel", "--partition=main"], env=environ)
        yield variables


def _free_ports(count):
    with ExitStack() as held:
        servers = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in servers]


def _wait(condition, folder):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "\n".join(f.read_text() for f in folder.glob("*.log"))
        time.sleep(0.2)
