# shellcheck shell=bash
# A small file system that lasts as long as a test.

setup() {
    enter_scratch
    use_stack mpich
    compile flood.c
    # shellcheck disable=SC2034 # the tests use it
    page_kib=$(($(getconf PAGESIZE) / 1024))
}

# small_disk FOLDER SIZE [TYPE]: mounts it in a namespace, which "${inside[@]}" COMMAND enters.
small_disk() {
    unshare --map-root-user --mount true || skip "this user cannot make a mount namespace"
    disk=$1
    mkdir -p "$disk"
    # shellcheck disable=SC2016 # the inner shell expands these
    LIMIT=600 background limited unshare --map-root-user --mount sh -ec '
        mount -t "$3" -o "size=$2" none "$1"
        echo $$ >holder
        exec sleep 600' sh "$disk" "$2" "${3:-tmpfs}"
    eventually test -s holder
    inside=(nsenter --target "$(<holder)" --user --mount --preserve-credentials --wd)
}

# start_inside COMMAND...: runs it traced, in the background, with its output in the file "out".
start_inside() {
    background limited "${inside[@]}" env LD_PRELOAD="$LIBFITRACE" "$@" >out 2>&1
}

# finish_job: the job must end well.
finish_job() {
    touch go
    wait "$JOB" || fail "the job ended with $?" "$(<out)"
    assert_equal "$(grep -v '^\[fitrace rank [0-9]*\] ' out)" ok
}

# copy_run: brings the traces from the small disk to where the harness looks for them.
copy_run() {
    "${inside[@]}" cp -a "$disk/runs" fitrace.data
}

used_kib() {
    "${inside[@]}" df --output=used -k "$disk" | tail -n 1
}

uses_at_most_kib() {
    (($(used_kib) <= $1)) || fail "$(used_kib) KiB are in use, not at most $1"
}

# write_kib KIB: as another program would.
write_kib() {
    "${inside[@]}" dd if=/dev/zero of="$disk/results" bs=1K count="$1" status=none
}
