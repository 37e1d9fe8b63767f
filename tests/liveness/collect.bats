#!/usr/bin/env bats
# A node-local journal stays only while the run's folder lacks something.
# shellcheck disable=SC2154 # common.bash sets on_node and launch

load ../helpers
load common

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
