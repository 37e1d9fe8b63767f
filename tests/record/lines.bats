#!/usr/bin/env bats
# A run keeps its source lines when the program is rebuilt or deleted.

load ../helpers

@test "a crash's frames and last calls outlast the binary" {
    use_stack openmpi
    compile ../crash/fail.c
    for yaml in on off; do
        cp -L fail doomed
        FITRACE_YAML=$yaml run ! traced -n 1 ./doomed segv
        rm doomed
        run -1 fitrace diagnose
        assert_contains "$output" "$(line_of ../crash/fail.c "inlined store")"
        check "$(line_of ../crash/fail.c MPI_Barrier)" <<'END'
expect(merged().event("crash")["backtrace"][0], {"function": "store", "file": like(".*fail.c")})
merged().call("MPI_Barrier", at=sys.argv[1])
END
    done

    # Lines that another process saved are never believed.
    cp fitrace.data/latest/rank-0.lines foreign
    cp -L fail doomed
    run ! traced -n 1 ./doomed segv
    rm doomed
    cp foreign fitrace.data/latest/rank-0.lines
    check <<<'expect(merged().event("crash")["backtrace"][0], {"file": None})'
}

@test "two files with one base name stay two sites" {
    use_stack openmpi
    for folder in io net; do
        mkdir "$folder"
        printf '#include <mpi.h>\nvoid %s(void) { MPI_Comm own; MPI_Comm_dup(MPI_COMM_SELF, &own); }\n' \
            "$folder" >"$folder/util.c"
        (cd "$folder" && "$MPICC" -g -c util.c)
    done
    "$MPICC" -g -o namesakes "$BATS_TEST_DIRNAME/namesakes.c" io/util.o net/util.o
    traced -n 1 ./namesakes io : -n 1 ./namesakes net : -n 1 ./namesakes io net
    check <<'END'
both = ["io/util.c:2", "net/util.c:2"]
assert [merged("--rank", number).call("MPI_Comm_dup")["at"] for number in "01"] == both
assert len({call["at"] for call in rank(2).calls("MPI_Comm_dup")}) == 2
sites = Trace(json.loads(fitrace("summary", "--format", "json"))["sites"])
assert sorted((site["at"], site["count"]) for site in sites.calls("MPI_Comm_dup")) == [(at, 2) for at in both]
leaks = sorted((one["sites"], one["ranks"]) for one in findings() if one["kind"] == "leak")
assert leaks == [(both[:1], [0, 2]), (both[1:], [1, 2])], leaks
merged("--rank", "0").call("MPI_Init", at=line_of("namesakes.c", "MPI_Init"))
END
}
