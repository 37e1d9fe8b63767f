# shellcheck shell=bash
# Shared by the tests of failures. `run` sets status and output.
# shellcheck disable=SC2154

ulimit -S -c 0
# Open MPI would wait two seconds after each failure, even with no rank left.
export OMPI_MCA_odls_base_sigkill_timeout=0

# for_its_status COMMAND...: the command runs a job, and sets $status and $output. When MPICH 4.0's
# launcher reaps a rank before it sees its socket close, it overwrites the rank's status with 1,
# which reads as SIGHUP. That befalls about one job in a hundred, traced or not, so it runs again.
for_its_status() {
    local attempt
    for attempt in 1 2 3 4 5; do
        rm -rf fitrace.data
        "$@"
        [[ $MPI_FAMILY == mpich && $status == 1 && $output == *"(signal 1)"* ]] || return 0
        echo "the launcher lost the status of attempt $attempt"
    done
}

# same_end ARG...: runs the job untraced and traced, and compares the exit statuses.
same_end() {
    for_its_status run untraced "$@"
    local wanted=$status
    for_its_status run traced "$@"
    assert_equal "status $status" "status $wanted"
}

# same_alone COMMAND...: the same with no launcher. Standard output must also be the same, and
# standard error is left in $stderr.
same_alone() {
    run --separate-stderr limited "$@"
    local wanted="status $status: $output"
    rm -rf fitrace.data
    run --separate-stderr preloaded "$@"
    assert_equal "status $status: $output" "$wanted"
}

# assert_line TEXT PATTERN: one of fitrace's lines matches the extended regular expression.
assert_line() {
    grep -Eq "^\[fitrace rank -?[0-9]+\] +$2" <<<"$1" || fail "no line like: $2" "in: $1"
}

has_event() {
    fitrace yaml --rank "$1" | grep -q "^- event: $2"
}
