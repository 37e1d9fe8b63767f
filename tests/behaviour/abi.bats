#!/usr/bin/env bats
# Which library a process's MPI calls go to, and which backend serves it.
# shellcheck disable=SC2154

load ../helpers

ran_on_two_ranks() {
    assert_equal "$(sort <<<"$output")" $'rank 0\nrank 1'
}

was_traced_as() {
    refute_contains "$stderr" "[fitrace"
    check "$1" <<'END'
expect(rank(1).event("start"), {"mpi_abi": sys.argv[1]})
expect(rank(1).names(), ["MPI_Init", "MPI_Comm_rank", "MPI_Finalize"])
END
}

@test "a job under a layer that translates between ABIs runs untraced, after one line" {
    while each_stack openmpi mpich; do
        for imitated in LIKE_MPICH LIKE_NONE; do
            OUTPUT=liblayer.so compile translator.c -D_GNU_SOURCE "-D$imitated" \
                -shared -fPIC -Wl,--no-as-needed
            compile translator.c -DPROGRAM -L. -llayer
            LD_LIBRARY_PATH=. run -0 --separate-stderr traced -n 2 ./translator
            ran_on_two_ranks
            assert_equal "${#stderr_lines[@]}" 1
            assert_contains "$stderr" "liblayer.so may translate to the ABI of "
            if [[ $MPI == mpich ]]; then # the UCX beneath it is traced
                check <<<'assert all(name.startswith("ucp_") for name in merged().names())'
            else
                [[ ! -e fitrace.data ]]
            fi
        done
    done
}

@test "another library's symbols do not choose the backend" {
    while each_stack mpich abi impi; do
        OUTPUT=libcore.so compile_plain bystander.c -shared -fPIC
        compile ranks.c -Wl,--no-as-needed -L. -lcore
        LD_LIBRARY_PATH=.${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} \
            run -0 --separate-stderr traced -n 2 ./ranks
        ran_on_two_ranks
        was_traced_as "${MPI/impi/mpich}"
    done
}

@test "a tool that defines PMPI_Init is not taken for the MPI" {
    while each_stack openmpi mpich; do
        OUTPUT=tool.so compile_plain bystander.c -D_GNU_SOURCE -DTOOL -shared -fPIC
        compile ranks.c
        run -0 --separate-stderr untraced -n 2 env LD_PRELOAD="$LIBFITRACE:$PWD/tool.so" ./ranks
        ran_on_two_ranks
        was_traced_as "$MPI"
    done
}

@test "of two plug-ins with an MPI each, the one that calls gets its own" {
    compile_plain host.c -ldl
    for stack in openmpi mpich; do
        use_stack "$stack"
        OUTPUT=$stack.so compile ranks.c -shared -fPIC
    done
    run -0 --separate-stderr traced -n 2 ./host ./openmpi.so +./mpich.so
    ran_on_two_ranks
    was_traced_as mpich
}

@test "a library's weak MPI symbols are null without MPI, also in its constructor" {
    OUTPUT=libweak.so compile_plain weak.c -shared -fPIC
    compile_plain host.c -ldl
    run -0 preloaded ./host +./libweak.so
    assert_equal "$output" $'constructor 0\nlater 0'
    compile_plain host.c -ldl -Wl,--no-as-needed -L. -lweak
    LD_LIBRARY_PATH=. run -0 preloaded ./host +./libweak.so
    assert_equal "$output" $'constructor 0\nlater 0'
}
