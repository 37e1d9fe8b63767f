#!/usr/bin/env bats
# One folder for each run, and one file for each process.

load ../helpers
load common

@test "jobs that run at once each get one folder, for their owner alone" {
    while each_stack; do
        compile steps.c
        umask 0
        background traced -n 2 ./steps query touch first await go
        eventually test -e first
        run -0 traced -n 3 ./steps query touch go
        wait "$JOB"
        assert_equal "$(listed fitrace.data/latest)" "$(files_of rank-{0..2})"
        [[ $(runs) =~ ^steps-[0-9a-f]+\ steps-[0-9a-f]+$ ]] || fail "runs: $(runs)"
        assert_equal "$(find fitrace.data -name '*.journal' | wc -l)" 5
        assert_equal "$(find fitrace.data ! -type l -perm /077)" ""
    done
}

@test "ranks agree on a folder when the launcher does not load the library" {
    while each_stack; do
        compile steps.c
        for _ in 1 2; do
            run -0 untraced -n 3 env LD_PRELOAD="$LIBFITRACE" ./steps query
            assert_equal "$(listed fitrace.data/latest)" "$(files_of rank-{0..2})"
        done
        assert_equal "$(runs | wc -w)" 2
    done
}

@test "a finished run's name gets a suffix when it is used again" {
    while each_stack openmpi mpich; do
        compile steps.c
        for size in 2 3 1; do
            FITRACE_RUN='my run' run -0 traced -n "$size" ./steps query
        done
        assert_equal "$(runs)" "my run my run-2 my run-3"
        assert_equal "$(listed 'fitrace.data/my run')" "$(files_of rank-{0,1})"
        assert_equal "$(listed 'fitrace.data/my run-2')" "$(files_of rank-{0..2})"
        assert_equal "$(readlink fitrace.data/latest)" "my run-3"
    done
}

@test "a job's id that comes round again makes a new run" {
    use_steps
    for _ in 1 2; do
        for rank in 0 1; do
            run -0 preloaded FLUX_JOB_ID=ƒAb3 FLUX_JOB_SIZE=2 FLUX_TASK_RANK=$rank ./steps query
        done
        sleep 0.05 # a process's start is known to a hundredth of a second
    done
    local first second
    read -r first second < <(runs)
    assert_equal "$second" "$first-2"
    assert_equal "$(listed "fitrace.data/$first")" "$(files_of rank-{0,1})"
    assert_equal "$(listed "fitrace.data/$second")" "$(files_of rank-{0,1})"
}

@test "FITRACE_RUN puts a server, its client and two MPI jobs in one run" {
    use_steps
    compile_plain helper.c -lfabric
    export FITRACE_RUN=together
    background preloaded ./helper serving stop
    eventually test -e serving
    run -0 preloaded ./helper
    run -0 traced -n 2 ./steps query
    run -0 traced -n 2 ./steps query
    touch stop
    wait "$JOB"
    assert_equal "$(runs)" together
    check <<'END'
places = sorted((start["rank"], start.get("world", 0)) for start in merged().events("start"))
assert places == [(-1, 0), (-1, 0), (0, 0), (0, 1), (1, 0), (1, 1)], places
END
}

@test "many processes that start at once join one run" {
    use_steps
    export FITRACE_RUN=crowd
    # shellcheck disable=SC2016
    background preloaded sh -c 'for n in $(seq 16); do ./steps query touch up$n await go & done; wait'
    eventually ls up{1..16}
    touch go
    wait "$JOB"
    assert_equal "$(runs) $(listed fitrace.data/crowd | wc -w)" "crowd 32"
}

@test "launchers, shells and programs without MPI write nothing and are not disturbed" {
    while each_stack; do
        run -0 traced -n 2 sh -c 'ls; echo hello'
        assert_equal "$output" $'hello\nhello'
        assert_same_output "$(traced --version)" "$(untraced --version)"
        assert_equal "$(ls -A)" ""
    done
}

