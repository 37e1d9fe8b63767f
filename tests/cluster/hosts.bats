#!/usr/bin/env bats
# Jobs across three hosts whose clocks differ, started by a remote shell that passes no environment.

load ../helpers
load common
load testbed

setup() {
    full_only "makes three hosts"
    need faketime
    enter_scratch
    start_testbed 0 -90 +45
}

teardown() {
    stop_testbed
}

# Sets `job` to a launcher's words for one rank on each node.
prepare_job() {
    compile steps.c
    use_testbed_network
    job=("$MPIRUN" -host "node1:1,node2:1,node3:1" -n 3)
}

assert_three_hosts() {
    assert_equal "$(runs "${1:-fitrace.data}" | wc -w)" 1
    check "${1:-fitrace.data}" <<'END'
starts = [rank(number, f"{sys.argv[1]}/latest")[0] for number in range(3)]
expect([start["host"] for start in starts], ["node1", "node2", "node3"])
assert [start["world_size"] for start in starts] == [3] * 3
END
}

# Open MPI passes no FI_* variable to other hosts, which is worth a note.
assert_no_fault() {
    check "$@" <<<'expect([f for f in findings(*sys.argv[1:]) if f["severity"] != "note"], [])'
}

@test "the bare LD_PRELOAD reaches every host with its settings, and the trace is in causal order" {
    while each_stack openmpi+ofi mpich5+ofi openmpi5; do
        prepare_job
        run -0 on node1 LD_LIBRARY_PATH="${LIBFITRACE%/*}" LD_PRELOAD=libfitrace.so FITRACE_DIR=runs \
            FITRACE_CALLS=-MPI_Comm_size SLURM_JOB_ID=7 OMPI_MCA_plm=^slurm OMPI_MCA_ras=^slurm \
            PRTE_MCA_plm=^slurm PRTE_MCA_ras=^slurm "${job[@]}" ./steps init relay 10 finalize
        assert_three_hosts runs
        assert_causal runs
        assert_no_fault runs
        check <<'END'
assert not merged("runs").calls("MPI_Comm_size")
from datetime import datetime
clocks = [datetime.fromisoformat(str(rank(n, "runs/latest")[0]["time"])[:19]) for n in range(3)]
assert clocks[1] < clocks[0] < clocks[2] and (clocks[2] - clocks[1]).seconds > 100, clocks
END
    done
}

@test "a deadlock is diagnosed while it lasts, and by fitrace run when the job is ended" {
    while each_stack openmpi+ofi mpich5+ofi; do
        prepare_job
        # shellcheck disable=SC2016
        background on node1 sh -c 'echo $$ >pid; exec "$@"' - \
            fitrace run "${job[@]}" ./steps init relay 10 deadlock 2>said
        eventually all_wait 3
        check <<'END'
found = findings()
expect(found[0], {"kind": "deadlock", "ranks": [0, 1, 2], "sites": [line_of("steps.c", "9999")]})
assert not [finding for finding in found if finding["kind"] in ("killed", "network")], found
END
        on node1 sh -c "kill $(<pid)"
        wait "$JOB" || true
        assert_contains "$(<said)" "error: deadlock"
        assert_three_hosts
        assert_causal
        check <<<'for number in range(3): rank(number).call("MPI_Recv", unfinished=True)'
    done
}

is_diagnosed() {
    fitrace diagnose | grep -qF "$1"
}

# start_exchanges: a job whose ranks have talked to each other, and talk again once `go` exists.
start_exchanges() {
    background on node1 LD_PRELOAD="$LIBFITRACE" "$MPIRUN" "$@" ./steps init exchange barrier \
        sh 'mktemp ready.XXXXXX' await go exchange barrier finalize
    eventually all_are_ready "${*: -1}"
}

all_are_ready() {
    [[ $(find . -name 'ready.*' | wc -l) == "$1" ]]
}

