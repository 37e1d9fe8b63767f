#!/usr/bin/env bats
# fitrace run, and what the library does to get past a launcher.

load ../helpers
load common

@test "it exits as its command does, and keeps stdout and stdin for it" {
    run -7 --separate-stderr sh -c 'echo in | fitrace run sh -c "cat; exit 7"'
    assert_equal "$output" in
    assert_contains "$stderr" "no process called MPI or libfabric"
    check <<'END'
done = subprocess.run(["fitrace", "run", "-q", "sh", "-c", "kill -USR1 $$"], capture_output=True)
assert (done.returncode, done.stderr) == (-10, b""), done
END
    run -127 fitrace run nowhere
    assert_equal "$output" "fitrace: cannot run nowhere: No such file or directory"
    install /bin/true here
    run -127 fitrace run here
    assert_contains "$output" "did you mean ./here?"
    run -126 fitrace run "$PWD"
}

@test "its command has the signals, descriptors and options that it would have had" {
    local probe='grep ^Sig[IB] /proc/self/status; ls /proc/self/fd; echo "$@"'
    as_given() {
        limited env --ignore-signal=HUP --block-signal=USR2 "$@" bash -c "$probe" - --help -q '' 'a b'
    }
    assert_same_output "$(as_given fitrace run -q)" "$(as_given)"
}

@test "an existing LD_PRELOAD is kept, in front" {
    while each_stack; do
        compile steps.c
        LD_PRELOAD=libm.so.6 run -0 --separate-stderr limited fitrace run "$MPIRUN" -n 1 ./steps \
            query print LD_PRELOAD
        assert_equal "$output" "LD_PRELOAD=libm.so.6:$(realpath "$LIBFITRACE")"
        assert_equal "$stderr" "fitrace: the trace is in fitrace.data/$(runs)"
    done
}

start_counting_signals() {
    compile_plain signals.c
    setsid env --default-signal fitrace run -q ./signals >got 3>&- &
    JOB=$!
    background_jobs+=("$JOB")
    eventually test -e ready
}

teardown() {
    touch "$BATS_TEST_TMPDIR/done"
    stop_background_jobs
}

@test "signals are passed on" {
    start_counting_signals
    for signal in 1 2 3 10 12 15; do
        kill -"$signal" "$JOB"
        eventually grep -qx "$signal" got
    done
    touch "done"
    wait "$JOB"
    assert_equal "$(xargs <got)" "1 2 3 10 12 15"
}

# On a second SIGINT or SIGTERM, Open MPI's mpirun leaves at once and abandons its ranks.
@test "a signal to the whole group reaches the command once" {
    start_counting_signals
    for signal in 2 15; do
        kill -"$signal" -- -"$JOB"
        eventually grep -qx "$signal" got
    done
    kill -XCPU "$JOB" # passed on after the others, as its number is higher
    eventually grep -qx 24 got
    touch "done"
    wait "$JOB"
    assert_equal "$(xargs <got)" "2 15 24"
}

@test "when a job fails, killed ranks' YAML is completed and the diagnosis follows" {
    while each_stack; do
        compile steps.c
        local job=("$MPIRUN" -n 2 ./steps init relay 20 barrier on 1 raise 9 deadlock)
        run --separate-stderr limited fitrace run "${job[@]}"
        ((status != 0 && status != 124))
        assert_contains "$stderr" "error: "
        assert_contains "$stderr" "killed without warning"
        refute_contains "$output" "killed without warning"
        assert_equal "${stderr_lines[-1]}" "fitrace: the trace is in fitrace.data/$(runs)"
        check <<'END'
for number in 0, 1:
    assert rank(number) == parse(fitrace("yaml", "--rank", str(number)))
    assert len(rank(number).calls("MPI_Send")) == 20
END
    done
}

