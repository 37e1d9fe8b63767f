load ../helpers

@test "MPI's calls to itself are hidden, and those of the program's callbacks are shown" {
    while each_stack all; do
        compile nested.c -O2
        # Open MPI 4 has two I/O layers, and ROMIO is the one that calls MPI.
        [[ $STACK != openmpi ]] || stack_export OMPI_MCA_io=^ompio
        run -0 --separate-stderr traced -n 2 ./nested
        assert_equal "$output" $'3\n3'
        check <<'END'
trace = rank(0)
names = {call["id"]: call["call"] for call in trace.calls()}
calls = trace.calls(like("MPI_.*"))
expect([(names[call["in"]], call["call"]) for call in calls if "in" in call], [
    ("MPI_Reduce_local", "MPI_Type_size"),
    ("MPI_File_read_at", "MPI_Error_class"),
    ("MPI_Comm_dup", "MPI_Comm_size"),
    ("MPI_Wait", "MPI_Status_set_elements"),
    ("MPI_Wait", "MPI_Status_set_cancelled"),
    ("MPI_Finalize", "MPI_Comm_free")])
assert len(calls.where(in_=None, at=like(r"nested\.c:\d+"))) == len(calls) - 6 == 24, calls.names()
expect(trace.call("MPI_Type_size"), {"at": line_of("nested.c", "MPI_Type_size")})
assert not trace.events("leak") + trace.events("handle", unknown=True)
END
    done
}

# Both tools saw each call once. The other tool's own work may show, but not as the program's.
check_both_tools() {
    run -0 --separate-stderr limited "$MPIRUN" -n 2 env LD_PRELOAD="$1" ./pair
    assert_equal "$output" "the tool counted 208"
    check <<'END'
calls = [(call["call"], call["at"]) for call in rank(0).calls(like("MPI_.*"))
         if (call["call"], call["at"]) != ("MPI_Reduce", line_of("tool.c", "PMPI_Reduce"))]
expect([name for name, _ in calls],
       ["MPI_Init", "MPI_Comm_rank", "MPI_Send", "MPI_Barrier", "MPI_Finalize"])
expect(calls, [(name, line_of("pair.c", name + "(")) for name, _ in calls])
END
}

@test "a second PMPI tool works in either preload order" {
    while each_stack; do
        OUTPUT=tool.so compile tool.c -O2 -shared -fPIC
        compile pair.c
        check_both_tools "$LIBFITRACE:$PWD/tool.so"
        check_both_tools "$PWD/tool.so:$LIBFITRACE"
    done
}

@test "a second PMPI tool works when it is linked into the program" {
    while each_stack; do
        compile pair.c "$BATS_TEST_DIRNAME/tool.c"
        check_both_tools "$LIBFITRACE"
    done
}