@test "a link that is cut points at that host's ranks" {
    need nft
    while each_stack openmpi+ofi mpich5+ofi; do
        prepare_job
        start_exchanges -host node1:1,node2:1,node3:1 -n 3
        on node3 nft 'add table inet cut
            add chain inet cut in { type filter hook input priority 0; policy drop; }
            add chain inet cut out { type filter hook output priority 0; policy drop; }'
        touch go
        eventually is_diagnosed "node3 (rank 2) seems cut off"
        check <<<'expect(findings()[0], {"kind": "network", "ranks": [2]})'

        # It was nothing else: with the link back, the job ends well.
        on node3 nft delete table inet cut
        wait "$JOB"
        assert_no_fault
    done
}

@test "stopped ranks on another host are named, and not called killed" {
    use_stack openmpi
    prepare_job
    start_exchanges -host node1:1,node2:1,node3:2 -n 4
    # shellcheck disable=SC2046
    on node3 sh -c 'kill -STOP "$@"' - $(sed -n 's/^  pid: //p' <(fitrace yaml --rank 2-3))
    touch go
    eventually is_diagnosed "is stopped"
    check <<<'expect(findings()[0], {"kind": "straggler", "ranks": [2, 3], "message": like("(?s).*on node3.*")})'
}

@test "ranks that the library cannot reach are named, with what to type" {
    use_stack openmpi
    prepare_job
    run -0 on node1 LD_PRELOAD="libm.so.6 $LIBFITRACE" "${job[@]}" ./steps query
    assert_contains "$output" "ranks on other hosts will not be traced"
    run -0 fitrace diagnose
    assert_contains "$output" "ranks 1-2 of 3 are missing"
    assert_contains "$output" "fitrace run mpirun"

    rm -r fitrace.data
    run -0 on node1 LD_PRELOAD=libm.so.6 fitrace run "${job[@]}" ./steps query print LD_PRELOAD
    assert_equal "$(grep -c "^LD_PRELOAD=libm.so.6:.*libfitrace.so" <<<"$output")" 3
    assert_three_hosts
}

@test "MPMD programs and an application file reach other hosts" {
    use_stack openmpi
    prepare_job
    printf -- '-host node%d -n 1 ./steps query\n' 1 2 3 >programs
    run -0 on login fitrace run "$MPIRUN" -host node1 ./steps query : -host node2,node3 ./steps query
    assert_three_hosts
    rm -r fitrace.data
    run -0 on login fitrace run "$MPIRUN" --app programs
    assert_three_hosts
}

@test "the library reaches other hosts beside the variables that files pass on" {
    while each_stack openmpi openmpi5; do
        prepare_job
        printf -- '-x KEPT=yes -host node%d -n 1 ./steps query print KEPT\n' 1 2 3 >programs
        run -0 on login fitrace run "$MPIRUN" --app programs
        assert_equal "$(grep -c KEPT=yes <<<"$output")" 3
        assert_three_hosts
        rm -r fitrace.data
        echo 'mca_base_env_list = KEPT=yes' >site.conf
        run -0 on login OMPI_MCA_mca_param_files="$PWD/site.conf" fitrace run "${job[@]}" ./steps query
        assert_three_hosts
    done
}

@test "--check watches the heap on every host" {
    while each_stack openmpi mpich5+ofi openmpi5; do
        prepare_job
        run -0 on login fitrace run --check --fail-on warning "${job[@]}" ./steps init relay 2 finalize
        assert_three_hosts
        assert_heap_checked 3
    done
}

@test "folders on the nodes' own disks read as one run once they are gathered" {
    while each_stack openmpi mpich5+ofi; do
        prepare_job
        run -0 on node1 FITRACE_DIR="/dev/shm/$MPI" fitrace run "${job[@]}" ./steps init relay 10 finalize
        assert_contains "$output" "ranks 1-2 of 3 are missing"
        mkdir gathered
        for node in node{1..3}; do
            on "$node" cp -r "/dev/shm/$MPI" "gathered/$node"
        done
        assert_causal gathered
    done
}