@test "a rank's wrapper and children are no ranks, and changing folder moves nothing" {
    while each_stack; do
        compile steps.c
        mkdir elsewhere
        run -0 traced -n 2 sh -c './steps cd elsewhere init fork sh "ls >/dev/null" finalize; true'
        assert_equal "$(runs | wc -w) $(ls -A elsewhere)" "1 "
        assert_equal "$(listed fitrace.data/latest)" "$(files_of rank-{0,1})"
        check <<<'assert not merged().calls("MPI_Initialized") and len(merged().events("end")) == 2'
    done
}

@test "a process without MPI never displaces a rank: before it, beside it or after it" {
    while each_stack openmpi mpich; do
        compile steps.c
        compile_plain helper.c -lfabric
        for script in './helper; ./steps init finalize; ./helper' \
            './helper up go & ./steps await up init touch go finalize; wait'; do
            rm -rf fitrace.data
            run -0 traced -n 1 sh -c "$script"
            assert_equal "$(runs | wc -w)" 1
            check "$(grep -o helper <<<"$script" | wc -l)" <<'END'
rank(0).call("MPI_Finalize")
helpers = [trace for trace in processes() if trace[0]["command"][0] == "./helper"]
assert len(helpers) == int(sys.argv[1]) == len(processes()) - 1
for trace in helpers:
    assert {item["rank"] for item in trace} == {-1} and trace[-1]["event"] == "end", trace
END
        done
    done
}

@test "the programs of an MPMD job share one run" {
    while each_stack; do
        compile steps.c
        cp steps other
        run -0 traced -n 1 ./steps init barrier finalize : -n 2 ./other init barrier finalize
        assert_equal "$(runs | wc -w)" 1
        check <<<'assert [trace[0]["command"][0] for trace in processes()] == ["./steps"] + ["./other"] * 2'
    done
}

@test "each spawned world has a folder of its own, and its items say so" {
    while each_stack openmpi mpich5+ofi openmpi5; do
        compile steps.c
        run -0 traced -n 1 ./steps init spawn 2 spawn 1 spawn 1 finalize
        assert_equal "$(runs | wc -w)" 1
        assert_equal "$(listed fitrace.data/latest)" \
            "$(files_of rank-0 world-1/rank-{0,1} world-{2,3}/rank-0)"
        check <<'END'
assert {item["world"] for item in rank(1, f"{LATEST}/world-1")} == {1}
assert len(merged().calls("MPI_Finalize")) == 5
assert not [finding for finding in findings() if finding["severity"] != "note"]
END
    done
}

# Each rank has a disk of its own here.
@test "folders gathered by hand from several disks read as one run" {
    while each_stack openmpi mpich; do
        compile steps.c
        cp steps other
        for size in 1 2; do
            run -0 traced -n 1 env FITRACE_DIR=disks/a/fitrace.data ./steps init barrier finalize : \
                -n "$size" env FITRACE_DIR=disks/b/fitrace.data ./other init barrier finalize
        done
        run -0 fitrace diagnose disks/a
        assert_contains "$output" "ranks 1-2 of 3 are missing"
        assert_contains "$output" "copy every host's folder"

        mkdir side-by-side flat
        cp -r disks/{a,b}/fitrace.data/*-* side-by-side
        cp disks/{a,b}/fitrace.data/latest/* flat
        cp -r disks/a/fitrace.data/latest/ inside
        cp -r disks/b/fitrace.data/latest/ inside/b
        tar -cf - disks | tar -xmf - --one-top-level=unpacked
        for folder in disks side-by-side flat inside unpacked/disks; do
            run -0 fitrace diagnose "$folder"
            [[ ${lines[0]} == "no fault found"*"(3 processes)" ]] || fail "$folder: $output"
        done
    done
}

@test "a lock left by a killed process holds nobody up" {
    use_steps
    mkdir fitrace.data
    ln -s "$(sh -c 'echo $$')@$HOSTNAME" fitrace.data/.lock
    run -0 preloaded ./steps query
    assert_equal "$(runs | wc -w)" 1
    [[ ! -L fitrace.data/.lock ]]
}
