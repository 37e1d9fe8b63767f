#!/usr/bin/env bats
# Calls that are made while another thread holds the loader's lock.
# shellcheck disable=SC2154

load ../helpers

# build COMPILE FLAG...
build() {
    OUTPUT=plugin.so "$1" loading.c -DPLUGIN -shared -fPIC "${@:2}"
    OUTPUT=libcalls.so "$1" loading.c -DLIBRARY -shared -fPIC "${@:2}"
    "$1" loading.c -rdynamic -pthread -L. -lcalls -ldl "${@:2}"
}

# calls_while_loading WHEN CALL...: the program ends, and has these calls.
calls_while_loading() {
    rm -rf fitrace.data
    LIMIT=40 LD_LIBRARY_PATH=. run -0 --separate-stderr preloaded ./loading "$1"
    assert_equal "$output" loaded
    check "${@:2}" <<<'expect(sorted(merged().names()), sorted(sys.argv[1:]))'
}

@test "the first MPI call and another thread's constructor do not wait for each other" {
    while each_stack openmpi mpich; do
        build compile
        calls_while_loading first MPI_Initialized MPI_Initialized
    done
}

@test "no later MPI call waits for another thread's constructor" {
    while each_stack openmpi mpich; do
        build compile
        calls_while_loading later MPI_Init MPI_Type_size MPI_Barrier MPI_Initialized MPI_Finalize
    done
}

@test "the first libfabric call and another thread's constructor do not wait for each other" {
    build compile_plain -DFABRIC -lfabric
    calls_while_loading first fi_version fi_version
    calls_while_loading start fi_version fi_version
}
