#!/usr/bin/env bats
# Hangs in traces that lack something, and jobs that only look hung.

load cases

says() {
    [[ $(fitrace diagnose) == *"$1"* ]]
}

# hang_until TEXT ARG...: leaves the diagnosis of the running job in $output, and ends the job.
# Ranks begin to count as waiting one by one, so TEXT must be the last part of the verdict to come.
hang_until() {
    # The last ranks may still be writing, which would make a removal fail.
    [[ ! -e fitrace.data ]] || mv fitrace.data "$(mktemp -d earlier.XXX)"
    OMPI_MCA_odls_base_sigkill_timeout=0 background traced "${@:2}"
    eventually says "$1" || fitrace diagnose
    run fitrace diagnose
    stop_background_jobs
    assert_contains "$output" "$1"
}

first_finding() {
    check <<'END'
first = findings()[0]
print(first["severity"], first["kind"], first["ranks"], first["sites"])
print(re.sub(r"waited [\d.]+ s", "waited", first["message"]))
END
}

@test "a deadlock after twenty times FITRACE_MAX_SIZE gets the same finding as an early one" {
    while each_stack openmpi mpich; do
        compile late_hang.c -w
        export FITRACE_YAML=off FITRACE_MAX_SIZE=256K
        hang_until "deadlock between" -n 2 ./late_hang 2
        refute_contains "$output" dropped
        early=$(first_finding)
        assert_contains "$early" "likely cause: rank 1 sent tag 8 to rank 0"

        hang_until "deadlock between" -n 2 ./late_hang 600
        assert_equal "$(first_finding)" "$early"
        check <<'END'
for number in "01":
    trace = merged("--rank", number)
    assert sum(gap["calls"] for gap in trace.events("dropped")) > 20 * len(trace.calls())
END
    done
}

@test "a near miss whose send was dropped is still named by its tag" {
    use_stack openmpi
    compile late_hang.c -w
    export FITRACE_YAML=off FITRACE_MAX_SIZE=256K
    hang_until 'sent tag 8 to rank 0 on "ring" in a part of its trace that was dropped' \
        -n 2 ./late_hang 200 stale
    assert_contains "$output" "for tag 9 from rank 1"
}

@test "messages under way where either journal was cut do not hide a deadlock" {
    use_stack openmpi
    compile backlog.c -w
    export FITRACE_YAML=off FITRACE_MAX_SIZE=256K
    for work in "100 20" "20 100" "50 50"; do
        # shellcheck disable=SC2086
        hang_until "likely cause: rank 1 sent tag 8 to rank 0" -n 2 ./backlog $work
        assert_contains "$output" "for tag 9 from rank 1"
    done
}

@test "a polling loop may have a time limit, so it is an error only once the job is killed" {
    use_stack openmpi
    compile patient.c
    background traced -n 2 ./patient time-is-up
    eventually says "deadlock between"
    run -0 fitrace diagnose
    assert_equal "${lines[0]}" "warning: possible deadlock between ranks 0 and 1"
    assert_contains "$output" "a time limit in the polling loop on rank 0 may yet end this"
    touch time-is-up
    wait "$JOB"
    run -0 fitrace diagnose
    assert_contains "$output" "no fault found"

    hang_until "deadlock between" -n 2 ./patient never
    run -1 fitrace diagnose
    assert_equal "${lines[0]}" "error: deadlock between ranks 0 and 1"
}

@test "a wait for an untraced rank is no deadlock, and untraced bystanders hide none" {
    use_stack openmpi
    compile hangs/wrong_tag.c
    FITRACE_RANKS=0,2-3 hang_until "for tag 7 from rank 1" -n 4 ./wrong_tag
    assert_equal "$status" 0
    assert_contains "$output" "deadlock cannot be known"
    FITRACE_RANKS=0-1 hang_until "error: deadlock between ranks 0 and 1" -n 4 ./wrong_tag
}

@test "a filter that hides sends leaves a hang undecided, and one that hides queries does not" {
    use_stack mpich
    compile hangs/receive_first.c
    FITRACE_CALLS=-MPI_Recv hang_until "FITRACE_CALLS left out" -n 2 ./receive_first
    assert_equal "$status" 0
    FITRACE_CALLS='-MPI_Comm_*' hang_until "error: deadlock" -n 2 ./receive_first
    compile hangs/probe_wrong_tag.c
    FITRACE_CALLS=-MPI_Ssend hang_until "deadlock cannot be known" -n 2 ./probe_wrong_tag
    assert_equal "$status" 0
    refute_contains "$output" "holds up"
}

@test "a crash whose journal is damaged or missing is not put down to a kill from outside" {
    use_stack openmpi
    compile failures/crash_null.c -w
    run traced -n 3 ./crash_null
    journal=fitrace.data/latest/rank-1.journal
    truncate -s $(($(stat -c %s "$journal") / 2)) "$journal"
    run -1 fitrace diagnose
    assert_contains "$output" "the journal is cut off or damaged"
    refute_contains "$output" "out-of-memory"
    rm "$journal"
    run -1 fitrace diagnose
    assert_contains "$output" "after a rank with no trace had failed"
}

pid_of_rank() {
    sed -n 's/^  pid: //p' "fitrace.data/latest/rank-$1.yaml" | grep -m 1 .
}

@test "a healthy job has no fault while it runs, and a rank that is stopped is the straggler" {
    use_stack openmpi
    compile late_hang.c -w
    FITRACE_MAX_SIZE=1M FITRACE_MAX_YAML=1M background traced -n 2 ./late_hang 2000000000
    eventually pid_of_rank 1
    for _ in 1 2 3 4 5; do
        run -0 fitrace diagnose
        refute_contains "$output" deadlock
    done
    pid=$(pid_of_rank 1)
    kill -STOP "$pid"
    eventually says "warning: rank 1 holds up rank 0" || true
    eventually says "is stopped, as by a debugger" || true
    run fitrace diagnose
    kill -CONT "$pid"
    assert_contains "$output" "warning: rank 1 holds up rank 0"
    assert_contains "$output" "is stopped, as by a debugger"
}

@test "a straggler is still first when SIGKILL ends every rank at once" {
    use_stack mpich
    compile hangs/straggler_computes.c
    background traced -n 3 ./straggler_computes
    eventually says "holds up ranks 0 and 2"
    eventually bash -c 'fitrace diagnose | grep -E "outside MPI for ([3-9]|[0-9]{2})"'
    kill -KILL "$(pid_of_rank 0)" # the launcher does the same to the rest
    wait "$JOB" || true
    run -1 fitrace diagnose
    assert_equal "${lines[0]}" "error: rank 1 holds up ranks 0 and 2"
    assert_contains "$output" "killed without warning"
}

@test "ranks that exit because mpirun is gone are not blamed for it" {
    use_stack openmpi
    ! pkg-config --atleast-version=5 ompi || skip "this is how the ranks of Open MPI 4 end"
    compile hangs/straggler_computes.c
    background traced -n 3 ./straggler_computes
    eventually says "holds up ranks 0 and 2"
    kill -KILL "$(sed -n 's/^  parent_pid: //p' fitrace.data/latest/rank-0.yaml)"
    eventually says "error: rank 1 holds up ranks 0 and 2"
    eventually says "the job was ended by the loss of its launcher"
    run -1 fitrace diagnose
    refute_contains "$output" "without calling MPI_Finalize"
}
