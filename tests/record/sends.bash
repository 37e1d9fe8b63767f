# shellcheck shell=bash
# Helpers for the tests that run sends.c.

setup() {
    enter_scratch
    use_stack mpich
    compile sends.c -pthread
}

# tags [FILE]: the tags of the sends in a YAML file, or else in the journal.
tags() {
    if (($#)); then cat "$1"; else fitrace yaml; fi |
        LC_ALL=C grep -o 'dest: MPI_PROC_NULL, tag: [0-9]*' | cut -d' ' -f4
}

# has_all_sends COUNT [FILE]
has_all_sends() {
    cmp <(tags "${@:2}") <(seq 0 $(($1 - 1)))
}

# said COUNT TEXT: the job printed "ok", and fitrace that many lines, which hold the text.
# shellcheck disable=SC2154 # bats sets $output
said() {
    assert_equal "$(grep -v '^\[fitrace rank 0\] ' <<<"$output")" ok
    assert_equal "$(grep -c '^\[fitrace rank 0\] ' <<<"$output")" "$1"
    assert_contains "$output" "${2:-}"
}

# on_file_system TYPE OPTIONS COMMAND...: runs it traced, with fitrace.data on a file system of its
# own, and copies that folder's contents back.
on_file_system() {
    mkdir mounted
    # shellcheck disable=SC2016 # the inner shell expands these
    limited unshare --map-root-user --mount sh -ec '
        mount -t "$1" -o "$2" none mounted
        shift 2
        FITRACE_DIR=mounted/runs LD_PRELOAD=$LIBFITRACE "$@" || status=$?
        [ ! -d mounted/runs ] || cp -a mounted/runs fitrace.data
        exit "${status:-0}"' sh "$@"
}

need_mounts() {
    unshare --map-root-user --mount true || skip "this user cannot make a mount namespace"
}
