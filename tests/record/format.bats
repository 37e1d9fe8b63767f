#!/usr/bin/env bats
# Every release reads the runs of every earlier format. The sample is docs/examples/halo.c on two
# ranks over libfabric, ended by SIGTERM. Never write it again: add a sample for a new format.

load ../helpers

SAMPLE=$BATS_TEST_DIRNAME/format-1

@test "format 1 still gives the YAML that its rank wrote, with no binary at hand" {
    check "$SAMPLE" <<'END'
then, now = rank(0, sys.argv[1]), parse(fitrace("yaml", "--rank", "0", sys.argv[1]))
assert len(then) == len(now) > 50, (len(then), len(now))
for old, new in zip(then, now):
    old.pop("backtrace", None)  # its names come from the binaries
    expect(new, old)  # a later release may add keys
END
}

@test "format 1 is still diagnosed, summed up and exported" {
    run -1 fitrace diagnose "$SAMPLE"
    assert_contains "$output" 'rank 1 sent tag 8 to rank 0 on "halo" at halo.c:16'
    fitrace export --to chrome -o timeline.json "$SAMPLE"
    check "$SAMPLE" <<'END'
expect(findings(sys.argv[1])[0], {"kind": "deadlock", "ranks": [0, 1]})
summary = json.loads(fitrace("summary", "--format", "json", sys.argv[1]))
expect(summary["calls"]["MPI_Send"], {"count": 1, "bytes": 8})
assert "fi_tinjectdata" in {event.get("name") for event in json.load(open("timeline.json"))["traceEvents"]}
END
}
