#!/usr/bin/env bats
# One installed library, in a prefix that was moved afterwards, serves every kind of program.

load ../helpers

setup_file() {
    make_in "$BUILD" install prefix="$BATS_FILE_TMPDIR/first"
    mv "$BATS_FILE_TMPDIR/first" "$BATS_FILE_TMPDIR/moved prefix"
    # LD_PRELOAD cannot hold a space, so the library is found by its bare name.
    export LD_LIBRARY_PATH="$BATS_FILE_TMPDIR/moved prefix/lib"
}

setup() {
    enter_scratch
    export LIBFITRACE=libfitrace.so
    PATH="$BATS_FILE_TMPDIR/moved prefix/bin:$PATH"
}

@test "it traces a program on each MPI, and each trace fits the schema" {
    need_python jsonschema
    while each_stack all ofi; do
        compile "$SOURCE/docs/examples/ring.c"
        run -0 traced -n 2 ./ring
        assert_equal "$output" "the token passed 2 ranks"
        check "$SOURCE/docs/examples/ring.c" "$STACK" <<'END'
for number in 0, 1:
    trace = rank(number)
    send = trace.call("MPI_Send")
    expect(send, {"rank": number, "at": line_of(sys.argv[1], "MPI_Send"),
                  "args": {"dest": 1 - number, "tag": 7}})
    if sys.argv[2].endswith("+ofi"):
        assert trace.inside(send).calls(like("fi_t(send|inject).*"))
validate(merged())
END
    done
}

is_listening() {
    [[ -n $(ss -Hltn "sport = $1") ]]
}

@test "it traces fi_pingpong, with no MPI at all" {
    need fi_pingpong ss
    need_python jsonschema
    local port
    port=$(free_port)
    export FITRACE_RUN=pingpong
    background preloaded fi_pingpong -p tcp -e msg -d lo -I 5 -S 64 -B "$port"
    eventually is_listening "$port"
    preloaded fi_pingpong -p tcp -e msg -d lo -I 5 -S 64 -P "$port" 127.0.0.1
    wait "$JOB"
    check <<'END'
traces = processes()
assert len(traces) == 2
for trace in traces:
    expect(trace.event("start"), {"rank": -1})
    assert len(trace.calls(like("fi_(send|inject)"), args={"len": 64}, ret=0)) == 5
    assert not trace.calls(like("MPI_.*"))
validate(merged())
END
}
