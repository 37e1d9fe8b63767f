#!/usr/bin/env bats
# A loop that does little leaves little in the trace, and loses nothing that an analysis needs.

load ../helpers

# Replays the keys as a user's script would, and holds each completion to the tag that was posted.
check_completions() {
    check "$@" <<'END'
call, count = sys.argv[1], int(sys.argv[2])
trace = merged("--rank", "0")
validate(trace)
posts = trace.calls(like("MPI_Irecv|MPI_Recv_init"))
tags = {post["args"]["request"]: post["args"]["tag"] for post in posts}
posters = {post["args"]["request"]: post["id"] for post in trace.calls("MPI_Irecv")}
arrays, completed, listed = {}, [], 0
for item in trace.calls(call):
    whole = item["args"]["array_of_requests"]
    assert item.get("truncated", False) == (whole is None) == ("requests_since" in item), item
    added, removed = item.get("requests_added", []), item.get("requests_removed", [])
    listed += len(whole or added + removed)
    if whole is None:
        before = arrays[item["requests_since"]]
        assert set(removed) <= before, item
        array = arrays[item["id"]] = before - set(removed) | set(added)
    else:
        array = arrays[item["id"]] = set(whole) - {"MPI_REQUEST_NULL"}
    if "completes" not in item or item["args"].get("count", item["args"].get("incount")) <= 64:
        completed += [None] * len(item.get("completes", []))
        continue
    names = item["requests_completed"]
    statuses = item["args"].get("array_of_statuses") or [item["args"]["status"]]
    assert set(names) <= array and not array & set(completed[:-len(names)] if posters else []), item
    assert [tags[name] for name in names] == [status["tag"] for status in statuses], item
    assert not posters or [posters[name] for name in names] == item["completes"], item
    completed += names
rounds = 1 if posters else 2
assert len(completed) + len(trace.calls("MPI_Wait")) == rounds * count, len(completed)
assert listed < (8 if posters else 12) * count + 64 * 64, f"{listed} requests were listed"
assert not [each for each in findings() if each["severity"] != "note"], findings()
END
}

@test "a loop over a long array records each request a few times, not once for each call" {
    while each_stack; do
        compile arrays.c
        for call in MPI_Waitany MPI_Testany MPI_Waitsome MPI_Testsome MPI_Testall; do
            run -0 traced -n 2 ./arrays "$call" 400
            check_completions "$call" 400
        done
    done
}

@test "a long array may be packed, copied, restarted or completed in part by other calls" {
    while each_stack; do
        compile arrays.c
        for style in packed copied mixed persistent; do
            run -0 traced -n 2 ./arrays MPI_Waitany 400 "$style"
            check_completions MPI_Waitany 400
        done
    done
}

@test "a short array is always recorded whole" {
    use_stack openmpi
    compile arrays.c
    run -0 traced -n 2 ./arrays MPI_Waitany 60
    check <<'END'
waits = rank(0).calls("MPI_Waitany")
assert [len(wait["args"]["array_of_requests"]) for wait in waits] == [60] * 60
assert not any("truncated" in wait for wait in waits)
END
}

@test "a long array is recorded whole again after a pause" {
    use_stack openmpi
    compile arrays.c
    run -0 traced -n 2 ./arrays MPI_Waitany 400 paused
    check <<'END'
waits = merged("--rank", "0").calls("MPI_Waitany")
assert len(waits) == 390 and len(waits.where(truncated=None)) == 2
assert not [each for each in findings() if each["severity"] != "note"], findings()
END
}

@test "a request that fails in a long array is named with its line" {
    while each_stack; do
        compile arrays.c
        run ! traced -n 2 ./arrays MPI_Waitany 400 too-long
        check <<'END'
expect(findings()[0], {"kind": "truncation",
                       "sites": lambda sites: line_of("arrays.c", "MPI_Irecv") in sites})
END
    done
}

@test "threads that pass long arrays of sends and receives to each other complete each once" {
    while each_stack; do
        compile shared_arrays.c
        run -0 traced -n 1 ./shared_arrays
        check <<'END'
trace = merged()
posted = [call["id"] for call in trace.calls(like("MPI_Isend|MPI_Irecv"))]
completed = [poster for call in trace.calls() for poster in call.get("completes", [])]
assert len(posted) == 6000 and sorted(completed) == sorted(posted), (len(posted), len(completed))
assert not trace.events("leak")
END
    done
}

deadlock_on_tag() {
    [[ $(fitrace diagnose) == *deadlock*"tag $1"* ]]
}

@test "a deadlock in a loop over a long array names the request that is left" {
    use_stack openmpi
    compile arrays.c
    for call in MPI_Waitany MPI_Testsome; do
        rm -rf fitrace.data
        background traced -n 2 ./arrays "$call" 400 stuck
        eventually deadlock_on_tag 399
        stop_background_jobs
        check <<'END'
expect(findings()[0], {"kind": "deadlock", "ranks": [0, 1],
                       "sites": lambda sites: line_of("arrays.c", "MPI_Irecv") in sites})
END
    done
}

@test "that request is also named after the journal has wrapped" {
    use_stack openmpi
    compile arrays.c
    FITRACE_MAX_SIZE=1M FITRACE_YAML=off background traced -n 2 ./arrays MPI_Waitany 300 stuck 100
    eventually deadlock_on_tag 299
    check <<'END'
assert merged("--rank", "0").events("dropped", reason="max-size")
END
}

@test "a loop on MPI_Wtime or another query is folded, and each call is counted" {
    while each_stack; do
        compile queries.c
        run -0 traced -n 1 ./queries 100000
        check <<'END'
trace = rank(0)
assert len(trace) < 300, len(trace)
expect(trace.counts(), {"MPI_Wtime": 200100, "MPI_Comm_rank": 100000, "MPI_Iprobe": 100000})
validate(merged())
folded = trace.calls("MPI_Wtime", at=line_of("queries.c", "/* alone"))[-1]
assert folded["repeat"] > 1000 and folded["dur"] <= folded["span"], folded
times = [call["ret"] for call in trace.calls("MPI_Wtime", at=line_of("queries.c", "working"))]
assert len(times) == 100 and times == sorted(times), times
summary = json.loads(fitrace("summary", "--format", "json"))
assert summary["calls"]["MPI_Wtime"]["count"] == 200100
END
    done
}

@test "a long pause in a tight loop of polls is not taken for time in the poll that succeeds" {
    use_stack openmpi
    compile paused_polls.c -O2
    OMPI_MCA_mpi_yield_when_idle=0 traced -n 2 ./paused_polls 2000 >polls
    check <<'END'
trace = rank(0)
*empty, found = trace.calls("MPI_Test")
assert trace.counts()["MPI_Test"] == int(open("polls").read()), trace.counts()
expect(found, {"completes": [trace.call("MPI_Irecv")["id"]], "repeat": None})
assert found["t"] - empty[0]["t"] > 1.9e9, (empty, found)
END
}

@test "a short pause is either outside the poll that succeeds, or that poll is marked as an estimate" {
    use_stack openmpi
    compile paused_polls.c -O2
    OMPI_MCA_mpi_yield_when_idle=0 traced -n 2 ./paused_polls 30
    check <<'END'
trace = rank(0)
*empty, found = trace.calls("MPI_Test")
marked = found["id"] in [event["of"] for event in trace.events("estimate")]
assert marked or found["t"] - empty[0]["t"] > 30e6, (empty, found)
print(marked, found)
END
}
