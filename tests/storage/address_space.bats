load ../helpers

# stays_small KIB: under that limit, tracing adds less than 32 MB of address space.
stays_small() {
    local plain with_trace
    plain=$(ulimit -v "$1" && untraced -n 1 ./address_space)
    with_trace=$(ulimit -v "$1" && FITRACE_RUN=own traced -n 1 ./address_space fitrace.data/own/rank-0.yaml)
    echo "untraced: $plain KiB, traced: $with_trace KiB"
    ((plain > 0 && with_trace - plain < 32000000 / 1024))
}

@test "under ulimit -v, tracing adds less than 32 MB, and the YAML has its lines" {
    while each_stack; do
        compile address_space.c
        for journal in auto local; do
            rm -rf fitrace.data
            FITRACE_JOURNAL=$journal stays_small 4000000
            check <<<'assert rank(0).call("MPI_Barrier")["at"] == line_of("address_space.c", "/* the last call")'
        done
    done
}

@test "under ulimit -v, a large binary gets its lines when the run is read" {
    use_stack mpich
    compile address_space.c '-DBALLAST="40000000"'
    stays_small 1000000
    check <<<'assert merged().call("MPI_Barrier")["at"] == line_of("address_space.c", "/* the last call")'
}

@test "thread-local data of any size leaves fitrace's threads their stacks" {
    use_stack mpich
    for kib in 240 244 248 2000 2036 9000; do
        compile thread_local.c "-DSIZE=$((kib << 10))"
        FITRACE_JOURNAL=local TMPDIR=$PWD traced -n 1 ./thread_local
        check <<<'assert rank(0).call("MPI_Initialized")["at"] == line_of("thread_local.c", "MPI_Initialized")'
    done
}
