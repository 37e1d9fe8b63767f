#!/usr/bin/env bats
# What a process does to itself: threads, children, exec, _exit, and a crash at a bad moment.

load ../helpers
load common

@test "thousands of short-lived threads leave no stacks behind" {
    while each_stack; do
        compile weather.c
        run -0 traced -n 1 ./weather churn
        assert_equal "$output" "no leak"
        check <<<'assert len(merged().calls("MPI_Finalized", thread=lambda n: n > 0)) == 1500'
    done
}

@test "children and a failed exec leave the trace alone" {
    while each_stack; do
        compile weather.c
        run -0 traced -n 1 ./weather children
        assert_equal "$output" $'fork 3\nsystem 4\nexecle kept its environment\nexec: 2'
        check <<<'rank(0).event("exec", errno=2)'
        check <<<'(trace,) = processes(); trace.call("MPI_Finalized"); trace.event("end", exit_status=0)'
    done
}

@test "_exit completes the YAML" {
    while each_stack; do
        compile weather.c
        same_end -n 1 ./weather _exit
        check <<<'rank(0).call("MPI_Finalize"); expect(rank(0)[-1], {"event": "end", "exit_status": 7})'
    done
}

@test "exec leaves a whole YAML" {
    while each_stack; do
        compile weather.c
        same_end -n 1 ./weather exec
        check <<<'rank(0).call("MPI_Finalize"); expect(rank(0)[-1], {"event": "exec", "path": "sh"})'
    done
}

@test "quick_exit and fexecve leave a whole YAML too" {
    use_stack mpich
    compile weather.c
    same_end -n 1 ./weather quick_exit
    check <<<'rank(0).call("MPI_Finalized"); expect(rank(0)[-1], {"event": "end", "exit_status": 7})'
    same_end -n 1 ./weather fexecve
    check <<<'rank(0).call("MPI_Finalize"); expect(rank(0)[-1], {"event": "exec"})'
}

@test "a crash is reported with descriptors closed or used up, or the folder deleted" {
    use_stack mpich
    compile weather.c
    for case in closed exhausted; do
        run ! traced -n 1 ./weather "$case"
        assert_line "$output" "crash: SIGSEGV .* at $(line_of weather.c "the crash")"
        check <<<'rank(0).event("crash")'
    done
    [[ -e precious && ! -s precious ]]
    run ! traced -n 1 ./weather deleted
    assert_line "$output" "crash: SIGSEGV"
    assert_line "$output" "#0 .*weather"
}
