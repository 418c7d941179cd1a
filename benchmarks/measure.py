"""Timing commands, with the processes that they start."""

import compileall
import os
import subprocess
import sysconfig
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    """The peak of the largest single process."""
    status: int


def measure(commands: Iterable[Command], folder: Path) -> Cost:
    """Run commands in turn, with `folder` as working directory and Graveyard's home. POSIX only."""
    env = os.environ | {"GRAVEYARD_HOME": str(folder), "DO_NOT_TRACK": "1"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # It would have templates compiled on every run.
    started, cpu, kilobytes, worst = time.perf_counter(), 0.0, 0, 0
    for command in commands:
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        cpu += usage.ru_utime + usage.ru_stime
        kilobytes, worst = max(kilobytes, usage.ru_maxrss), worst or process.returncode
    return Cost(time.perf_counter() - started, cpu, kilobytes / 1_000, worst)


def measure_scan(repos: Path, home: Path) -> Cost:
    """The whole offline audit on two workers, with its reports saved."""
    for folder in ("graveyard", "plugins"):  # As pip does, but not for an editable install.
        compileall.compile_dir(Path(__file__).parents[1] / folder, quiet=2)
    program = Path(sysconfig.get_path("scripts"), "graveyard")
    cost = measure([[program, "scan", repos, "--engine", "rules", "--jobs", "2"]], home)
    if cost.status:
        raise SystemExit(f"The scan of {repos} exited with {cost.status}. Run it to see why.")
    return cost
