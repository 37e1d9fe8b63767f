# shellcheck shell=bash
# Jobs whose journals lie in ./local, as if the run's folder were on a network file system.

setup() {
    enter_scratch
    use_stack mpich
    compile ../cluster/steps.c
    OUTPUT=file_server.so compile_plain file_server.c -shared -fPIC
    mkdir local
    on_node=(env TMPDIR="$PWD/local" FITRACE_JOURNAL=local PMI_RANK=0 PMI_SIZE=1
        LD_PRELOAD="$LIBFITRACE $PWD/file_server.so")
    # shellcheck disable=SC2034 # the tests use it
    launch=("$MPIRUN" -genv TMPDIR "$PWD/local" -genv FITRACE_JOURNAL local
        -genv LD_PRELOAD "$LIBFITRACE $PWD/file_server.so")
}

teardown() {
    rm -f "$BATS_TEST_TMPDIR"/hold-*
    stop_background_jobs
}

# lone STEP...: one process of `steps` that does not start MPI.
lone() {
    limited "${on_node[@]}" ./steps "$@"
}

local_journals() {
    find local -name '*.journal' | wc -l
}

# pid_of RANK
pid_of() {
    fitrace yaml --rank "$1" | sed -n 's/^  pid: //p'
}

is_gone() {
    [[ ! -e /proc/$1/exe ]]
}

need_namespaces() {
    unshare --map-root-user --mount --uts --pid --fork --mount-proc true ||
        skip "this user cannot make namespaces"
}

# Like `check`, on a host that sees the run's folder and neither the job's processes nor ./local.
check_on_login_host() {
    unshare --map-root-user --mount --uts --pid --fork --mount-proc sh -ec '
        hostname login
        mount -t tmpfs none local
        exec "$@"' sh "$PYTHON" "$SOURCE/tests/harness/traces.py" "$@"
}
