load ../helpers
load languages

@test "an unknown MPI, or serial stubs, are passed through with one line" {
    for kind in -DUNKNOWN -DSERIAL; do
        OUTPUT=libother.so compile_plain other_mpi.c "$kind" -shared -fPIC
        compile_plain other_mpi.c -DPROGRAM -L. -lother
        LD_LIBRARY_PATH=. run -0 --separate-stderr preloaded ./other_mpi
        assert_equal "$output" "5 78 2.5"
        assert_equal "${#stderr_lines[@]}" 1
        assert_contains "$stderr" "libother.so is not Open MPI, MPICH or the standard ABI"
        [[ ! -e fitrace.data ]]
    done
}

@test "a serial program that looks for MPI finds none, and leaves no trace" {
    compile_plain probe.c -D_GNU_SOURCE
    OUTPUT=plugin.so compile_plain plugin.c -shared -fPIC
    run -0 preloaded ./probe ./plugin.so
    assert_equal "$output" $'weak 0, dlsym 0\nrunning 0'
    [[ ! -e fitrace.data ]]
}

@test "dlsym finds the functions of an MPI that dlmopen loaded" {
    OUTPUT=libother.so compile_plain other_mpi.c -DSERIAL -shared -fPIC
    compile_plain namespace.c -D_GNU_SOURCE
    run -0 preloaded ./namespace ./libother.so
    assert_equal "$output" ./libother.so
}

@test "a plug-in's own MPI is found, and its weak symbols say what that MPI has" {
    while each_stack all; do
        compile_plain probe.c -D_GNU_SOURCE
        OUTPUT=plugin.so compile plugin.c -DWITH_MPI -shared -fPIC -Wl,--no-as-needed
        behaves_as_untraced -n 1 ./probe ./plugin.so
        check <<'END'
expect(rank(0).names(), ["MPI_Initialized", "MPI_Init", "MPI_Finalize"])
expect(rank(0).call("MPI_Init"), {"at": line_of("plugin.c", "MPI_Init(")})
END
    done
}

@test "calls outside MPI's life are the rank's, and children and shells leave its trace alone" {
    while each_stack; do
        compile around.c -w
        run -0 --separate-stderr traced -n 2 sh -c './around; exit'
        assert_equal "$output" $'0 1 10 shell\n0 1 10 shell'
        refute_contains "$stderr" "[fitrace"
        check <<'END'
assert len(processes()) == 2
for number in 0, 1:
    expect(rank(number).calls(like("MPI_.*"), rank=number).names(), [
        "MPI_Initialized", "MPI_Get_library_version", "MPI_Init", "MPI_Barrier", "MPI_Barrier",
        "MPI_Finalize", "MPI_Get_version", "MPI_Finalized"])
    rank(number).event("end")
END
    done
}
