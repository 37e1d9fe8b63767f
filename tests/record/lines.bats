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
