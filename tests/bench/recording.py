"""What recording costs. Each function is a row of the benchmark."""

import os
import re
import time
from pathlib import Path

from jobs import (CHECKED, CONDA, DEFAULTS, EZTRACE, HOOK, JOURNAL_ONLY, LIBRARY, UNTRACED,
                  Unavailable, need, program, run)
from results import Result, added, medians, ratios

MELT = Path("/usr/share/lammps/examples/melt/in.melt")
HPCC_INPUT = Path("/usr/share/doc/hpcc/examples/_hpccinf.txt")


def in_turn(plan, tracers, *command, **options):
    return plan.repeat(*(lambda t=tracer: run(t, *command, **options) for tracer in tracers))


def added_ns(traced, untraced):
    return added([job.ns for job in traced], [job.ns for job in untraced])


def added_seconds(traced, untraced):
    return added([job.seconds for job in traced], [job.seconds for job in untraced])


def against_peer(plan, what, peer, target, command, turns, recorded):
    untraced, ours, theirs = in_turn(plan, (UNTRACED, JOURNAL_ONLY, peer), *command, turns)
    assert ours[-1].calls(recorded) >= 2 * turns, f"fitrace did not record every {recorded}"
    if peer is HOOK:
        logged = (theirs[-1].folder / "stderr").read_bytes().count(b"trace_tsend")
        # The launcher cuts a few lines where it merges the two ranks' output.
        assert logged >= 2 * turns * 0.99, "FI_HOOK=trace did not log the sends"
    mine, other = added_ns(ours, untraced), added_ns(theirs, untraced)
    whole = {name: [seconds * 1e9 / turns for seconds in added_seconds(jobs, untraced)]
             for name, jobs in (("fitrace", ours), (peer.name, theirs))}
    detail = (f"a turn: {medians('ns', untraced=[job.ns for job in untraced])}; added: "
              f"{medians('ns', fitrace=mine, **{peer.name: other})}; "
              f"with start and exit: {medians('ns', **whole)}")
    return Result(f"{what}: added time / {peer.name}'s", ratios(mine, other), detail, target)


def transfers():
    library = CONDA / "mpich5/lib"
    if not (library / "libfabric.so.1").exists():
        raise Unavailable("libfabric 2.6 is not installed: run ./dev bench")
    return program("transfers.c", "-lfabric", f"-Wl,-rpath,{library}", helper="compile_plain")


def send(plan):
    yield against_peer(plan, "MPI_Send", EZTRACE, 1 / 5, [program("calls.c"), "send"],
                       plan.size(2_000_000), "MPI_Send")


def deep_send(plan):
    command, turns = [program("calls.c"), "deep"], plan.size(2_000_000)
    yield against_peer(plan, "MPI_Send under 20 frames", EZTRACE, 1 / 4, command, turns, "MPI_Send")
    folder = run(JOURNAL_ONLY, *command, turns).folder
    size = sum(path.stat().st_size for path in folder.glob(JOURNAL_ONLY.leaves)) / 2
    yield Result("MPI_Send under 20 frames: bytes of journal", [size / turns],
                 f"{size:.0f} bytes a rank, in all", 12)


def requests(plan):
    yield against_peer(plan, "Irecv, Isend, Waitall", EZTRACE, 1 / 3, [program("calls.c"), "self"],
                       plan.size(500_000), "MPI_Waitall")


def live(plan):
    untraced, ours, theirs = in_turn(plan, (UNTRACED, DEFAULTS, EZTRACE), program("calls.c"),
                                     "send", plan.size(1_000_000))
    text = (ours[-1].folder / "fitrace.data/latest/rank-0.yaml").read_bytes()
    assert text.count(b"call: MPI_Send") == plan.size(1_000_000), "the live YAML lacks sends"
    mine, other = added_seconds(ours, untraced), added_seconds(theirs, untraced)
    yield Result("A million sends, live YAML: added time / EZTrace's", ratios(mine, other),
                 "added to the whole run: " + medians("s", fitrace=mine, EZTrace=other), 0.8)


def fabric(plan):
    yield against_peer(plan, "libfabric message on shm", HOOK, 0.025, [transfers(), "send"],
                       plan.size(100_000), "fi_tsend")


def ucx(plan):
    need("ucx_info")
    turns = plan.size(1_000_000)
    command = [program("ucx_transfers.c", "-lucp", helper="compile_plain"), turns]
    assert run(JOURNAL_ONLY, *command).calls("ucp_tag_send_nbx") >= 2 * turns, "sends are missing"
    yield cost_ratio(plan, "UCX message on shared memory: added time / libfabric's", 1,
                     ("UCX", command), ("libfabric", [transfers(), "send", turns]))


def poll(plan):
    probe = program("calls.c"), "poll", plan.size(2_000_000)
    read = transfers(), "poll", plan.size(5_000_000)
    untraced, ours, theirs, untraced_cq, ours_cq = plan.repeat(
        lambda: run(UNTRACED, *probe), lambda: run(JOURNAL_ONLY, *probe),
        lambda: run(EZTRACE, *probe),
        lambda: run(UNTRACED, *read), lambda: run(JOURNAL_ONLY, *read))
    other = added_ns(theirs, untraced)
    for name, mine in (("MPI_Iprobe", added_ns(ours, untraced)),
                       ("fi_cq_read", added_ns(ours_cq, untraced_cq))):
        yield Result(f"Fruitless {name}: added / EZTrace's MPI_Iprobe", ratios(mine, other),
                     "added: " + medians("ns", fitrace=mine, EZTrace=other), 0.07)


