#!/usr/bin/env bats
# Who says which rank a process is.

load ../helpers
load common

# rank_is RANK SOURCE: of the latest run's only process, in its file's name and on every item.
rank_is() {
    check "$@" <<'END'
number, source = int(sys.argv[1]), sys.argv[2]
trace, = processes()
start = trace.event("start", rank_source=source)
name = f"rank-{number}" if number >= 0 else f"{start['host']}-{start['pid']}"
assert os.path.exists(f"{LATEST}/{name}.yaml"), os.listdir(LATEST)
assert trace.calls() and {item["rank"] for item in trace + merged()} == {number}
END
}

@test "MPI has the last word, and calls before MPI_Init are in the rank's file" {
    while each_stack; do
        compile steps.c
        run -0 traced -n 2 ./steps query init finalize
        check <<'END'
for number in 0, 1:
    trace = rank(number)
    expect(trace[0], {"event": "start", "format": 1, "rank_source": "mpi", "world_size": 2,
                      "command": ["./steps", "query", "init", "finalize"], "host": os.uname()[1],
                      "cpus": like(r"[\d,-]+"), "mpi_library": like(r"(?s).*MPI.*\d.*")})
    assert trace.names()[0] == "MPI_Initialized" and {item["rank"] for item in trace} == {number}
END
    done
}

@test "MPI overrules a variable that is stale, and names a process that had no rank" {
    use_steps
    run -0 preloaded ./steps query init finalize
    rank_is 0 mpi
    run -0 preloaded FLUX_TASK_RANK=5 FLUX_JOB_SIZE=8 FLUX_JOB_ID=f1 ./steps query init finalize
    check <<<'merged().event("start", rank=0, launcher_rank=5, launcher_size=8, world_size=1)'
}

@test "without MPI_Init, the launcher gives the rank" {
    while each_stack; do
        compile steps.c
        run -0 traced -n 2 ./steps query
        check <<<'rank(1).event("start", rank_source=like("OMPI_COMM_WORLD_RANK|PMI_RANK"), world_size=2)'
    done
}

# PALS, Flux and ALPS are not installed: their variables are set by hand.
@test "launchers' variables count in order, and nonsense in them does not" {
    use_steps
    local variables=(OMPI_COMM_WORLD_RANK PMIX_RANK PMI_RANK PALS_RANKID FLUX_TASK_RANK ALPS_APP_PE
        SLURM_PROCID) given=() first
    for ((first = ${#variables[@]} - 1; first >= 0; first--)); do
        given+=("${variables[first]}=$first")
        run -0 preloaded "${given[@]}" ./steps query
        assert_equal "$(listed fitrace.data/latest)" "$(files_of "rank-$first")"
    done
    rm -r fitrace.data
    run -0 preloaded PMIX_RANK=4294967294 PMI_RANK=-1 PALS_RANKID=x SLURM_PROCID=3 ./steps query
    rank_is 3 SLURM_PROCID
}

@test "a batch script's SLURM_PROCID is no rank" {
    use_steps
    run -0 preloaded SLURM_JOB_ID=7 SLURMD_NODENAME=node1 SLURM_PROCID=0 ./steps query
    rank_is -1 unknown
}

@test "stand-ins for DMAPP and GASNet are asked after the launcher, in that order" {
    compile_plain helper.c -lfabric
    OUTPUT=runtimes.so compile_plain standin_runtimes.c -shared -fPIC
    with_runtimes() {
        run -0 limited env LD_PRELOAD="$LIBFITRACE:$PWD/runtimes.so" "$@"
    }
    with_runtimes PMI_RANK=1 STANDIN_DMAPP_RANK=2 STANDIN_GASNET_RANK=3 ./helper
    rank_is 1 PMI_RANK
    with_runtimes STANDIN_DMAPP_RANK=2 STANDIN_GASNET_RANK=3 ./helper
    rank_is 2 dmapp
    rm -r fitrace.data
    with_runtimes STANDIN_GASNET_RANK=3 ./helper
    rank_is 3 gasnet
    with_runtimes ./helper
    rank_is -1 unknown
    rm -r fitrace.data
    with_runtimes ./helper start-gasnet start-gasnet
    rank_is 6 gasnet
    assert_equal "$(runs)" helper-job
}
