#!/usr/bin/env bats
# What an administrator does: build a release or a clone, install it, and hand it to users.

load ../helpers
load trees

setup() {
    full_only "builds the whole tree"
    enter_scratch
}

teardown() {
    [[ -z ${public:-} ]] || rm -rf "$public"
}

make_public_folder() {
    ((EUID == 0)) || skip "needs root, to become another user"
    need lmp setpriv
    public=$(mktemp -d)
    chmod 755 "$public"
    install -d -o nobody "$public/home"
}

# lammps_is_traced_for_a_user WRAPPER...: the wrapper must put the library on the loader's path.
lammps_is_traced_for_a_user() {
    rm -rf fitrace
    use_stack openmpi+ofi
    cd "$public/home" || return
    # shellcheck disable=SC2016
    run -0 limited "$@" setpriv --reuid nobody --regid nogroup --clear-groups \
        env HOME="$PWD" PATH="$public/prefix/bin:/usr/bin:/bin" bash -c '
            LD_PRELOAD=libfitrace.so "$0" -n 2 lmp -in /usr/share/lammps/examples/melt/in.melt &&
            fitrace summary' "$MPIRUN"
    assert_contains "$output" "Total wall time"
    assert_contains "$output" MPI_Send
    assert_equal "$(stat -c %U fitrace.data/latest/rank-1.yaml)" nobody
    grep -q 'call: fi_t' fitrace.data/latest/rank-1.yaml
}

@test "the tarball builds with no Python or autotools, and its module serves a user" {
    [[ -e /usr/share/modules/init/bash ]] || missing environment-modules
    make_public_folder
    tar -xf "$(tarball)"
    mkdir tools
    find /usr/bin/ -mindepth 1 -maxdepth 1 -regextype egrep \
        ! -regex '.*/(python|auto(conf|make|reconf|header|m4te)|aclocal|m4).*' -exec ln -st tools {} +
    PATH=$PWD/tools build_tree gcc -O0 --prefix="$public/prefix"
    grep -q '^PYTHON = :$' "$BUILD/Makefile"
    PATH=$PWD/tools make_in "$BUILD" install
    # shellcheck disable=SC2016
    lammps_is_traced_for_a_user bash -c 'source /usr/share/modules/init/bash &&
        module use "$0" && module load fitrace && exec "$@"' "$public/prefix/share/modulefiles"
}

@test "a git clone builds for Open MPI alone, and serves a user after ldconfig" {
    [[ -e $SOURCE/.git ]] || skip "this is not a checkout"
    unshare --mount true || skip "needs a mount namespace"
    make_public_folder
    git clone -q "file://$SOURCE" fitrace
    limited autoreconf -i fitrace
    build_tree gcc -O0 --prefix="$public/prefix" --without-mpich
    assert_equal "$(git -C fitrace status --porcelain)" ""
    assert_equal "$(cd "$BUILD/lib/fitrace" && echo mpi-*.so)" mpi-openmpi.so
    make_in "$BUILD" install
    # The machine's own cache stays as it is: ours covers it in a private mount namespace.
    # shellcheck disable=SC2016
    lammps_is_traced_for_a_user unshare --mount bash -c 'mount -t tmpfs none /var/cache/ldconfig &&
        /sbin/ldconfig -X -C "$0/cache" "$0/prefix/lib" &&
        mount --bind "$0/cache" /etc/ld.so.cache && exec "$@"' "$public"
}

@test "with no MPI it builds, says so, and leaves an MPI job unharmed" {
    build_tree gcc -O0 --without-openmpi --without-mpich
    grep -E '^ +Open MPI +no' configure.out
    grep -E '^ +MPICH.* +no' configure.out
    use_stack openmpi+ofi
    compile "$SOURCE/docs/examples/ring.c"
    run -0 traced -n 2 ./ring
    assert_contains "$output" "the token passed 2 ranks"
    assert_contains "$output" "[fitrace rank"
    check <<<'assert rank(0).calls("fi_trecv") and not rank(0).calls("MPI_Send")'
}

@test "make distcheck passes" {
    need ccache
    tar -xf "$(tarball)"
    export CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
    limited env -C fitrace ./configure >/dev/null
    # The whole suite is running already, so the inner make check runs a sample of it.
    TEST_STRICT='' TEST_FULL='' run -0 make_in fitrace -j "$(nproc)" distcheck TESTS=tests/applications/one_library.bats \
        DISTCHECK_CONFIGURE_FLAGS="CC='ccache gcc' CFLAGS=-O0"
    assert_contains "$output" "ready for distribution"
}