def hpcc_files(plan):
    need("hpcc")
    text = re.sub(r"(?m)^2( +Ps)", r"1\1", HPCC_INPUT.read_text())
    text = re.sub(r"(?m)^1000( +Ns)", rf"{max(200, plan.size(1000))}\1", text)
    return {"hpccinf.txt": text}


def melt_files(plan):
    need("lmp")
    return {"in.melt": re.sub(r"(?m)^run\s+\d+", f"run {plan.size(1500)}", MELT.read_text())}


def hpcc(plan):
    jobs = in_turn(plan, (UNTRACED, DEFAULTS, EZTRACE), "hpcc", files=hpcc_files(plan))
    for series in jobs:
        assert "Success=1" in (series[-1].folder / "hpccoutf.txt").read_text(), "HPCC failed"
    untraced, ours, theirs = ([job.seconds for job in series] for series in jobs)
    yield Result("HPCC: time / untraced", ratios(ours, untraced),
                 medians("s", untraced=untraced, fitrace=ours, EZTrace=theirs), 1.08)


def lammps(plan):
    jobs = in_turn(plan, (UNTRACED, DEFAULTS), "lmp", "-in", "in.melt", stack="openmpi+ofi",
                   files=melt_files(plan))
    assert jobs[1][-1].calls("fi_trecv"), "LAMMPS did not use libfabric"
    untraced, ours = ([job.mean(r"^Loop time of (\S+)") for job in series] for series in jobs)
    yield Result("LAMMPS melt over libfabric: loop time / untraced", ratios(ours, untraced),
                 medians("s", untraced=untraced, fitrace=ours), 1.03)


def check(plan):
    for name, command, files in (("HPCC", ["hpcc"], hpcc_files(plan)),
                                 ("LAMMPS melt", ["lmp", "-in", "in.melt"], melt_files(plan))):
        jobs = in_turn(plan, (UNTRACED, CHECKED), *command, files=files)
        untraced, ours = ([job.seconds for job in series] for series in jobs)
        yield Result(f"{name} with --check: time / untraced", ratios(ours, untraced),
                     medians("s", untraced=untraced, fitrace=ours), 2)


def cost_ratio(plan, what, target, first, second, **options):
    """Compares what fitrace adds to two (label, command) pairs."""
    jobs = plan.repeat(*(lambda t=tracer, c=command: run(t, *c, **options)
                         for _, command in (first, second) for tracer in (JOURNAL_ONLY, UNTRACED)))
    costs = {first[0]: added_ns(*jobs[:2]), second[0]: added_ns(*jobs[2:])}
    return Result(what, ratios(*costs.values()), "added: " + medians("ns", **costs), target)


def handles(plan):
    command = [program("../mpi/cycles.c"), plan.size(2_000_000)]
    yield cost_ratio(plan, "100,000 live requests: added time / 100's", 1.2,
                     ("many", [*command, 100_000]), ("few", [*command, 100]), ranks=1)


def fortran(plan):
    turns = plan.size(2_000_000)
    yield cost_ratio(plan, "Fortran MPI_Send: added time / C's", 2,
                     ("Fortran", [program("fortran_send.f90"), turns]),
                     ("C", [program("calls.c"), "send", turns]))


def python(plan):
    interpreter = os.environ.get("TEST_PYTHON", "/usr/bin/python3")
    turns = plan.size(500_000)
    jobs = in_turn(plan, (UNTRACED, JOURNAL_ONLY), interpreter,
                   Path(__file__).resolve().with_name("pingpong.py"), turns)
    assert jobs[1][-1].calls("MPI_Send") >= 2 * turns, "fitrace did not record every MPI_Send"
    untraced, ours = ([job.ns for job in series] for series in jobs)
    yield Result("mpi4py ping-pong: time / untraced", ratios(ours, untraced),
                 "a round trip: " + medians("ns", untraced=untraced, fitrace=ours), 1.1)


def threads(plan):
    command = [program("calls.c"), "send", plan.size(4_000_000)]
    yield cost_ratio(plan, "Two threads: added time per call / one's", 1.2,
                     ("two threads", [*command, 2]), ("one thread", [*command, 1]),
                     ranks=1, bind="none")


def journal(plan):
    turns = plan.size(1_000_000)
    folder = run(JOURNAL_ONLY, program("calls.c"), "send", turns).folder
    size = sum(path.stat().st_size for path in folder.glob(JOURNAL_ONLY.leaves)) / 2
    yield Result("Journal: bytes a send", [size / turns], f"{size:.0f} bytes a rank, in all", 16)


def memory(plan):
    def peak(tracer):
        job = run(tracer, program("calls.c"), "self", plan.size(1_000_000),
                  each_rank=("/usr/bin/time", "-f", "%M", "-a", "-o", "peak"))
        return max(map(int, (job.folder / "peak").read_text().split())) * 1024 / 1e6

    untraced, ours = plan.repeat(lambda: peak(UNTRACED), lambda: peak(DEFAULTS))
    yield Result("Peak resident memory added to a rank, MB", added(ours, untraced),
                 medians("MB", untraced=untraced, fitrace=ours), 16)


def startup(plan):
    def milliseconds(variables, count=plan.size(300)):
        start = time.perf_counter()
        for _ in range(count):
            os.waitpid(os.posix_spawn("/bin/true", ["true"], variables), 0)
        return (time.perf_counter() - start) * 1e3 / count

    untraced, ours = plan.repeat(lambda: milliseconds({}),
                                 lambda: milliseconds({"LD_PRELOAD": str(LIBRARY)}))
    yield Result("Start-up added to a process with no MPI, ms", added(ours, untraced),
                 medians("ms", untraced=untraced, fitrace=ours), 1)


ROWS = [send, deep_send, requests, live, fabric, ucx, poll, hpcc, lammps, check, fortran, python,
        handles, threads, journal, memory, startup]
