#!/usr/bin/env bats
# Hosts' clocks are aligned when a run is read. Here the journals of one real run are given other
# hosts and clocks; hosts.bats has real ones.

load ../helpers
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    stack_installed openmpi || return 0
    use_steps openmpi
    traced -n 3 ./steps init relay 40 finalize
}

setup() {
    use_stack openmpi
    enter_scratch
    cp -r "$BATS_FILE_TMPDIR/fitrace.data" .
}

# move RANK HOST SECONDS [RATE]: as if it had run on that host, with a clock so far ahead and so fast.
move() {
    "$PYTHON" "$BATS_TEST_DIRNAME/rehost.py" "fitrace.data/latest/rank-$1.journal" "${@:2}"
}

@test "clocks that are off by milliseconds or by days give a causal order and the same summary" {
    fitrace summary --format json >true.json
    for seconds in 0.004 200000; do
        move 1 b "$seconds"
        move 2 c "-$seconds"
        assert_causal
        check <<'END'
true, now = json.load(open("true.json")), json.loads(fitrace("summary", "--format", "json"))
assert now["traffic"] == true["traffic"]
for name, value in true["efficiency"].items():
    assert abs(now["efficiency"][name] - value) < 0.05, (name, now["efficiency"], value)
assert not findings()
END
    done
}

@test "without alignment that order would be wrong" {
    move 1 "$HOSTNAME" 3
    run -1 assert_causal
    assert_contains "$output" AssertionError
}

@test "clocks that run at different rates are aligned too" {
    move 1 b 1 1.0009
    move 2 c -1 0.9991
    run -0 --separate-stderr fitrace yaml
    assert_equal "$stderr" ""
    assert_causal
}

@test "clocks that agree are left alone" {
    fitrace yaml --calls 'MPI_*' >one-host
    move 1 b 0
    move 2 c 0
    fitrace yaml --calls 'MPI_*' | cmp - one-host
}

@test "a clock that cannot be mended is reported" {
    move 1 b 0 1.5
    run -0 --separate-stderr fitrace summary
    assert_contains "$stderr" "a message may seem to arrive up to"
}
