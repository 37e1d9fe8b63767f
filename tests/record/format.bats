#!/usr/bin/env bats
# Every release reads the runs of every earlier format. The sample of format 1 is
# docs/examples/halo.c on two ranks over libfabric, ended by SIGTERM; make_sample.bash writes later
# ones. Never write a released sample again: add one for a new format.

load ../helpers

SAMPLE=$BATS_TEST_DIRNAME/format-1

@test "each format still gives the YAML that its rank wrote, with no binary at hand" {
    check "$BATS_TEST_DIRNAME"/format-{1,2} <<'END'
for number, sample in enumerate(sys.argv[1:], 1):
    then, now = rank(0, sample), parse(fitrace("yaml", "--rank", "0", sample))
    assert len(then) == len(now) > 50, (len(then), len(now))
    expect(now[0], {"format": 1, "journal_format": number})
    for old, new in zip(then, now):
        old.pop("backtrace", None)  # its names come from the binaries
        if old.get("unfinished"):  # the process may give a sign of life after it wrote this
            assert 0 <= new["dur"] - old.pop("dur") < 1e9, new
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

@test "format 2 is still diagnosed and summed up" {
    run -1 fitrace diagnose "$BATS_TEST_DIRNAME/format-2"
    assert_contains "$output" 'for tag 69 from rank 1'
    check "$BATS_TEST_DIRNAME/format-2" <<'END'
expect(findings(sys.argv[1])[0], {"kind": "deadlock", "ranks": [0, 1]})
summary = json.loads(fitrace("summary", "--format", "json", sys.argv[1]))
expect(summary["calls"], {"MPI_Wtime": {"count": 2000}, "MPI_Waitany": {"count": 70}})
END
}
