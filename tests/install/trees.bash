# shellcheck shell=bash
# Builds whole trees in other ways than the one under test.

# Prints the path of a release tarball of this tree, made once for each bats file.
tarball() {
    local path=$BATS_FILE_TMPDIR/fitrace.tar
    if [[ ! -e $path ]]; then
        make_in "$BUILD" distdir distdir="$BATS_FILE_TMPDIR/fitrace" >&2 || return
        tar -C "$BATS_FILE_TMPDIR" -cf "$path" fitrace
    fi
    echo "$path"
}

# build_tree COMPILER FLAGS [CONFIGURE_ARG...]: builds ./fitrace in ./fitrace/build, and points the
# other helpers there. Warnings are errors.
build_tree() {
    need ccache "$1"
    [[ -d fitrace ]] || tar -xf "$(tarball)"
    BUILD=$PWD/fitrace/build
    # shellcheck disable=SC2034
    LIBFITRACE=$BUILD/lib/libfitrace.so
    PATH=$BUILD/bin:$PATH
    export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
    mkdir "$BUILD"
    limited env -C "$BUILD" ../configure CC="ccache $1" CFLAGS="$2" "${@:3}" >configure.out
    # shellcheck disable=SC2086
    make_in "$BUILD" -k -j "$(nproc)" CFLAGS="$2 -Werror" ${TARGETS:-all} >make.out
}

# shellcheck disable=SC2154
unit_tests_pass() {
    run -0 make_in "$BUILD" -j "$(nproc)" check-unit VERBOSE=1 "$@"
    [[ $output =~ PASS:\ +[1-9] ]] || fail "no unit test ran"
}

ring_is_traced() {
    compile "$SOURCE/docs/examples/ring.c"
    run -0 traced -n 2 ./ring
    check <<<'expect(rank(1).call("MPI_Send"), {"at": like(r"ring.c:\d+"), "ret": "MPI_SUCCESS"})'
}
