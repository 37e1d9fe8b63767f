"""What reading a run costs, and how that grows with calls and ranks."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

from jobs import (EZTRACE, FITRACE, JOURNAL_ONLY, SCRATCH, Job, fitrace, fresh_folder, in_harness,
                  HERE, need, program, read, run)
from results import Result, medians, ratios

COMMANDS = {"yaml": 5, "diagnose": 10, "summary": 10}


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


def many_ranks(plan):
    in_harness('select_stack mpich; flags=$(pkg-config --cflags-only-I mpich); '
               'OUTPUT=libstandin.so compile_plain "$1/standin_mpi.c" -shared -fPIC $flags; '
               'compile_plain "$1/stencil.c" $flags -Wno-stringop-overflow '
               '-L. -lstandin -Wl,-rpath,"$PWD"', HERE)

    def write_run(size):
        folder = fresh_folder("ranks")

        def write_rank(rank):
            variables = {**JOURNAL_ONLY.variables, "FITRACE_RUN": "stencil",
                         "PMIX_NAMESPACE": "stencil", "PMI_RANK": str(rank), "PMI_SIZE": str(size)}
            subprocess.run([SCRATCH / "stencil"], cwd=folder, env=variables, check=True, timeout=60)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(write_rank, range(size)))
        assert Job(folder, 0, "").calls("MPI_Finalize") == size, "the run lacks ranks"
        return folder

    yield from read_at_sizes("ranks", (plan.size(1_000), plan.size(10_000)), write_run)


ROWS = [readers]
SCALE_ROWS = [many_calls, many_ranks]
