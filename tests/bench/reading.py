"""What reading a run costs, and how that grows with calls and ranks."""

import functools
import os
import resource
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

from jobs import (EZTRACE, FITRACE, JOURNAL_ONLY, SCRATCH, Job, fitrace, fresh_folder, in_harness,
                  HERE, need, program, read, run)
from results import Result, medians, ratios

COMMANDS = {"yaml": 5, "diagnose": 10, "summary": 10}
CALLS_IN_STEP = 6  # of stencil.c
HISTORY = 60_000  # calls on each of many ranks


def readers(plan):
    need("otf2-print")
    turns = plan.size(300_000)
    ours, theirs = (run(tracer, program("calls.c"), "ring", turns).folder
                    for tracer in (JOURNAL_ONLY, EZTRACE))

    def rate(folder, *command):
        return lambda: 2 * 3 * turns / read(folder, *command)[0] / 1e6

    other, *rates = plan.repeat(rate(theirs, "otf2-print", "calls_trace/eztrace_log.otf2"),
                                *(rate(ours, FITRACE, command) for command in COMMANDS))
    for (command, target), mine in zip(COMMANDS.items(), rates):
        yield Result(f"fitrace {command}: calls a second / otf2-print's", ratios(mine, other),
                     medians("million", **{"fitrace": mine, "otf2-print": other}), at_least=target)


def read_at_sizes(unit, sizes, write_run):
    """Reads a run of each of two sizes with each command."""
    figures = {command: [] for command in COMMANDS}
    for size in sizes:
        folder = write_run(size)
        for command in COMMANDS:
            figures[command].append(read(folder, FITRACE, command))
    for command, (small, large) in figures.items():
        detail = "; ".join(f"{size:,} {unit}: {seconds:.3g} s, {megabytes:.0f} MB"
                           for size, (seconds, megabytes) in zip(sizes, (small, large)))
        yield Result(f"fitrace {command}: peak MB at {sizes[1]:,} {unit}", [large[1]], detail, 2000)
        growth = large[0] / small[0] * sizes[0] / sizes[1]
        yield Result(f"fitrace {command}: time per {unit[:-1]}, large / small", [growth],
                     "1 is linear", 1.5)


def many_calls(plan):
    def write_run(calls):
        job = run(fitrace(yaml="off", max_size="16G"), program("calls.c"), "ring", calls // 6)
        assert job.calls("MPI_Waitall") == calls // 6 * 2, "the run lacks calls"
        return job.folder

    yield from read_at_sizes("calls", (plan.size(10_000_000), plan.size(100_000_000)), write_run)


@functools.cache
def stencil():
    in_harness('select_stack mpich; flags=$(pkg-config --cflags-only-I mpich); '
               'OUTPUT=libstandin.so compile_plain "$1/standin_mpi.c" -shared -fPIC $flags; '
               'compile_plain "$1/stencil.c" $flags -Wno-stringop-overflow '
               '-L. -lstandin -Wl,-rpath,"$PWD"', HERE)
    return SCRATCH / "stencil"


def run_stand_ins(name, size, *arguments, tracer=JOURNAL_ONLY, at_once=os.cpu_count()):
    """Runs each rank of stencil.c as a process of its own. Returns the job's folder."""
    folder, command = fresh_folder(name), [stencil(), *map(str, arguments)]

    def write_rank(rank):
        variables = {**tracer.variables, "FITRACE_RUN": "stencil",
                     "PMIX_NAMESPACE": "stencil", "PMI_RANK": str(rank), "PMI_SIZE": str(size)}
        status = subprocess.run(command, cwd=folder, env=variables, timeout=600).returncode
        assert status == (-signal.SIGKILL if arguments else 0), f"rank {rank} ended with {status}"

    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(write_rank, range(size)))
    return folder


def many_ranks(plan):
    def write_run(size):
        folder = run_stand_ins("ranks", size)
        assert Job(folder, 0, "").calls("MPI_Finalize") == size, "the run lacks ranks"
        return folder

    yield from read_at_sizes("ranks", (plan.size(1_000), plan.size(10_000)), write_run)


def quick_verdict(folder):
    """The seconds, seconds of CPU and peak megabytes in which the stencil's deadlock is named."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds, megabytes = read(folder, FITRACE, "diagnose", "--quick", status=1)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, megabytes


def write_deadlock(name, size, calls, **options):
    folder = run_stand_ins(name, size, calls // CALLS_IN_STEP, at_once=64, **options)
    said = subprocess.run([FITRACE, "diagnose", "--quick"], cwd=folder, stdout=subprocess.PIPE,
                          text=True).stdout
    assert said.startswith("error: deadlock between ranks 0 and 1\n"), f"the verdict is: {said}"
    return folder


def verdict_of_calls(plan):
    sizes = plan.size(1_000_000), plan.size(100_000_000)
    tracer = fitrace(yaml="off", max_size="16G")
    folders = [write_deadlock(f"deadlock-{calls}", 2, calls // 2, tracer=tracer) for calls in sizes]
    small, large = plan.repeat(*(lambda at=at: quick_verdict(at)[1] * 1e3 for at in folders))
    yield Result(f"A verdict's CPU time: {sizes[1]:,} calls / {sizes[0]:,}", ratios(large, small),
                 medians("ms", large=large, small=small), 2)


def verdict_of_ranks(plan):
    size = max(2, plan.size(10_000))
    folder = write_deadlock("deadlock-ranks", size, HISTORY)
    seconds, cpu, megabytes = zip(*plan.repeat(lambda: quick_verdict(folder))[0])
    detail = f"{HISTORY:,} calls on each rank; {medians('s', CPU=cpu)}"
    yield Result(f"A verdict's seconds at {size:,} ranks", seconds, detail, 10)
    yield Result(f"A verdict's peak MB at {size:,} ranks", megabytes, detail, 1000)


ROWS = [readers]
SCALE_ROWS = [many_calls, many_ranks, verdict_of_calls, verdict_of_ranks]
