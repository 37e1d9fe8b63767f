#!/usr/bin/env bats

load ../helpers
load runs

@test "ranks are merged by time, and each holds what its live file holds" {
    ROUNDS=12000 shared_run long openmpi exchange.c 2
    for rank in 0 1; do
        fitrace yaml long | grep "^- {rank: $rank," | cmp - <(grep '^- {' "long/rank-$rank.yaml")
    done
    check <<'END'
seen = {0: 0, 1: 0}
for call in merged("long", "--calls", "MPI_Recv").calls():
    seen[call["rank"]] += 1
    assert abs(seen[0] - seen[1]) <= 2, f"a rank is ahead of its partner at {call}"
expect(seen, {0: 12001, 1: 12001})
END
}

@test "filters choose ranks, calls, errors and the last calls" {
    ENDING=error shared_run failing openmpi exchange.c 2
    check <<'END'
everything = merged("failing")
assert merged("failing", "--rank", "1") == everything.where(rank=1)
isends = everything.calls("MPI_Isend")
used = {(call["rank"], call["path"]) for call in isends}
assert merged("failing", "--calls", "MPI_I*,-MPI_Iprobe,-MPI_Init") == [
    item for item in everything if item in isends or (item["rank"], item.get("name")) in used]
assert parse(fitrace("yaml", "failing")).names() == everything.names()

errors = merged("failing", "--errors")
expect(errors.call(bool), {"rank": 1, "call": "MPI_Send", "ret": "MPI_ERR_RANK"})
assert not errors.events("start")

last = merged("failing", "--last", "3")
for number in 0, 1:
    assert last.calls(rank=number) == everything.calls(rank=number)[-3:]
    assert last.event("end", rank=number)
assert not last.events("start")
assert merged("failing", "--last", "1m") == everything
assert merged("failing", "-n", "2", "-c", "MPI_Isend", "-r", "0").calls() == \
    everything.calls("MPI_Isend", rank=0)[-2:]
END
}

@test "--calls refuses a name that is no call, and says when a call was not made" {
    shared_run plain openmpi exchange.c 2
    run -2 fitrace yaml plain --calls MPI_Isned
    assert_contains "$output" "did you mean MPI_Isend?"
    run -2 fitrace yaml plain --calls 'MPI_*, -fi_cq_raed'
    assert_contains "$output" "did you mean fi_cq_read?"
    run -2 fitrace yaml plain --calls 'MPI_Zz*'
    assert_contains "$output" "no call 'MPI_Zz*'"
    run -0 fitrace yaml plain --calls MPI_Alltoallw
    assert_contains "$output" "has no call that fits 'MPI_Alltoallw'"
}

@test "--follow prints a running job, and ends with it" {
    use_stack openmpi
    compile exchange.c
    ENDING="wait" background traced -n 2 ./exchange
    eventually fitrace yaml --rank 0
    background limited fitrace yaml --follow --format json >followed
    eventually grep -q '"rank": *1.*MPI_Wait' followed
    refute_contains "$(<followed)" MPI_Finalize
    touch go
    wait "$JOB"
    check <<'END'
followed = Trace(map(json.loads, open("followed")))
for number in 0, 1:
    assert followed.where(rank=number).counts() == merged("--rank", str(number)).counts()
    assert followed.event("end", rank=number)
END
}

@test "a libfabric transfer names its peer's rank" {
    shared_run fabric openmpi+ofi exchange.c 2
    check <<'END'
sends = merged("fabric", "--rank", "0").calls(like("fi_t(send|inject).*"), ret=0)
assert len(sends) >= 21 and all(send["peer_rank"] == 1 for send in sends), sends[:3]
END
}
