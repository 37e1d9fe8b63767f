#!/usr/bin/env bats
# When this file fails, the machine or the harness is at fault, not fitrace.

load ../helpers

@test "each stack runs an untraced job on the MPI that it names" {
    while each_stack all ofi; do
        compile hello.c
        run -0 untraced -n 2 ./hello
        assert_contains "$output" "sum 1"
        case $MPI in
        openmpi*) assert_contains "$output" "Open MPI" ;;
        impi) assert_contains "$output" "Intel" ;;
        *) assert_contains "$output" "MPICH" ;;
        esac
    done
}

@test "a job is ended at its time limit" {
    LIMIT=0.2 run -124 limited sleep 60
}

@test "stopping a background job stops its program" {
    background limited sh -c 'echo $$ > pid; exec sleep 60'
    eventually test -s pid
    stop_background_jobs
    is_gone() {
        ! grep -s '^State:.[^Z]' "/proc/$(<pid)/status"
    }
    LIMIT=30 eventually is_gone
}

@test "a check that has nothing to look at fails" {
    run -1 assert_same_output "$(false)" "$(false)"
    run -1 check <<<'for trace in processes(): pass'
    assert_contains "$output" "has no trace"
    run -1 check <<<'assert not findings()'
    assert_contains "$output" "ended with 2"
}

@test "a failed assertion in Python fails the test and shows its line" {
    run -1 check <<<'expect({"tag": 7}, {"tag": 8})'
    assert_contains "$output" 'expect({"tag": 7}, {"tag": 8})'
}
