#!/usr/bin/env bats

load ../helpers
load runs

@test "known traffic, bytes and sizes come out exactly" {
    while each_stack; do
        compile traffic.c
        traced -n 3 ./traffic
        TEST_UCX=1 check <<'END'
summary = json.loads(fitrace("summary", "--format", "json"))
for frame in (frame for path in summary["paths"] for frame in path["backtrace"]):
    frame["offset"] = int(frame["offset"], 16)  # JSON has no hex numbers
assert summary == yaml.safe_load(fitrace("summary", "--format", "yaml"))
expect([(t["from"], t["to"], t["messages"], t["bytes"]) for t in summary["traffic"]],
       [(0, 1, 13, 4120), (0, 2, 1, 8), (1, 0, 1, 24), (1, 2, 13, 4120), (2, 0, 13, 4120)])
expect(summary["calls"], {"MPI_Sendrecv": {"count": 30, "bytes": 24000},
                          "MPI_Startall": {"count": 9, "bytes": 720},
                          "MPI_Send": {"count": 4, "bytes": 24},
                          "MPI_Irecv": {"count": 4, "bytes": 24}})
assert {name: sums["count"] for name, sums in summary["calls"].items()} == merged().counts()
expect([(size["up_to"], size["messages"]) for size in summary["sizes"]],
       [(8, 1), (32, 1), (64, 9), (512, 30)])
expect([(r["sent_bytes"], r["received_bytes"]) for r in summary["ranks"]],
       [(4128, 4144), (4144, 4120), (4120, 4128)])
assert Trace(summary["sites"]).call("MPI_Ssend", at=line_of("traffic.c", "MPI_Ssend"), bytes=8)
END
    done
}

# check_phases PATTERN PATH [WAITING_CALL LATE_RANK]: PATH is the critical path, from the pieces of
# work a0, a1, a2 of rank 0 and b0, b1, b2 of rank 1.
check_phases() {
    use_stack openmpi
    compile phases.c
    FITRACE_YAML=off traced -n 2 ./phases "$1" >measured
    check "${@:2}" <<'END'
(_, *begin_end, a0, a1, a2), (_, *other, b0, b1, b2) = sorted(
    [float(word) for word in line.split()] for line in open("measured"))
run_time = max(begin_end + other) - min(begin_end + other)
useful = a0 + a1 + a2, b0 + b1 + b2
mean, most, path = sum(useful) / 2, max(useful), eval(sys.argv[1])
wanted = {"load_balance": mean / most, "serialisation": most / path, "transfer": path / run_time,
          "communication": most / run_time, "parallel": mean / run_time}
summary = json.loads(fitrace("summary", "--format", "json"))
print(wanted, summary["efficiency"], sep="\n")
assert all(abs(summary["efficiency"][name] - wanted[name]) < 0.03 for name in wanted)
if sys.argv[2:]:
    wait = Trace(summary["waits"]).call(sys.argv[2], seconds=lambda seconds: seconds > 0.1)
    expect(wait["late_rank"], int(sys.argv[3]))
END
}

@test "efficiencies: unequal work before a barrier" {
    check_phases imbalance 'max(a0, b0)' MPI_Barrier 1
    assert_contains "$(fitrace summary)" "Most is lost to load balance"
}

@test "efficiencies: a pipeline, whose receiver waits in a probe" {
    check_phases pipeline 'a0 + b0' MPI_Probe 0
    assert_contains "$(fitrace summary)" "Most is lost to serialisation"
}

@test "efficiencies: the root of a broadcast waits for nobody" {
    check_phases broadcast 'max(a0 + a1, max(a0, b0) + b1)'
}

@test "efficiencies: synchronous and large sends wait for their receiver" {
    check_phases synchronous 'max(a0, b0) + max(a1, b1) + b2' MPI_Ssend 1
    check_phases large 'max(a0, b0) + max(a1, b1) + b2' MPI_Send 1
}

@test "efficiencies: a large send waits for its receiver to come back into MPI" {
    check_phases absent 'max(a0, b0) + max(a1, b1)' MPI_Send 1
    assert_contains "$(fitrace summary)" "Most is lost to serialisation"
}

@test "a non-blocking collective and a lock wait for a rank that works outside MPI" {
    use_stack mpich
    compile phases.c
    for each in absent-member:MPI_Wait absent-target:MPI_Win_lock; do
        FITRACE_YAML=off traced -n 2 ./phases "${each%:*}"
        check "${each#*:}" <<'END'
waits = Trace(json.loads(fitrace("summary", "--format", "json"))["waits"])
waits.call(sys.argv[1], late_rank=1, seconds=lambda seconds: seconds > 0.1)
END
    done
}

