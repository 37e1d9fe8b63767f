#!/usr/bin/env bats
# Which run a command reads, and what the ending of `fitrace run` adds to it.

load ../helpers
load common

@test "a job that dies before any MPI call is the latest run, and its failure is the finding" {
    while each_stack; do
        compile_steps
        run -0 limited fitrace run "$MPIRUN" -n 2 ./steps query
        local sound
        sound=$(latest)
        run -3 limited fitrace run "$MPIRUN" -n 1 ./steps exit 3
        run -1 fitrace diagnose
        assert_contains "${lines[0]}" "./steps exit 3\` exited with status 3, and left no trace"
        check <<<'found, = findings(); expect(found, {"kind": "failed-exit", "severity": "error"})'
        run -2 fitrace summary
        assert_contains "$output" "exited with status 3"
        run -0 fitrace diagnose "$sound"
    done
}

@test "so is a first command that is not found, or that a signal ends" {
    run -127 fitrace run nowhere --password=hunter2
    run -1 fitrace diagnose
    assert_contains "$output" "is not found"
    assert_equal "$(grep -rl hunter2 fitrace.data)" ""
    run -139 limited fitrace run sh -c $'ulimit -c 0; kill -SEGV $$ # \e[2J'
    run -1 fitrace diagnose
    assert_contains "$output" "was ended by signal 11"
    refute_contains "$output" $'\e'
}

@test "a launcher's own status is not taken for a signal" {
    use_stack openmpi
    run ! limited fitrace run "$MPIRUN" -n 1 ./absent
    run -1 fitrace diagnose
    assert_contains "$output" "and left no trace"
    refute_contains "$output" signal
}

@test "no earlier run passes for that of a command that is starting, was killed or needs no MPI" {
    use_steps
    run -0 preloaded ./steps query
    background limited fitrace run ./steps touch started await go query
    eventually test -e started
    run -2 fitrace diagnose
    assert_contains "$output" "no MPI or libfabric call yet"
    touch go
    wait "$JOB"
    run -0 fitrace diagnose

    # shellcheck disable=SC2016
    run -137 limited fitrace run sh -c 'kill -KILL $PPID'
    run -2 fitrace diagnose
    run -0 fitrace run true
    run -2 fitrace diagnose
    assert_contains "$output" "\`true\` exited with status 0, and left no trace"
}

@test "a command that needs no MPI and ends well leaves a fresh folder empty" {
    run -0 fitrace run true
    assert_equal "$(ls -A)" ""
}

@test "a script that fails after a sound job is not called sound" {
    use_steps
    run -5 limited fitrace run sh -c './steps init finalize; exit 5'
    assert_contains "$output" "error: \`sh -c './steps init finalize; exit 5'\` exited with status 5"
    check <<<'expect(findings()[0], {"kind": "failed-exit", "severity": "error"})'
    assert_contains "$(fitrace report -o -)" "exited with status 5"
}

@test "of a script's jobs, the first that failed is the latest run" {
    use_steps
    local script="$MPIRUN -n 2 ./steps init barrier on 1 raise 11 deadlock
                  $MPIRUN -n 2 ./steps init finalize"
    FITRACE_RUN=job run -0 limited fitrace run sh -c "ulimit -c 0; $script"
    assert_contains "$output" "error: rank 1"
    assert_equal "$(runs): $(latest)" "job job-2: job"
    check <<<'expect(findings()[0], {"severity": "error", "ranks": [1], "message": like("(?s).*SIGSEGV.*")})'
    run -0 fitrace diagnose job-2
    assert_contains "$output" "its run job failed"
}

@test "a name that was used again means its newest run" {
    use_steps
    export FITRACE_RUN=night
    run -0 preloaded ./steps query
    run -137 preloaded ./steps query raise 9
    run -1 fitrace diagnose night
    assert_contains "${lines[-1]}" "read run night-2,"
    run -0 fitrace diagnose fitrace.data/night
    run -1 fitrace diff night night-2
    assert_contains "$output" "A is run night,"
    run -4 limited fitrace run ./steps exit 4
    run -1 fitrace diagnose night
    assert_contains "$output" "exited with status 4"

    # Here the suffix is part of another name.
    FITRACE_RUN=night-9 run -0 preloaded ./steps query
    run -1 fitrace diagnose night
    assert_contains "${lines[-1]}" "read run night-3,"
}

@test "a program or a folder of sources does not hide the run of that name" {
    use_steps
    mv steps crash
    FITRACE_RUN=crash run -0 preloaded ./crash query
    run -0 fitrace report crash
    [[ -s fitrace.html ]]
    FITRACE_RUN=src run -0 preloaded ./crash query
    mkdir src
    run -0 fitrace diagnose src
    assert_contains "${lines[-1]}" "read run src,"
}

@test "a program's name means its newest run" {
    use_steps
    run -0 preloaded FLUX_JOB_ID=7 FLUX_TASK_RANK=0 ./steps query
    run -0 preloaded FLUX_JOB_ID=8 FLUX_TASK_RANK=0 ./steps query
    FITRACE_RUN=other run -0 preloaded ./steps query
    run -0 fitrace diagnose steps
    assert_contains "${lines[-1]}" "read run steps-8,"
}

@test "text output says which run it read, and when that started" {
    use_steps
    FITRACE_RUN=dated run -0 preloaded ./steps init finalize
    check <<'END'
started = str(rank(0)[0]["time"])[:19].replace("T", " ")
os.environ["TZ"] = "UTC"
for command in ["diagnose"], ["summary"], ["diff", "dated", "latest"], ["report"], ["export", "-t", "chrome"]:
    assert fitrace(*command).endswith(f" run dated, started {started} UTC\n"), fitrace(*command)
assert json.loads(fitrace("export", "-t", "chrome", "-o", "/dev/stdout"))["traceEvents"]
END
}
