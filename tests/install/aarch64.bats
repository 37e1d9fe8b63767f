#!/usr/bin/env bats
# A cross build, run under qemu-user with the distribution's arm64 MPICH and libfabric. Its journals
# are read by this machine's own fitrace.

load ../helpers
load trees

SYSROOT=$STACK_CACHE/arm64
CROSS_CC=aarch64-linux-gnu-gcc
MPICH_HEADERS=$SYSROOT/usr/include/aarch64-linux-gnu/mpich
CROSS_INCLUDES=(-idirafter "$SYSROOT/usr/include" -idirafter "$SYSROOT/usr/include/aarch64-linux-gnu")
LIBRARIES=$SYSROOT/usr/lib/aarch64-linux-gnu
CROSS_LINK=("--sysroot=$SYSROOT" "-L$LIBRARIES" "-Wl,-rpath-link,$LIBRARIES:$SYSROOT/lib/aarch64-linux-gnu")

setup_file() {
    if ! is_full_suite || [[ $HOSTTYPE != x86_64 ]] || ! command -v $CROSS_CC qemu-aarch64; then
        return
    fi
    limited "$BATS_TEST_DIRNAME/sysroot.sh" "$SYSROOT"
    cd "$BATS_FILE_TMPDIR" || return
    mkdir mpich
    ln -s "$MPICH_HEADERS" mpich/include
    (
        export PKG_CONFIG_LIBDIR=$LIBRARIES/pkgconfig PKG_CONFIG_SYSROOT_DIR=$SYSROOT
        export PKG_CONFIG_SYSTEM_INCLUDE_PATH=$SYSROOT/usr/include
        build_tree $CROSS_CC -O0 --host=aarch64-linux-gnu --build=x86_64-linux-gnu \
            --with-mpich="$PWD/mpich" --without-openmpi --without-mpi-abi --without-otf2 \
            CPPFLAGS="${CROSS_INCLUDES[*]}" LDFLAGS="${CROSS_LINK[*]}"
    )
}

setup() {
    full_only "builds the whole tree"
    [[ $HOSTTYPE == x86_64 ]] || skip "the cross build is made on x86-64"
    need $CROSS_CC qemu-aarch64
    enter_scratch
    export QEMU_LD_PREFIX=$SYSROOT
    cross_build=$BATS_FILE_TMPDIR/fitrace/build
    emulated=(qemu-aarch64 -E "LD_PRELOAD=$cross_build/lib/libfitrace.so")
}

cross_compile() {
    compile_with $CROSS_CC "$@" "-I$MPICH_HEADERS" "${CROSS_INCLUDES[@]}" "${CROSS_LINK[@]}"
}

@test "the unit tests pass" {
    BUILD=$cross_build unit_tests_pass LOG_COMPILER=qemu-aarch64
}

@test "MPI calls are traced with their lines, and both processors read the journals alike" {
    use_stack mpich
    cross_compile "$SOURCE/docs/examples/ring.c" -lmpich
    run -0 untraced -n 2 "${emulated[@]}" ./ring
    assert_contains "$output" "the token passed 2 ranks"
    check "$SOURCE/docs/examples/ring.c" <<'END'
for trace in rank(1), merged("--rank", "1"):
    expect(trace.call("MPI_Send"), {"at": line_of(sys.argv[1], "MPI_Send"), "args": {"tag": 7}})
    expect(trace.call("MPI_Wait"), {"completes": [trace.call("MPI_Irecv")["id"]]})
    expect(trace[-1], {"event": "end", "exit_status": 0})
END
    assert_same_output "$(limited qemu-aarch64 "$cross_build/bin/fitrace" yaml)" \
        "$(fitrace yaml)"
}

@test "libfabric's entry points and ops tables are traced" {
    cross_compile "$SOURCE/tests/bench/transfers.c" -lfabric
    run -0 limited "${emulated[@]}" ./transfers send 3
    check "$SOURCE/tests/bench/transfers.c" <<'END'
trace, = processes()
trace.call("fi_getinfo", ret=0)
assert len(trace.calls("fi_tsend", ret=0, at=line_of(sys.argv[1], "fi_tsend"))) == 4
END
}

@test "a crash keeps its signal and gets a backtrace" {
    use_stack mpich
    cross_compile crashes.c -lmpich
    ulimit -c 0
    run -139 limited "${emulated[@]}" ./crashes
    check <<'END'
crash = merged().event("crash", signal="SIGSEGV")
assert [frame["function"] for frame in crash["backtrace"][:2]] == ["store", "main"], crash
END
}