@test "efficiencies: a neighbourhood collective waits for the neighbours" {
    check_phases neighbours 'max(a0, b0) + max(a1, b1)' MPI_Neighbor_allgather 1
}

@test "efficiencies: all three losses at once" {
    check_phases mixed 'max(a0, b0) + max(a1, b1)' MPI_Allreduce 1
}

@test "a hung job's longest waits come first, and the network is not blamed" {
    use_stack openmpi
    start_deadlock
    eventually bash -c "fitrace summary | grep -q 'waits that did not end'"
    eventually bash -c "fitrace diagnose | grep -q deadlock"
    refute_contains "$(fitrace summary)" transfer
    check <<'END'
summary = json.loads(fitrace("summary", "--format", "json"))
assert summary["efficiency"] is None
for wait in summary["waits"][:2]:
    expect(wait, {"at": line_of("exchange.c", "for ever"), "unfinished": True, "count": 1})
assert {wait["late_rank"] for wait in summary["waits"][:2]} == {0, 1}
END
}

@test "a crashed job's longest wait is for the rank that crashed" {
    use_stack openmpi
    compile exchange.c
    ROUNDS=0 ENDING=crash run ! traced -n 2 ./exchange
    refute_contains "$(fitrace summary)" transfer
    check <<'END'
summary = json.loads(fitrace("summary", "--format", "json"))
expect(summary["waits"][0], {"call": "MPI_Barrier", "late_rank": 1, "unfinished": True})
END
}

@test "LAMMPS's traffic equals the count of Open MPI's own monitor" {
    need lmp
    use_stack openmpi
    OMPI_MCA_pml=ob1,monitoring traced -n 3 --mca pml_monitoring_enable 2 \
        --mca pml_monitoring_enable_output 3 --mca pml_monitoring_filename monitor \
        lmp -in /usr/share/lammps/examples/melt/in.melt -log none -screen none
    check <<'END'
counted = sorted(
    tuple(map(int, found)) for path in glob.glob("monitor.*.prof")
    for found in re.findall(r"^E\s+(\d+)\s+(\d+)\s+(\d+) bytes\s+(\d+) msgs", open(path).read(), re.M))
traffic = json.loads(fitrace("summary", "--format", "json"))["traffic"]
assert len(counted) == 6
expect([(t["from"], t["to"], t["bytes"], t["messages"]) for t in traffic], counted)
END
}

@test "over libfabric it fits one screen, and has the provider, retries and completions" {
    shared_run fabric openmpi+ofi traffic.c 3
    check <<'END'
lines = fitrace("summary", "fabric").splitlines()
assert len(lines) <= 52 and max(map(len, lines)) <= 100, "\n".join(lines)
assert len(fitrace("summary", "fabric", "--all").splitlines()) > 60
calls = merged("fabric").calls(like("fi_.*"))
transfers = calls.calls(like("fi_t?(send|recv|inject).*"))
completions = [entry for call in calls.calls(like("fi_cq_.*")) for entry in call.get("entries") or []]
latencies = [entry["latency"] for entry in completions if entry.get("latency") is not None]
expect(json.loads(fitrace("summary", "fabric", "--format", "json"))["fabric"], {
    "providers": lambda names: len(names) == 1 and "tcp" in names[0],
    "transfers": len(transfers.where(ret=0)),
    "retries": sum(transfers.where(ret="-FI_EAGAIN").counts().values()),
    "completions": len(completions),
    "max_latency_seconds": lambda seconds: round(seconds * 1e9) == max(latencies),
})
END
}

@test "what limits the figures is said" {
    use_stack openmpi
    compile exchange.c
    FITRACE_RANKS=0 traced -n 2 ./exchange
    check <<'END'
summary = json.loads(fitrace("summary", "--format", "json"))
expect(summary["traffic"], [{"from": 0, "to": 1, "messages": 21, "bytes": 84}])
assert summary["efficiency"] is None and "1" in summary["notes"][0]
END
    ROUNDS=60000 FITRACE_MAX_SIZE=1M FITRACE_YAML=off traced -n 2 ./exchange
    check <<'END'
summary = json.loads(fitrace("summary", "--format", "json"))
assert summary["efficiency"] is None and "calls were dropped" in summary["notes"][0]
END
}
