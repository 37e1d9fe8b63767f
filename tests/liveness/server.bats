#!/usr/bin/env bats
# What a job asks of the file server, and that it never depends on an answer.
# shellcheck disable=SC2154 # common.bash sets on_node and launch

load ../helpers
load common

flushes() {
    wc -l <flushes
}

@test "a job starts and ends while the file server answers no flush, or no write" {
    local held
    for held in flush write; do
        rm -rf fitrace.data hold-*
        touch "hold-$held"
        LIMIT=60 run -0 limited "${launch[@]}" -n 2 ./steps init relay 5 finalize
        assert_equal "$(local_journals)" 2
        rm hold-*
        FITRACE_DIR=later lone query
        assert_equal "$(local_journals)" 0
        check <<<'assert len(merged().calls("MPI_Send")) == 10 and len(merged().events("end")) == 2'
    done
}

@test "an idle rank flushes ever more rarely" {
    background lone query await go
    eventually test -s flushes
    eventually grep -q MPI_Initialized fitrace.data/latest/rank-0.yaml
    sleep 2
    local before
    before=$(flushes)
    sleep 4
    (($(flushes) - before <= 3)) || fail "$(($(flushes) - before)) flushes"
}
