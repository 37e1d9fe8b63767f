#!/usr/bin/env bats
# A real Slurm, with its controller on the testbed's login host and two nodes.

load ../helpers
load common
load testbed

write_configuration() {
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=login
SlurmUser=root
AuthInfo=socket=/run/munge.socket
StateSaveLocation=/run/slurm
SlurmdSpoolDir=/run/slurm-%n
SlurmdPidFile=/run/slurmd-%n.pid
SlurmctldLogFile=$TESTBED/slurmctld.log
SlurmdLogFile=$TESTBED/slurmd-%n.log
TmpFS=/dev/shm
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MessageTimeout=60
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
NodeName=node[1-2] CPUs=2
PartitionName=all Nodes=ALL Default=YES
END
    # The testbed has no control groups, and this plugin looks for none until they are used.
    echo CgroupPlugin=cgroup/v1 >"$TESTBED/cgroup.conf"
}

nodes_are_idle() {
    [[ $(on login sinfo --noheader --format '%D %t') == "2 idle" ]]
}

setup() {
    full_only "starts Slurm"
    PATH=$PATH:/usr/sbin
    need slurmctld slurmd munged
    enter_scratch
    start_testbed
    export SLURM_CONF=$TESTBED/slurm.conf
    write_configuration
    on login mungekey --keyfile /run/munge.key
    on login munged --force --key-file /run/munge.key --socket /run/munge.socket \
        --pid-file /run/munge.pid --seed-file /run/munge.seed --log-file "$TESTBED/munged.log"
    on login slurmctld
    on node1 slurmd
    on node2 slurmd
    eventually nodes_are_idle
}

teardown() {
    [[ -n ${BATS_TEST_COMPLETED:-} ]] || tail "${TESTBED:-.}"/slurm*.log said || true
    stop_testbed
}

# With the wrong --mpi, MPICH runs separate jobs of one rank.
prepare_job() {
    compile steps.c
    use_testbed_network
    export SLURM_MPI_TYPE=pmi2
    [[ $MPI_FAMILY == mpich ]] || SLURM_MPI_TYPE=pmix
}

@test "two steps of a batch job give two runs, even with --export=NONE" {
    while each_stack openmpi mpich5+ofi; do
        prepare_job
        cat >job.sh <<END
#!/bin/sh -e
LD_PRELOAD=$LIBFITRACE srun -n 2 ./steps init relay 5 finalize
fitrace run srun -n 3 --export=NONE ./steps query
END
        background on login sbatch --parsable --wait --nodes 2 --output said job.sh >id
        wait "$JOB" || fail "$(<said)"
        assert_equal "$(runs)" "steps-$(<id).0 steps-$(<id).1"
        assert_equal "$(listed fitrace.data/latest)" "$(files_of rank-{0..2})"
        assert_causal "steps-$(<id).0"
        check "steps-$(<id).0" <<'END'
places = sorted((start["host"], start["world_size"]) for start in merged(sys.argv[1]).events("start"))
assert places == [("node1", 2), ("node2", 2)], places
END
    done
}

@test "--check watches the heap under srun, even with --export=NONE" {
    use_stack openmpi
    prepare_job
    run -0 on login fitrace run --check srun -N 2 --export=NONE ./steps init relay 2 finalize
    assert_heap_checked 2
}

# cancel_when CONDITION STEP...: submits `steps`, and cancels the job once the condition holds.
cancel_when() {
    local id
    id=$(on login sbatch --parsable --nodes 2 --output said --wrap "exec fitrace run srun ./steps ${*:2}")
    # shellcheck disable=SC2086
    eventually $1
    on login scancel "$id"
    eventually grep -q 'the trace is in' said
    eventually nodes_are_idle
}

@test "a job that scancel ends is explained in its own output" {
    while each_stack openmpi mpich5+ofi; do
        prepare_job
        cancel_when 'ls busy0 busy1' init barrier on 0 touch busy0 on 1 touch busy1 await never
        assert_contains "$(<said)" "the job was ended by SIGTERM"
        assert_contains "$(<said)" scancel
        check <<<'expect(findings()[0], {"kind": "killed", "severity": "error", "ranks": [0, 1]})'

        cancel_when 'all_wait 2' init deadlock
        check <<<'expect(findings()[0], {"kind": "deadlock", "ranks": [0, 1]})'
    done
}

@test "tasks that MPI fails to join into one job do not overwrite each other" {
    use_stack mpich
    prepare_job
    run -0 on login fitrace run srun --mpi=none --nodes 2 ./steps init finalize
    assert_equal "$(runs | wc -w)" 1
    check <<'END'
starts = merged().events("start", rank=0, world_size=1, launcher_size=2)
assert sorted(start["launcher_rank"] for start in starts) == [0, 1], starts
expect(findings()[0], {"kind": "launcher-mismatch", "message": like("(?s).*give srun the --mpi.*")})
END
}

@test "Hydra's ranks do not take the PMIX_RANK that srun gave their proxies" {
    use_stack mpich
    prepare_job
    unset HYDRA_LAUNCHER HYDRA_LAUNCHER_EXEC
    SLURM_MPI_TYPE=pmix on login sbatch --nodes 2 --ntasks 4 --output said \
        --wrap "fitrace run $MPIRUN -n 4 ./steps query print PMIX_RANK; touch ended"
    eventually test -e ended
    assert_contains "$(<said)" PMIX_RANK=1
    assert_equal "$(runs | wc -w)" 1
    assert_equal "$(listed fitrace.data/latest)" "$(files_of rank-{0..3})"
}

@test "an interactive shell has no rank, and the steps that it starts have theirs" {
    use_stack mpich
    prepare_job
    cat >typed.sh <<END
FITRACE_RUN=shell fitrace run ./steps query
FITRACE_RUN=step fitrace run srun --overlap -n 2 ./steps query print SLURM_PTY_PORT
END
    on login "$PYTHON" -c 'import pty, sys; pty.spawn(sys.argv[1:])' \
        srun --pty --nodes 1 -n 2 --mpi=none sh -c '[ ! -t 0 ] || sh typed.sh' >said 2>&1
    assert_equal "$(grep -c 'SLURM_PTY_PORT=[0-9]' said)" 2
    check <<<'merged("shell").event("start", rank=-1)'
    assert_equal "$(listed fitrace.data/step)" "$(files_of rank-{0,1})"
}
