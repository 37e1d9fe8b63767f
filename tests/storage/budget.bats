# By default the trace leaves the disk to the job.
load ../helpers
load disk

@test "beside four ranks that never pause, 60% of the disk is written and a deadlock is explained" {
    small_disk disk 40m
    FITRACE_DIR=disk/runs start_inside "$MPIRUN" -n 4 ./flood 1000000 go deadlock
    eventually test -e flooded
    uses_at_most_kib 4096
    write_kib $((40 * 1024 * 6 / 10))
    touch go
    is_deadlocked() {
        "${inside[@]}" fitrace diagnose disk/runs | grep -q 'error.*deadlock'
    }
    eventually is_deadlocked
    copy_run
    check <<'END'
expect(findings()[0], {"kind": "deadlock", "severity": "error", "ranks": [0, 1, 2, 3],
                       "sites": [line_of("flood.c", "the deadlock")]})
for number in range(4):
    share = rank(number).event("start")["budget"]["share"]
    assert 900 << 10 < share <= 1 << 20, share
    assert rank(number).event("dropped", reason="yaml-budget")
assert {e["reason"] for e in merged("--calls", "MPI_Init").events("dropped")} == {"budget"}
END
}

@test "on a disk too small for the least shares, 60% of it is still written" {
    small_disk disk 2m
    FITRACE_DIR=disk/runs start_inside "$MPIRUN" -n 4 ./flood 200000 go
    eventually test -e flooded
    for rank in 0 1 2 3; do
        eventually "${inside[@]}" grep -q 'reason: yaml-' "disk/runs/latest/rank-$rank.yaml"
    done
    write_kib $((2048 * 6 / 10))
    finish_job
    copy_run
    check <<<'assert len(merged("--calls", "MPI_Finalize").calls("MPI_Finalize")) == 4'
}

@test "a large disk gives each rank its part of 32 GiB, up to the usual limits" {
    (($(df --output=avail -k . | tail -n 1) > 1 << 20)) || skip "under 1 GiB is free"
    run -0 traced -n 2 ./flood 1
    check "$(df --output=avail -B1 . | tail -n 1)" <<'END'
share = rank(0).event("start")["budget"]["share"]
assert 0 < share <= min(int(sys.argv[1]) / 10 / 2 * 1.2, (1024 + 257) << 20), share
END
}

@test "a file system in memory gives a fiftieth of the memory" {
    small_disk disk 100t
    FITRACE_DIR=disk/runs start_inside "$MPIRUN" -n 2 ./flood 1
    finish_job
    copy_run
    check <<'END'
import os
memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE")
assert 0 < rank(0).event("start")["budget"]["share"] <= memory // 50 // 2
END
}

@test "a cgroup's memory limit counts as the memory" {
    small_disk disk 100t
    # A stand-in for the cgroup file system, which only root can divide.
    "${inside[@]}" sh -ec 'mount -t tmpfs none /sys/fs/cgroup && cd /sys/fs/cgroup && mkdir memory
        echo 500000000 | tee memory.max >memory/memory.limit_in_bytes'
    FITRACE_DIR=disk/runs start_inside "$MPIRUN" -n 2 ./flood 1
    finish_job
    copy_run
    check <<<'assert rank(1).event("start")["budget"]["share"] == 500000000 // 50 // 2'
}

@test "spawned ranks, which the launcher did not count, share the run's budget" {
    use_stack openmpi
    compile flood.c
    small_disk disk 80m
    SPAWN=3 FITRACE_DIR=disk/runs start_inside "$MPIRUN" -n 1 ./flood 500000 go
    all_have_a_quarter() {
        "${inside[@]}" sh -c 'cat disk/runs/latest/rank-0.yaml disk/runs/latest/world-*/*.yaml' |
            awk '$1 == "budget:" && $3 + 0 <= 2 * 2^20 { ranks++ } END { exit ranks != 4 }'
    }
    eventually all_have_a_quarter
    eventually uses_at_most_kib 8192
    finish_job
}

@test "limits that the user sets hold instead of the budget" {
    small_disk disk 20m
    FITRACE_DIR=disk/runs FITRACE_MAX_SIZE=8M FITRACE_MAX_YAML=1M \
        start_inside "$MPIRUN" -n 1 ./flood 2000000
    finish_job
    (($(used_kib) > 8 * 1024))
    copy_run
    refute_contains "$(head -n 50 fitrace.data/latest/rank-0.yaml)" budget
    grep -q 'reason: max-yaml' fitrace.data/latest/rank-0.yaml
    assert_contains "$(fitrace yaml --calls MPI_Init)" "reason: max-size"
}

@test "when another program fills the disk, the YAML gives back its space and the journal shrinks" {
    small_disk disk 100m
    FITRACE_DIR=disk/runs start_inside "$MPIRUN" -n 1 ./flood 3000000 go
    eventually test -e flooded
    eventually "${inside[@]}" grep -q yaml-budget disk/runs/latest/rank-0.yaml
    write_kib $((88 * 1024))
    eventually uses_at_most_kib $((94 * 1024))
    finish_job
    assert_contains "$(<out)" "the journal cannot grow (the disk is nearly full)"
    copy_run
    check <<'END'
assert rank(0).event("dropped", reason="yaml-no-room")
expect(rank(0)[-1], {"event": "end"})
assert merged("--calls", "MPI_Init,MPI_Finalize").names() == ["MPI_Init", "MPI_Finalize"]
END
    assert_contains "$(fitrace diagnose)" "calls were dropped because the disk was nearly full"
}

@test "a full disk is never put down to FITRACE_MAX_SIZE" {
    small_disk disk 3m
    compile threads.c
    FITRACE_DIR=disk/runs FITRACE_MAX_SIZE=1G FITRACE_YAML=off \
        start_inside "$MPIRUN" -n 1 ./threads 20 30000
    finish_job
    copy_run
    said=$(cat out && fitrace diagnose && fitrace yaml --calls MPI_Finalize)
    assert_contains "$said" "No space left on device"
    assert_contains "$said" "calls were dropped because the disk was full"
    refute_contains "$said" FITRACE_MAX_SIZE
    refute_contains "$said" max-size
}

@test "a node-local journal leaves a small /dev/shm to the job" {
    small_disk /dev/shm 64m
    compile shared_memory.c
    TMPDIR=/dev/shm FITRACE_JOURNAL=local FITRACE_YAML=off \
        start_inside "$MPIRUN" -n 2 ./shared_memory
    finish_job
    assert_contains "$(fitrace yaml | head -n 50)" 'local_journal: "/dev/shm/'
}

@test "a thread with one call takes a page of the disk" {
    compile threads.c
    FITRACE_YAML=off background traced -n 1 ./threads 100 1 >out 2>&1
    eventually test -e ready
    (($(du -k fitrace.data/latest/rank-0.journal | cut -f1) < 1024 + 100 * page_kib))
    finish_job
    check <<<'assert len(merged().calls("MPI_Send")) == 200'
}

@test "threads that outgrow their first page lose nothing" {
    compile threads.c
    touch go
    FITRACE_YAML=off run -0 traced -n 1 ./threads 3 30000
    check <<'END'
sends = merged().calls("MPI_Send")
for thread in 1, 2, 3:
    assert [s["args"]["tag"] for s in sends if s["thread"] == thread] == list(range(30000)) * 2
END
}
