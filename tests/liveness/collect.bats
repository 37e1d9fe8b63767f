#!/usr/bin/env bats
# A node-local journal stays only while the run's folder lacks something.
# shellcheck disable=SC2154 # common.bash sets on_node and launch

load ../helpers
load common

@test "an exit, a crash, an abort and a signal leave nothing on the node" {
    local ending kind
    for ending in 'exit 3:early-exit' 'raise 11:crash' abort:abort 'raise 15:killed'; do
        kind=${ending#*:}
        # shellcheck disable=SC2086 # a step and its operand
        run limited "${launch[@]}" -n 1 ./steps init barrier ${ending%:*}
        assert_equal "$kind: $(local_journals)" "$kind: 0"
        [[ $kind != crash ]] || assert_contains "$output" "$(line_of ../cluster/steps.c 'raise(atoi')"
        check "$kind" <<<'rank(0).call("MPI_Barrier"); expect(findings()[0], {"kind": sys.argv[1]})'
    done
}

@test "a later job completes the copy of a killed rank's journal, and removes the original" {
    run ! limited "${launch[@]}" -n 1 ./steps init touch hold-write barrier barrier raise 9
    rm hold-write
    assert_equal "$(local_journals)" 1
    FITRACE_DIR=later lone query
    assert_equal "$(local_journals)" 0
    check <<<'assert len(merged().calls("MPI_Barrier")) == 2'
    need_namespaces
    check_on_login_host <<<'expect(findings()[0], {"kind": "killed", "ranks": [0]})'
}

@test "the journal of a deleted run is removed, and a later run of that name is left alone" {
    FITRACE_RUN=same run ! lone query raise 9
    mv local/*.journal .
    rm -r fitrace.data
    FITRACE_RUN=same lone query query
    cp fitrace.data/same/rank-0.journal before
    FITRACE_DIR=deleted run ! lone query raise 9
    rm -r deleted
    mv fitrace-*.journal local
    assert_equal "$(local_journals)" 2
    FITRACE_DIR=later lone query
    assert_equal "$(local_journals)" 0
    cmp before fitrace.data/same/rank-0.journal
}

@test "a running job's journal, a link and a file that is no journal are not collected" {
    background lone query touch ready await go query
    eventually test -e ready
    echo precious >kept
    cp kept local/fitrace-plain1.journal
    ln -s ../kept local/fitrace-linked.journal
    FITRACE_DIR=later lone query
    assert_equal "$(local_journals)" 3
    touch go
    wait "$JOB"
    assert_equal "$(cat local/*.journal | xargs)" "precious precious"
    check <<<'assert rank(0).counts()["MPI_Initialized"] == 2'
}

@test "fitrace run collects the journals of killed ranks, even from a TMPDIR of their own" {
    run ! limited fitrace run "${launch[@]}" -n 2 ./steps init relay 5 barrier on 1 raise 9 deadlock
    assert_contains "$output" "rank 1 was killed without warning"
    assert_equal "$(local_journals)" 0
    check <<<'assert [len(rank(number).calls("MPI_Send")) for number in (0, 1)] == [5, 5]'
}

# Sets `remote` to a command whose process and node-local journal are out of sight.
prepare_remote() {
    need_namespaces
    remote=(unshare --map-root-user --mount --pid --fork --mount-proc --kill-child
        sh -c 'mount -t tmpfs none local; "$@"; exit' sh "${on_node[@]}" ./steps query)
}

@test "fitrace run knows that a rank on another host is gone once its command has failed" {
    prepare_remote
    run ! limited fitrace run "${remote[@]}" sh 'sleep 1' raise 9
    assert_contains "$output" "killed without warning"
}

@test "fitrace run does not call an idle rank killed that its command left in the background" {
    full_only "watches an idle rank"
    prepare_remote
    # shellcheck disable=SC2016 # the inner shell expands these
    run -0 limited fitrace run sh -c 'timeout 100 "$@" >/dev/null 2>&1 & sleep 8' sh "${remote[@]}" await go
    touch go
    refute_contains "$output" killed
    eventually grep -q 'event: end' fitrace.data/latest/rank-0.yaml
}
