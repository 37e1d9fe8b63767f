#!/usr/bin/env bats
# Waits, hangs and termination signals.

load ../helpers
load common

finishes_undisturbed() {
    touch go
    wait "$JOB"
    assert_equal "$(<stdout)" "got 7, interrupted 0 times"
}

@test "a blocked call shows in the live YAML once, and prints nothing" {
    while each_stack; do
        compile stall.c
        background traced -n 2 ./stall block >stdout 2>stderr
        eventually grep -q "function: MPI_Recv" fitrace.data/latest/rank-0.yaml
        finishes_undisturbed
        refute_contains "$(<stderr)" "[fitrace"
        check <<'END'
waiting = rank(0).event("waiting", function="MPI_Recv")
expect(waiting, {"args": {"source": 1, "tag": 42}, "at": line_of("stall.c", "MPI_Recv"),
                 "id": rank(0).call("MPI_Recv")["id"], "polling": False, "seconds": lambda s: s >= 1})
assert not rank(0).events("hang")
END
    done
}

@test "FITRACE_HANG reports a blocked call with its backtrace, and the job carries on" {
    while each_stack default openmpi+ofi; do
        compile stall.c
        FITRACE_HANG=0.5 background traced -n 2 ./stall block >stdout 2>stderr
        eventually grep -q "hang: blocked in MPI_Recv at $(line_of stall.c MPI_Recv) for" stderr
        finishes_undisturbed
        assert_line "$(<stderr)" "in progress on thread 0: MPI_Recv\(.*tag: 42"
        check <<'END'
names = [frame.get("function") for frame in rank(0).event("hang", function="MPI_Recv")["backtrace"]]
assert names[names.index("receive") + 1] == "main", names
END
    done
}

@test "a polling loop is a hang, also if it naps or reads the clock" {
    for way in openmpi:spin mpich:clock mpich:nap; do
        use_stack "${way%:*}"
        compile stall.c
        rm -rf go stderr fitrace.data
        FITRACE_HANG=1 FITRACE_YAML=off background traced -n 2 ./stall "${way#*:}" >stdout 2>stderr
        eventually grep -q "hang: polling MPI_Test at $(line_of stall.c MPI_Test) for" stderr
        finishes_undisturbed
        assert_line "$(<stderr)" "pending: request[0-9]+ from MPI_Irecv"
        fitrace yaml --rank 0 --format json | grep -v '"call":' >events
        check <<'END'
events = Trace(map(json.loads, open("events")))
events.event("waiting", function="MPI_Test", polling=True, args={"request": like("request.*")})
names = [frame.get("function") for frame in events.event("hang", function="MPI_Test")["backtrace"]]
assert "receive" in names or "between_polls" in names, names
END
    done
}

@test "a sleep inside libfabric is reported without being cut short" {
    pkg-config --exists libfabric || missing libfabric
    compile_plain sleep.c -lfabric
    FITRACE_HANG=0.3 background preloaded ./sleep >stdout 2>stderr
    eventually grep -q "hang: blocked in fi_eq_sread at $(line_of sleep.c fi_eq_sread)" stderr
    touch go
    wait "$JOB"
    assert_equal "$(<stdout)" "woken by its own event"
    assert_line "$(<stderr)" "#[0-9]+ main at $(line_of sleep.c fi_eq_sread)"
}

@test "work between polls is no hang" {
    use_stack openmpi
    compile stall.c
    FITRACE_HANG=0.5 background traced -n 2 ./stall work >stdout 2>stderr
    eventually grep -q "call: MPI_Irecv" fitrace.data/latest/rank-0.yaml
    sleep 2
    finishes_undisturbed
    check <<<'assert not rank(0).events(function="MPI_Test")'
}

# signal_rank_0 traced|untraced SIGNAL: sets $status and $output.
signal_rank_0() {
    rm -f pid
    background "$1" -n 1 ./stall block >output 2>&1
    eventually test -s pid
    [[ $1 == untraced ]] || eventually grep -q "function: MPI_Recv" fitrace.data/latest/rank-0.yaml
    kill "-$2" "$(<pid)"
    status=0
    wait "$JOB" || status=$?
    output=$(<output)
}

@test "a termination signal records each thread's call, and ends the job as untraced" {
    while each_stack; do
        compile stall.c
        for signal in TERM INT XCPU; do
            for_its_status signal_rank_0 untraced "$signal"
            untraced_status=$status
            for_its_status signal_rank_0 traced "$signal"
            grep -Eiq "signal:? $(kill -l "$signal")\b" output
            assert_equal "$status" "$untraced_status"
            refute_contains "$output" "[fitrace"
            check "SIG$signal" <<'END'
event = rank(0).event("signal", signal=sys.argv[1], fatal=True, sender=lambda pid: pid > 0)
expect(event["in_progress"][0], {"function": "MPI_Recv", "at": line_of("stall.c", "MPI_Recv")})
rank(0).call("MPI_Recv", unfinished=True)
END
        done
    done
}

@test "SIGINT shows where a process was outside MPI" {
    use_stack openmpi
    compile handlers.c
    same_alone env --default-signal=INT ./handlers interrupt
    check <<'END'
(trace,) = processes()
event = trace.event("signal", signal="SIGINT", fatal=True, in_progress=[])
assert "interrupt" in [frame.get("function") for frame in event["backtrace"]]
END
}