@test "when most ranks are killed, they are named whichever rank is left" {
    use_steps openmpi
    local left rank steps
    for left in 0 2; do
        steps=()
        for rank in 0 1 2; do
            ((rank == left)) || steps+=(on "$rank" raise 9)
        done
        OMPI_MCA_odls_base_sigkill_timeout=2 run traced -n 3 ./steps init exchange "${steps[@]}" deadlock
        check "$left" <<'END'
expect(findings()[0], {"kind": "killed", "ranks": [rank for rank in range(3) if rank != int(sys.argv[1])]})
END
    done
}

@test "a killed job is diagnosed even if its script hides the status" {
    use_steps
    run -0 limited fitrace run sh -c './steps query raise 9; true'
    assert_contains "$output" "killed without warning"
}

@test "a hung job that is ended from outside is explained" {
    while each_stack openmpi mpich; do
        compile steps.c
        background limited fitrace run "$MPIRUN" -n 2 ./steps init deadlock 2>said
        eventually all_wait 2
        kill "$JOB"
        wait "$JOB" || true
        assert_contains "$(<said)" "$(line_of steps.c 9999)"
        check <<<'rank(0).call("MPI_Recv", unfinished=True)'
    done
}

@test "a script's jobs are all found, and another's run is left alone" {
    use_steps
    background preloaded ./steps await started query touch traced
    run -0 limited fitrace run FITRACE_YAML=off sh -c \
        './steps touch started await traced query; fitrace run -q ./steps query'
    assert_equal "$(runs | wc -w) $(grep -c 'the trace is in' <<<"$output")" "3 2"
    assert_equal "$(find fitrace.data -name '*.yaml' | wc -l)" 1
}

@test "it works from an installation with a space in its path" {
    while each_stack openmpi mpich; do
        compile steps.c
        mkdir 'my tools'
        cp -r "$BUILD/bin" "$BUILD/lib" 'my tools'
        run -0 limited 'my tools/bin/fitrace' run "$MPIRUN" -n 2 ./steps query
        assert_equal "$(listed fitrace.data/latest)" "$(files_of rank-{0,1})"
    done
}

# with_settings LAUNCHER_OPTION...: both ranks are traced, with the setting, and see KEPT.
with_settings() {
    rm -rf fitrace.data
    KEPT=yes FITRACE_YAML=off run -0 traced "$@" ./steps query print KEPT
    assert_equal "$output" $'KEPT=yes\nKEPT=yes'
    assert_equal "$(listed fitrace.data/latest)" "rank-0.journal rank-1.journal"
}

@test "Hydra's options that withhold the environment still let the library through" {
    use_steps mpich
    with_settings -genvnone -genv KEPT yes -n 2
    with_settings -genvlist KEPT -n 2
    with_settings -n 2 -envlist KEPT
    with_settings -genv LD_PRELOAD libm.so.6 -n 2
}

@test "a program's arguments stay as they are, even if they read like a launcher's options" {
    local words=(-envlist a -env LD_PRELOAD b -x LD_PRELOAD=c -genvnone)
    while each_stack; do
        run -0 traced -n 1 echo "${words[@]}"
        assert_equal "$output" "${words[*]}"
    done
    use_stack mpich
    run -0 traced -n 1 -l echo "${words[@]}"
    assert_equal "$output" "[0] ${words[*]}"
}

@test "-H as the first option is not taken for -h" {
    use_stack openmpi
    run -0 traced -H localhost -n 1 printenv FITRACE_DIR
    assert_equal "$output" "$(pwd -P)/fitrace.data"
}

@test "Open MPI's own ways to pass variables, which exclude each other, still work" {
    while each_stack openmpi openmpi5; do
        compile steps.c
        with_settings -x KEPT -x LD_PRELOAD=libm.so.6 -n 2
        with_settings --mca mca_base_env_list KEPT -n 2
        OMPI_MCA_mca_base_env_list=KEPT with_settings -n 2
        mkdir .openmpi
        printf '# site settings\r\nmca_base_env_list = KEPT\n' >.openmpi/mca-params.conf
        HOME=$PWD with_settings -n 2
    done
}
