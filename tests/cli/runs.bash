# shellcheck shell=bash
# Runs that several tests read. Each is made once for a file, and linked as ./NAME.

# shared_run NAME STACK SOURCE RANKS [ARG...]
shared_run() {
    local name=$1 source=$3 ranks=$4
    use_stack "$2"
    shift 4
    if [[ ! -d $BATS_FILE_TMPDIR/$name ]]; then
        compile "$source"
        FITRACE_DIR=$BATS_FILE_TMPDIR FITRACE_RUN=$name traced -n "$ranks" "./${source%.c}" "$@"
    fi
    ln -s "$BATS_FILE_TMPDIR/$name" "$name"
}

# A stand-in for a run with a third layer, as ./layered: libfabric's functions get the role "gasnet".
layered_run() {
    shared_run fabric openmpi+ofi traffic.c 3 '"<\x>'
    cp -rL fabric layered
    check <<'END'
import glob, struct
for path in glob.glob("layered/*.journal"):
    journal = bytearray(re.sub(rb"(?s)(fi_\w+.)fabric", rb"\1gasnet", open(path, "rb").read()))
    header_size, chunk_size = struct.unpack_from("<II", journal, 12)
    for chunk in range(header_size, len(journal), chunk_size):
        struct.pack_into("<Q", journal, chunk + 24, 0)  # no checksum
    open(path, "wb").write(journal)
END
}

both_ranks_are_blocked() {
    [[ $(fitrace yaml --errors --calls MPI_Recv | grep -c 'tag: 7.*unfinished') == 2 ]]
}

# Leaves a deadlocked job running as the latest run.
start_deadlock() {
    compile exchange.c
    ROUNDS=3 ENDING=deadlock background traced -n 2 ./exchange
    eventually both_ranks_are_blocked
}
