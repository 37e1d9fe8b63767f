#!/usr/bin/env bats

load ../helpers
load runs

@test "two like runs have no differences" {
    while each_stack default ofi; do
        compile traffic.c
        FITRACE_RUN=one traced -n 3 ./traffic
        FITRACE_RUN=two limited fitrace run "$MPIRUN" -n 3 ./traffic
        run -0 fitrace diff fitrace.data/one fitrace.data/two
        assert_contains "${lines[0]}" "No differences"
    done
}

@test "another command line is a setting, and no departure of the calls" {
    use_stack openmpi
    compile traffic.c
    FITRACE_RUN=one traced -n 3 ./traffic first
    FITRACE_RUN=two traced -n 3 "$PWD/traffic" second
    check <<'END'
found = Trace(json.loads(fitrace("diff", "fitrace.data/one", "fitrace.data/two", "--format", "json"))["differences"])
assert found.where(name="command")
assert {each["name"] for each in found.where(kind="call")} == {"comm_name"}
END
}

@test "over tcp and over shm, it leads with the provider" {
    use_stack mpich5+ofi
    compile exchange.c
    FITRACE_RUN=tcp traced -n 2 ./exchange
    FITRACE_RUN=shm FI_PROVIDER=shm traced -n 2 ./exchange
    run -1 fitrace diff tcp shm
    [[ ${lines[0]} == "provider on ranks 0-1: tcp"*" -> shm" ]]
    check <<'END'
differences = Trace(json.loads(fitrace("diff", "tcp", "shm", "--format", "json"))["differences"])
assert differences == yaml.safe_load(fitrace("diff", "tcp", "shm", "--format", "yaml"))["differences"]
assert differences.where(kind="setting", name="FI_PROVIDER", a="tcp", b="shm", ranks=[0, 1])
assert differences.where(kind="attribute", name="fabric_attr.prov_name", b="shm")
assert not differences.where(kind="call")
END
}

@test "it finds the first call at which a rank departs" {
    shared_run plain openmpi exchange.c 2
    ENDING=longer shared_run longer openmpi exchange.c 2
    ENDING=error shared_run failing openmpi exchange.c 2
    check <<'END'
def differences(*runs):
    return json.loads(fitrace("diff", *runs, "--format", "json"))["differences"]

[longer] = differences("plain", "longer")
expect(longer, {"kind": "call", "name": "count", "ranks": [1], "a": like(".*count: 1,.*"),
                "b": like("MPI_Isend.*count: 2,.*"), "b_at": line_of("exchange.c", "MPI_Isend")})
[extra] = differences("plain", "failing")
expect(extra, {"name": "function", "ranks": [1], "a": like("MPI_Barrier.*"),
               "b": like("MPI_Send.*MPI_ERR_RANK"), "like_calls": longer["like_calls"] + 3})
END
}

@test "a departure after a receive from any source may be down to timing" {
    shared_run plain openmpi exchange.c 2
    ENDING=longer shared_run longer openmpi exchange.c 2
    ANY_SOURCE=1 shared_run racing openmpi exchange.c 2
    run -1 fitrace diff racing longer
    assert_contains "$output" "Ranks 0-1 had asked for any source"
    run -1 fitrace diff plain longer
    refute_contains "$output" timing
    run -0 fitrace diff plain racing
    assert_contains "${lines[0]}" "No differences"
}

@test "on two MPIs the libraries differ, and the calls do not" {
    shared_run open openmpi traffic.c 3
    shared_run other mpich traffic.c 3
    run -1 fitrace diff open other
    assert_contains "$output" "library MPI on ranks 0-2"
    if [[ -e $BUILD/lib/fitrace/ucx.so ]]; then # only MPICH runs on UCX here
        assert_contains "${lines[0]}" "transport on ranks 0-2"
    fi
    refute_contains "$output" departs
}

@test "a job that hangs differs from one that ended" {
    ROUNDS=3 shared_run short openmpi exchange.c 2
    start_deadlock
    run -1 fitrace diff short fitrace.data
    assert_contains "$output" "B: $(line_of exchange.c 'for ever'): MPI_Recv"
    assert_contains "$output" "never returned"
    assert_contains "$output" "ending on ranks 0-1: exit status 0 -> still running"
}

@test "an ending is named as diagnose names it" {
    ROUNDS=3 shared_run short openmpi exchange.c 2
    start_deadlock
    kill -TERM "$(fitrace yaml --rank 1 --format json | jq 'select(.event == "start").pid')"
    wait "$JOB" || true
    run -1 fitrace diff short fitrace.data
    assert_contains "$output" "1: exit status 0 -> ended by SIGTERM"

    compile ../crash/fail.c
    FITRACE_RUN=crashed run ! traced -n 1 ./fail segv
    FITRACE_RUN=aborted run ! traced -n 1 ./fail mpi-abort
    run -1 fitrace diff crashed aborted
    assert_contains "$output" "ending on rank 0: crash by SIGSEGV -> MPI_Abort with code"
}
