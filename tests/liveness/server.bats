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

@test "a job starts and ends while the file server answers for no name" {
    mkdir early late
    cp steps early
    cp steps late
    touch early/hold-names
    cd early
    LIMIT=60 background limited "${launch[@]}" -n 2 ./steps init relay 5 finalize >out 2>&1
    cd ../late
    LIMIT=60 run -0 limited "${launch[@]}" -n 1 ./steps query sh 'touch hold-names' init finalize
    assert_contains "$output" "has not answered for 10 s"
    wait "$JOB"
    assert_equal "$(grep -c 'has not answered for 10 s' ../early/out)" 2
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

@test "a busy rank of a large job takes its share of the job's flushes" {
    local steps=() start=$SECONDS
    for _ in {1..30}; do
        steps+=(query sh 'sleep 0.1')
    done
    limited "${on_node[@]}" PMI_SIZE=10000 ./steps "${steps[@]}"
    # The journal and the YAML every 20 s, and the journal at the end.
    (($(flushes) <= 3 + (SECONDS - start) / 10)) || fail "$(flushes) flushes"
    check <<<'assert rank(0).counts()["MPI_Initialized"] == 30'
}

@test "the threads that copy and flush do not keep a process alive" {
    compile_plain ../record/last_thread.c -lfabric
    run -0 limited "${on_node[@]}" ./last_thread
    assert_equal "$output" ok
    assert_equal "$(local_journals)" 0
    check <<<'expect(processes()[0][-1], {"event": "end", "exit_status": 0})'
}
