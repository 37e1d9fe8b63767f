# What people do to the files of a job that is running.
load ../helpers
load disk

@test "deleting a running job's trace frees its space" {
    small_disk disk 100m
    FITRACE_DIR=disk/runs start_inside "$MPIRUN" -n 2 ./flood 500000 go
    eventually test -e flooded
    (($(used_kib) > 4096))
    "${inside[@]}" rm -r disk/runs
    eventually uses_at_most_kib $((2 * page_kib)) # the headers
    finish_job
    assert_equal "$(grep -c 'the trace stops here: its journal was deleted' out)" 2
}

@test "deleting the trace also frees a node-local journal" {
    small_disk disk 100m
    "${inside[@]}" mkdir disk/local
    FITRACE_DIR=disk/runs TMPDIR=$PWD/disk/local FITRACE_JOURNAL=local \
        start_inside "$MPIRUN" -n 1 ./flood 500000 go
    eventually test -e flooded
    eventually "${inside[@]}" grep -q yaml-budget disk/runs/latest/rank-0.yaml
    "${inside[@]}" rm -r disk/runs
    eventually uses_at_most_kib $((2 * page_kib))
    finish_job
    assert_contains "$(<out)" "the trace stops here: its journal was deleted"
}

@test "deleting or truncating the YAML frees its space, and the journal goes on" {
    small_disk disk 100m
    FITRACE_DIR=disk/runs start_inside "$MPIRUN" -n 2 ./flood 20000 go
    for rank in 0 1; do
        eventually "${inside[@]}" grep -q yaml-budget "disk/runs/latest/rank-$rank.yaml"
    done
    "${inside[@]}" sh -c 'cd disk/runs/latest && rm rank-0.yaml && : >rank-1.yaml'
    eventually grep -q 'rank 0.*the YAML file stops here (it was deleted)' out
    finish_job
    assert_contains "$(<out)" "the YAML file stops here (it was truncated)"
    copy_run
    [[ ! -e fitrace.data/latest/rank-0.yaml && ! -s fitrace.data/latest/rank-1.yaml ]]
    assert_equal "$(fitrace yaml --calls MPI_Finalize | grep -c 'call: MPI_Finalize')" 2
}

@test "truncating a journal stops the trace and not the rank" {
    while each_stack; do
        compile flood.c
        background traced -n 3 ./flood 100000 go >out 2>&1
        eventually test -e flooded
        truncate -s 0 fitrace.data/latest/rank-0.journal
        truncate -s 100 fitrace.data/latest/rank-1.journal
        truncate -s 300K fitrace.data/latest/rank-2.journal
        for rank in 0 1; do
            eventually grep -q "rank $rank. the trace stops here: its journal was truncated" out
        done
        finish_job
    done
}

@test "a thread that blocks every signal outlives a truncated journal" {
    compile threads.c
    background traced -n 1 ./threads 4 100 >out 2>&1
    eventually test -e ready
    : >fitrace.data/latest/rank-0.journal
    finish_job
    assert_contains "$(<out)" "its journal was truncated"
}

@test "a node-local journal that was truncated does not stay on the node" {
    compile threads.c
    mkdir local
    TMPDIR=$PWD/local FITRACE_JOURNAL=local background traced -n 1 ./threads 1 100 >out 2>&1
    eventually test -e ready
    truncate -s 0 local/*.journal
    finish_job
    assert_equal "$(find local -name '*.journal')" ""
}

@test "a symlink in the place of a run's file is not followed" {
    echo mine >mine
    # shellcheck disable=SC2016 # the inner shell expands it
    run -0 traced -n 1 ./flood 1 : -n 1 sh -ec '
        until [ -e fitrace.data/latest/rank-0.journal ]; do sleep 0.1; done
        ln -s "$PWD/mine" fitrace.data/latest/rank-1.yaml
        exec ./flood 1'
    check <<<'assert rank(1).call("MPI_Finalize")'
    assert_equal "$(<mine)" mine
}

@test "a symlink that takes the place of a file in a running job is not followed" {
    echo mine >mine
    background limited fitrace run "$MPIRUN" -n 1 ./flood 1 go >out 2>&1
    eventually test -e flooded
    for name in rank-0.yaml rank-0.lines; do
        ln -sf "$PWD/mine" "fitrace.data/latest/$name"
    done
    kill -SEGV "$(fitrace yaml | sed -n '/^  pid: /{s///p;q}')"
    wait "$JOB" || true
    assert_contains "$(<out)" SIGSEGV
    assert_equal "$(<mine)" mine
}
