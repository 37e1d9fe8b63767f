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

both_ranks_are_blocked() {
    [[ $(fitrace yaml --errors --calls MPI_Recv | grep -c 'tag: 7.*unfinished') == 2 ]]
}

# Leaves a deadlocked job running as the latest run.
start_deadlock() {
    compile exchange.c
    ROUNDS=3 ENDING=deadlock background traced -n 2 ./exchange
    eventually both_ranks_are_blocked
}
