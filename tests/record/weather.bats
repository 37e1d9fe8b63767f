# Whatever happens to fitrace's files, the job runs on, and a line says what was lost.
load ../helpers
load sends

@test "SIGKILL after 100,000 calls loses none, and the YAML on disk parses" {
    while each_stack; do
        compile sends.c -pthread
        for weather in kill rest; do
            run ! traced -n 1 ./sends 100000 "$weather"
            has_all_sends 100000
            fy-tool --testsuite fitrace.data/latest/rank-0.yaml >/dev/null
        done
        [[ -n $(tags fitrace.data/latest/rank-0.yaml) ]] || fail "two seconds of rest gave no YAML"
    done
}

@test "a full disk keeps the first and the last calls" {
    need_mounts
    FITRACE_YAML=off FITRACE_MAX_SIZE=1G \
        run -0 on_file_system tmpfs size=3m "$MPIRUN" -n 1 ./sends 1000000
    said 1 "the journal cannot grow (No space left on device)"
    assert_equal "$(tags | sed -n '1p;$p' | xargs)" "0 999999"
    assert_contains "$(fitrace yaml | grep -A4 'event: dropped')" "reason: no-room"
}

@test "a full disk leaves whole items in the YAML" {
    need_mounts
    FITRACE_MAX_SIZE=1G FITRACE_MAX_YAML=1G \
        run -0 on_file_system tmpfs size=3m "$MPIRUN" -n 1 ./sends 30000
    said 1 "the YAML file stops here (No space left on device)"
    has_all_sends 30000
    check <<<'assert len(rank(0).calls("MPI_Send")) > 1000'
}

@test "a disk with no room at all gives one line" {
    need_mounts
    run -0 on_file_system tmpfs size=8k "$MPIRUN" -n 1 ./sends 1000
    said 1 "No space left on device"
}

@test "a read-only folder gives one line" {
    need_mounts
    run -0 on_file_system tmpfs ro "$MPIRUN" -n 1 ./sends 1000
    said 1 "Read-only file system"
}

@test "a file system that cannot reserve gets a copy of a node-local journal" {
    need_mounts
    mkdir local
    TMPDIR=$PWD/local run -0 on_file_system ramfs rw "$MPIRUN" -n 1 ./sends 60000
    said 0
    has_all_sends 60000
    has_all_sends 60000 fitrace.data/latest/rank-0.yaml
    assert_contains "$(head -n 20 fitrace.data/latest/rank-0.yaml)" "local_journal: \"$PWD/local/"
    assert_equal "$(find local -name '*.journal')" ""
}

@test "after SIGKILL the node-local journal gives what its copy lacks" {
    TMPDIR=$PWD FITRACE_JOURNAL=local run ! traced -n 1 ./sends 60000 rest
    has_all_sends 60000
    rm fitrace-*.journal
    cmp <(tags | head -n 30000) <(seq 0 29999)
}

@test "a file size limit raises no signal" {
    FITRACE_YAML=off run -0 traced -n 1 ./sends 300000 size-limit
    said 1 "the journal cannot grow (File too large)"
    assert_equal "$(tags | tail -n 1)" 299999
    run -0 traced -n 1 ./sends 20000 size-limit
    said 1 "the YAML file stops here (File too large)"
}

@test "a deleted folder stops the log with one line" {
    run -0 traced -n 1 ./sends 200000 delete
    said 1 "deleted"
}

@test "descriptors that run out or are taken over, and chdir, lose nothing" {
    for weather in no-descriptors close-descriptors chdir; do
        run -0 traced -n 1 ./sends 100000 "$weather"
        said 0
        has_all_sends 100000 fitrace.data/latest/rank-0.yaml
    done
}

@test "thousands of short-lived threads share a little space" {
    run -0 traced -n 1 ./sends 10 threads
    said 0
    (($(du -k fitrace.data/latest/rank-0.journal | cut -f1) < 300))
    check <<<'assert [c["thread"] for c in merged().calls("MPI_Comm_rank")] == list(range(1, 3001))'
}

@test "a call that is left by longjmp is unfinished, and later calls are not inside it" {
    run -0 traced -n 1 ./sends 4 longjmp
    check <<'END'
sends = rank(0).calls("MPI_Send")
assert [send.get("unfinished", False) for send in sends] == [False, False, True, False, False]
assert not any("in" in send for send in sends)
END
}

@test "fitrace's thread does not keep a process alive" {
    compile_plain last_thread.c -pthread -lfabric
    run -0 preloaded ./last_thread
    assert_equal "$output" ok
    check <<<'expect(processes()[0][-1], {"event": "end", "exit_status": 0})'
}
