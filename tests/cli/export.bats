#!/usr/bin/env bats

load ../helpers
load runs

@test "the Chrome trace nests, and has a flow for each message" {
    shared_run fabric openmpi+ofi traffic.c 3 '"<\x>'
    run -0 fitrace export --to chrome -o trace.json fabric
    check <<'END'
events = Trace(json.load(open("trace.json"))["traceEvents"])
slices = events.where(ph="X")
stacks = {}
for event in sorted(slices, key=lambda e: (e["ts"], -e["dur"], e["args"].get("id", 0))):
    begin, end = round(event["ts"] * 1000), round(event["ts"] * 1000) + round(event["dur"] * 1000)
    stack = stacks.setdefault(event["tid"], [])
    while stack and stack[-1][0] <= begin:
        stack.pop()
    assert not stack or end <= stack[-1][0], f"{event} overlaps {stack[-1]}"
    if "id" in event["args"] and event["dur"]:
        expect(stack[-1][1] if stack else None, event["args"].get("in"))
    stack.append((end, event["args"].get("id")))
assert Trace(event["args"] for event in slices).counts() == merged("fabric").counts()
starts = {event["id"]: event for event in events.where(ph="s")}
assert len(starts) == len(events.where(ph="f")) == 41
assert all(starts[end["id"]]["ts"] < end["ts"] for end in events.where(ph="f"))
END
}

@test "the DevTools parser recovers the nesting and the flows" {
    full_only "needs npm's trace_engine"
    need node
    [[ -d $STACK_CACHE/npm/node_modules/@paulirish/trace_engine ]] || missing "npm's trace_engine"
    shared_run fabric openmpi+ofi traffic.c 3
    fitrace export -o trace.json fabric
    limited node "$BATS_TEST_DIRNAME/devtools.mjs" "$STACK_CACHE/npm" trace.json >parsed.json
    check <<'END'
parsed = json.load(open("parsed.json"))
parents = {(s["args"]["rank"], s["args"]["id"]): s["parent"] for s in parsed["slices"]
           if s["name"] != "received"}
calls = merged("fabric").calls(ret=lambda ret: ret != "-FI_EAGAIN")
assert len(calls.where(in_=bool)) > 80
for call in calls:
    assert parents[call["rank"], call["id"]] == call.get("in"), call
assert len(parsed["flows"]) == 41
for flow in parsed["flows"]:
    send, received = sorted(flow, key=lambda event: event["ts"])
    expect(received, {"name": "received", "args": {"from": send["args"]["rank"]}})
END
}

print_otf2() {
    need otf2-print
    run --separate-stderr fitrace export --to otf2 -o archive "$@"
    # shellcheck disable=SC2154
    [[ $stderr != *"without libotf2"* ]] || missing libotf2
    assert_equal "$status" 0
    otf2-print --warnings-as-errors --show-all archive/traces.otf2 >printed 2>warnings
    assert_equal "$(<warnings)" ""
    refute_contains "$(<printed)" INVALID
}

@test "otf2-print reads real send, receive and collective records" {
    shared_run fabric openmpi+ofi traffic.c 3 '"<\x>'
    print_otf2 fabric
    check <<'END'
text = open("printed").read()
def records(kind, rest=""):
    return re.findall(rf"^{kind} +(\d+) +\d+ *{rest}", text, re.M)

message = r'\w+: \d+ \("[^"]*" <(\d+)>\), Communicator: .* <(\d+)>, Tag: (\d+), Length: (\d+)'
sent = Counter(records("MPI_I?SEND", message))
received = Counter((source, at, *rest) for at, source, *rest in records("MPI_I?RECV", message))
assert sent == received and sum(sent.values()) == 41, (sent, received)
assert {(source, to, size) for source, to, _, tag, size in sent if int(tag) >= 30} == \
    {("1", "0", "24"), ("0", "2", "8")}
assert len(records("MPI_REQUEST_CANCELLED")) == 3
assert len(records("MPI_COLLECTIVE_BEGIN")) == len(records("MPI_COLLECTIVE_END"))
assert len(records("MPI_COLLECTIVE_END", "Operation: BCAST.*Root: 2")) == 3
assert len(records("NON_BLOCKING_COLLECTIVE_COMPLETE", "Operation: ALLREDUCE")) == 3
assert len(records("ENTER")) == len(records("LEAVE")) == len(merged("fabric").calls())
END
    run -2 fitrace export --to otf2 -o archive fabric
    assert_contains "$output" "exists already"
}

@test "OTF2 has the bytes of a persistent collective" {
    use_stack mpich
    compile ../mpi/sessions.c
    traced -n 2 ./sessions
    print_otf2
    assert_equal "$(grep -c '^NON_BLOCKING_COLLECTIVE_COMPLETE.*ALLREDUCE.*Sent: 8, Received: 8' printed)" 2
}

@test "OTF2 tells an intercommunicator's root, its own group and the other group apart" {
    use_stack openmpi
    compile intercomm.c
    traced -n 3 ./intercomm
    print_otf2
    check <<'END'
def roots(operation):
    ends = rf"^MPI_COLLECTIVE_END +(\d+) .*Operation: {operation},.*Root: (\w+)"
    return [root for _, root in sorted(re.findall(ends, open("printed").read(), re.M))]

assert roots("BCAST") == ["SELF", "THIS_GROUP", "0"], roots("BCAST")
assert roots("BARRIER") == ["NONE"] * 3, roots("BARRIER")
END
}

@test "a hung job with an untraced rank exports too" {
    use_stack openmpi
    compile exchange.c
    FITRACE_RANKS=1 ENDING=deadlock background traced -n 2 ./exchange
    eventually bash -c "fitrace yaml --errors | grep -q 'tag: 7'"
    fitrace export -o trace.json
    check <<'END'
last = Trace(json.load(open("trace.json"))["traceEvents"]).where(ph="X")[-1]
expect(last, {"name": "MPI_Recv", "args": {"unfinished": True}})
END
    print_otf2
    assert_equal "$(grep -c '^MPI_RECV' printed)" 21
}

@test "another layer's calls are exported under its name" {
    layered_run
    fitrace export -o trace.json layered
    print_otf2 layered
    check <<'END'
slices = Trace(json.load(open("trace.json"))["traceEvents"]).where(ph="X")
assert {(each["name"].startswith("fi_"), each["cat"]) for each in slices} == {(True, "gasnet"), (False, "mpi")}
regions = re.findall(r'^REGION .*?Name: "(\w+?)_.*Paradigm: "?(\w+).*File: "(\w+)"', open("printed").read(), re.M)
assert set(regions) == {("MPI", "MPI", "MPI"), ("fi", "USER", "gasnet")}, set(regions)
END
}
