"""Builds and runs the benchmarks' programs: untraced, under fitrace or under a peer."""

import functools
import json
import os
import re
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("TEST_BUILD", HERE.parent.parent / "build")).resolve()
LIBRARY = BUILD / "lib/libfitrace.so"
FITRACE = BUILD / "bin/fitrace"
SCRATCH = BUILD / "bench"
CONDA = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fitrace"


class Unavailable(Exception):
    """A row cannot be measured on this machine."""


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            raise Unavailable(f"{program} is not installed")


def in_harness(script, *arguments):
    prelude = 'set -e; source "$0/stacks.bash"; source "$0/compile.bash"; '
    SCRATCH.mkdir(exist_ok=True)
    return subprocess.run(
        ["bash", "-c", prelude + script, HERE.parent / "harness", *arguments], check=True,
        cwd=SCRATCH, env={**os.environ, "BUILD": str(BUILD)}, stdout=subprocess.PIPE, text=True
    ).stdout


@functools.cache
def environment(stack):
    """The tests' environment, but with ranks that spin as they do on a cluster."""
    need("mpirun.openmpi")
    entries = in_harness('select_stack "$1"; env -0', stack).split("\0")[:-1]
    variables = dict(entry.split("=", 1) for entry in entries if not entry.startswith("FITRACE_"))
    return {**variables, "OMPI_MCA_mpi_yield_when_idle": "0", "OMP_NUM_THREADS": "1"}


@functools.cache
def program(source, *flags, helper="compile"):
    in_harness(f'select_stack openmpi; {helper} "$@"', HERE / source, "-O2", *flags)
    return SCRATCH / Path(source).stem


@dataclass
class Tracer:
    name: str
    variables: dict
    wrapper: tuple = ()
    leaves: str = ""  # a glob that must match afterwards, or the tracer was not at work


def fitrace(**settings):
    variables = {f"FITRACE_{name.upper()}": value for name, value in settings.items()}
    return Tracer("fitrace", {"LD_PRELOAD": str(LIBRARY), **variables},
                  leaves="fitrace.data/latest/*.journal")


UNTRACED = Tracer("untraced", {})
DEFAULTS = fitrace()
JOURNAL_ONLY = fitrace(yaml="off")
CHECKED = fitrace(check="on")
CHECKED.variables["LD_PRELOAD"] += f":{BUILD}/lib/fitrace/libfitrace-heap.so"
EZTRACE = Tracer("EZTrace", {}, ("eztrace", "-t", "openmpi"), "*_trace/eztrace_log/*.evt")
HOOK = Tracer("FI_HOOK", {"FI_HOOK": "trace", "FI_LOG_LEVEL": "trace"})


@dataclass
class Job:
    folder: Path
    seconds: float
    output: str

    def mean(self, expression):
        return statistics.mean(map(float, re.findall(expression, self.output, re.MULTILINE)))

    @property
    def ns(self):
        return self.mean(r"^ns +(\S+)")

    def calls(self, name):
        """How often fitrace recorded a call, over all ranks."""
        summary = subprocess.run([FITRACE, "summary", "--format", "json"], cwd=self.folder,
                                 stdout=subprocess.PIPE, check=True).stdout
        return json.loads(summary)["calls"][name]["count"]


def fresh_folder(name):
    folder = SCRATCH / "jobs" / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def run(tracer, *command, ranks=2, bind="core", stack="openmpi", files=None, each_rank=()):
    """Runs a job with bound ranks. Its files stay until this tracer's next job."""
    need(*tracer.wrapper[:1])
    folder = fresh_folder(tracer.name)
    for name, text in (files or {}).items():
        (folder / name).write_text(text)
    variables = {**environment(stack), **tracer.variables}
    command = ["timeout", "-k", "5", "600", "mpirun.openmpi", "-n", ranks, "--bind-to", bind,
               *each_rank, *tracer.wrapper, *command]
    # The job must not pay for writing out the files of the one before it.
    subprocess.run(["sync", "--file-system", folder], check=True)
    with open(folder / "stderr", "wb") as errors:
        start = time.perf_counter()
        done = subprocess.run(list(map(str, command)), cwd=folder, env=variables, text=True,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors)
        seconds = time.perf_counter() - start
    assert done.returncode == 0, f"{tracer.name} ended with {done.returncode}: see {folder}/stderr"
    assert not tracer.leaves or any(folder.glob(tracer.leaves)), f"{tracer.name} left no trace"
    return Job(folder, seconds, done.stdout)


def read(folder, *command, status=0):
    """Runs a reader with at most 1,024 open files. Returns its seconds and peak megabytes."""
    script = 'ulimit -n 1024; exec /usr/bin/time -q -f %M -o peak "$@" >/dev/null 2>stderr'
    start = time.perf_counter()
    done = subprocess.run(["sh", "-c", script, "sh", *command], cwd=folder, timeout=900)
    seconds = time.perf_counter() - start
    assert done.returncode == status, f"{command} ended with {done.returncode} in {folder}"
    return seconds, int((folder / "peak").read_text()) * 1024 / 1e6
