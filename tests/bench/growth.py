"""How costs grow under default settings. Each row runs at one size and at ten times that."""

import statistics
import subprocess

from jobs import DEFAULTS, FITRACE, JOURNAL_ONLY, SCRATCH, UNTRACED, program, read, run
from results import Result, medians, ratios


def at_two_sizes(plan, subject, unit, smaller, measure, **targets):
    """`measure(size)` gives a figure for each key of `targets`. A target is a description and the
    most that the figure may be at the larger size."""
    sizes = plan.size(smaller), 10 * plan.size(smaller)
    rounds = plan.repeat(*(lambda s=size: measure(s) for size in sizes))
    for key, (what, at_most) in targets.items():
        small, large = ([figures[key] for figures in series] for series in rounds)
        yield Result(f"{subject}: {what}", large, "; ".join(
            f"{size:,} {unit}: {statistics.median(samples):.4g}"
            for size, samples in zip(sizes, (small, large))), at_most)


def both_ways(*command, ranks=1):
    return (run(tracer, *command, ranks=ranks, bind="none") for tracer in (UNTRACED, DEFAULTS))


def trace_bytes(job):
    return sum(path.stat().st_size for path in job.folder.glob("fitrace.data/latest/rank-*"))


def array_loop(plan):
    def measure(size):
        untraced, ours = both_ways(program("growing.c"), "waitany", size)
        assert ours.calls("MPI_Waitany") == size, "the run lacks waits"
        return {"size": trace_bytes(ours) / size, "time": ours.ns / untraced.ns}

    yield from at_two_sizes(plan, "MPI_Waitany loop", "requests", 1_000, measure,
                            size=("bytes a request", 1500), time=("time / untraced", 2))


def clock_loop(plan):
    def measure(size):
        job = run(DEFAULTS, program("growing.c"), "wtime", size, ranks=1, bind="none")
        assert job.calls("MPI_Wtime") == size, "the run lacks calls"
        return {"size": trace_bytes(job) / 1e6}

    yield from at_two_sizes(plan, "MPI_Wtime loop", "calls", 1_000_000, measure,
                            size=("MB of trace", 1))


def leaked_sends(plan):
    def measure(size):
        untraced, ours = both_ways(program("../growth/forgotten_sends.c"), size, "lost", ranks=2)
        _, peak = read(ours.folder, FITRACE, "diagnose", status=1)
        report = subprocess.run([FITRACE, "diagnose"], cwd=ours.folder, stdout=subprocess.PIPE)
        assert f"this happened {size} times".encode() in report.stdout, "the leak is not reported"
        return {"rank": int(ours.output) - int(untraced.output), "diagnose": peak}

    yield from at_two_sizes(plan, "Leaked sends", "sends", 200_000, measure,
                            rank=("peak MB added to the rank", 24),
                            diagnose=("peak MB of diagnose", 32))


def brief_threads(plan):
    def kibibytes(threads):
        job = run(DEFAULTS, program("growing.c"), "threads", threads, ranks=1, bind="none")
        assert job.calls("MPI_Send") == threads, "the run lacks calls"
        return job.mean(r"^(\d+)\s+\.$")

    def measure(size):
        return {"size": (kibibytes(1 + size) - kibibytes(1)) / size}

    yield from at_two_sizes(plan, "Threads with one call", "threads", 100, measure,
                            size=("KiB of disk for each", 32))


def returned_errors(plan):
    def measure(size):
        untraced, ours = both_ways(program("growing.c"), "errors", size)
        assert ours.calls("MPI_Send") == size, "the run lacks calls"
        return {"time": (ours.ns - untraced.ns) / 1e3}

    yield from at_two_sizes(plan, "Returned errors", "errors", 10_000, measure,
                            time=("microseconds added to each", 5))


def program_with_sites(count):
    """One source file that makes a call from each of so many lines."""
    send = "    MPI_Send(0, 0, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);\n"
    source = SCRATCH / f"sites{count}.c"
    SCRATCH.mkdir(exist_ok=True)
    source.write_text("#include <mpi.h>\nint main(void)\n{\n    MPI_Init(0, 0);\n"
                      f"{send * count}    return MPI_Finalize();\n}}\n")
    return program(source, "-O0")


def call_sites(plan):
    def measure(size):
        untraced, ours = both_ways(program_with_sites(size))
        text = (ours.folder / "fitrace.data/latest/rank-0.yaml").read_text()
        assert f'"sites{size}.c:{size + 4}"' in text, "the last call has no line"
        return {"time": (ours.seconds - untraced.seconds) * 1e6 / size}

    yield from at_two_sizes(plan, "Call sites in one file", "sites", 8_000, measure,
                            time=("microseconds added for each", 25))


# Each kind of pending.c, with its smaller size and the exit status of `diagnose`.
PENDING = {"plain": (10_000, 0), "any-source": (10_000, 0), "any-tag": (10_000, 0),
           "tags": (10_000, 0), "communicators": (2_000, 0), "unmatched": (10_000, 1),
           "leaked": (10_000, 1)}


def pending_operations(plan):
    def seconds(kind, size, status):
        job = run(JOURNAL_ONLY, program("pending.c"), kind, size)
        assert job.calls("MPI_Send") == size, "the run lacks calls"
        return plan.repeat(lambda: read(job.folder, FITRACE, "diagnose", status=status)[0] +
                           read(job.folder, FITRACE, "summary")[0])[0]

    for kind, (smaller, status) in PENDING.items():
        size = plan.size(smaller)
        small, large = seconds(kind, size, status), seconds(kind, 10 * size, status)
        yield Result(f"Pending, {kind}: reading 10 times as many", ratios(large, small),
                     medians("s", **{f"{size:,}:": small, f"{10 * size:,}:": large}), 15)


ROWS = [array_loop, clock_loop, leaked_sends, brief_threads, returned_errors, call_sites,
        pending_operations]
