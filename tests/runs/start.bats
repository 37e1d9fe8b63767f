#!/usr/bin/env bats
# How a starting process finds its rank and its run.

load ../helpers
load common

# assert_ranks SOURCE COUNT: there is one run, with so many ranks from that source.
assert_ranks() {
    assert_equal "$(runs | wc -w)" 1
    check "$@" <<'END'
starts = sorted((start["rank"], start["rank_source"], start["world_size"])
                for start in merged().events("start"))
expect(starts, [(number, sys.argv[1], int(sys.argv[2])) for number in range(int(sys.argv[2]))])
END
}

@test "GASNet's rank is found in the program's symbol table" {
    local kind
    for kind in -pie -no-pie; do
        rm -rf fitrace.data
        compile_plain linked_gasnet.c "$kind" -lfabric
        refute_contains "$(nm -D linked_gasnet)" gasneti_mynode
        # shellcheck disable=SC2016
        run -0 preloaded sh -c 'for rank in 0 1 2; do ./linked_gasnet $rank 3 & done; wait'
        assert_ranks gasnet 3
    done
    run -0 preloaded ./linked_gasnet
    check <<<'merged().event("start", rank=-1)'
}

# Slurm's variables are set by hand here. tests/cluster/slurm.bats has a real one.
@test "Hydra's rank beats the one that Slurm gave its proxy" {
    use_steps
    run -0 traced -n 3 env PMIX_RANK=0 PMIX_NAMESPACE=slurm.pmix.7.0 SLURM_PROCID=0 SLURM_JOB_ID=7 \
        SLURM_STEP_ID=0 SLURM_STEP_NUM_TASKS=1 ./steps query
    assert_ranks PMI_RANK 3
}

@test "a step that an interactive shell started has its ranks" {
    use_steps
    local rank
    for rank in 0 1; do
        run -0 preloaded SLURM_PTY_PORT=4000 SLURM_JOB_ID=7 SLURM_STEP_ID=1 SLURM_STEP_NUM_TASKS=2 \
            SLURM_PROCID=$rank ./steps query
    done
    assert_ranks SLURM_PROCID 2
    run -0 preloaded SLURM_PTY_PORT=4000 SLURM_JOB_ID=7 SLURM_STEP_ID=4294967290 SLURM_PROCID=0 \
        ./steps query
    check <<<'merged().event("start", rank=-1)'
}

@test "a lock that another host left holds a process up for under a second" {
    use_steps
    OUTPUT=sleeps.so compile_plain sleeps.c -shared -fPIC
    mkdir fitrace.data
    ln -s 4711@elsewhere fitrace.data/.lock
    run -0 limited env LD_PRELOAD="$LIBFITRACE:$PWD/sleeps.so" ./steps query
    check "${lines[@]}" <<<'assert 0 < sum(map(int, sys.argv[1:])) < 1e6, sys.argv'
    assert_equal "$(runs | wc -w)" 1
    [[ ! -L fitrace.data/.lock ]]
}

@test "processes agree on their run and their worlds where the lock cannot be had" {
    use_steps
    mkdir -p fitrace.data/.lock
    export FITRACE_RUN=both FLUX_JOB_SIZE=4
    # shellcheck disable=SC2016
    background preloaded sh -c 'for job in a b; do for rank in 0 1 2 3; do
        FLUX_JOB_ID=$job FLUX_TASK_RANK=$rank ./steps query touch up-$job$rank await go & done; done; wait'
    LIMIT=50 eventually ls up-{a,b}{0..3}
    touch go
    wait "$JOB"
    assert_equal "$(runs)" ".lock both"
    assert_equal "$(listed fitrace.data/both)" "$(files_of {,world-1/}rank-{0..3})"
    check <<<'assert len({(start["job"], start.get("world")) for start in merged().events("start")}) == 2'
}

@test "a link that lies under a rank's name is not followed" {
    use_steps
    echo precious >victim
    run -0 preloaded FLUX_JOB_ID=1 FLUX_JOB_SIZE=2 FLUX_TASK_RANK=0 ./steps query
    ln -s "$PWD/victim" fitrace.data/latest/rank-1.yaml
    run -0 preloaded FLUX_JOB_ID=1 FLUX_JOB_SIZE=2 FLUX_TASK_RANK=1 ./steps query
    assert_equal "$(<victim)" precious
    check <<<'rank(1).call("MPI_Initialized")'
}
