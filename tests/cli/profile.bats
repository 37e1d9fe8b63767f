#!/usr/bin/env bats
# Time by call path: in the summary, as folded stacks, and in a diff.

load ../helpers
load runs

@test "a helper's call is one site with its function, and a path for each caller" {
    shared_run met mpich callers.c 2
    check <<'END'
summary = json.loads(fitrace("summary", "met", "--format", "json"))
[site] = [each for each in summary["sites"] if each["call"] == "MPI_Barrier"]
expect(site, {"at": line_of("callers.c", "MPI_Barrier"), "function": "meet", "count": 8})
assert all(wait["function"] in ("meet", "main") for wait in summary["waits"])
paths = [each for each in summary["paths"] if each["call"] == "MPI_Barrier"]
counts = {" ".join(frame["function"] for frame in path["backtrace"]): path["count"] for path in paths}
assert counts == {"meet prepare main": 2, "meet step main": 6}
assert abs(sum(path["seconds"] for path in paths) - site["seconds"]) < 1e-6
chain = " < ".join(f"{name} at {line_of('callers.c', text)}" for name, text in (("meet", "MPI_Barrier"), ("step", "in step")))
assert re.search(rf"(?m)^ +6 .* MPI_Barrier < {chain}", fitrace("summary", "met", "--all"))
END
}

@test "folded stacks go from main to the call, with the summary's time in microseconds" {
    shared_run met mpich callers.c 2
    fitrace export met -o mpi.folded
    check <<'END'
stacks = dict(line.rsplit(" ", 1) for line in open("mpi.folded"))
assert list(stacks) == ["main;MPI_Finalize", "main;MPI_Init", "main;prepare;meet;MPI_Barrier", "main;step;meet;MPI_Barrier"]
calls = json.loads(fitrace("summary", "met", "--format", "json"))["calls"]
assert abs(int(stacks["main;MPI_Init"]) - calls["MPI_Init"]["seconds"] * 1e6) <= 1
END
}

@test "without lines a site is its function, whose name cannot break a folded line or the terminal" {
    use_stack mpich
    compile callers.c -g0
    objcopy --redefine-sym $'meet=a;b\n\e[1m' callers odd
    traced -n 1 ./odd
    run -0 fitrace export --to folded -o -
    assert_equal "${#lines[@]}" 4
    [[ ${lines[3]} =~ ^main\;step\;a:b[^\;]+\;MPI_Barrier\ [0-9]+$ ]]
    run -0 fitrace summary --all
    assert_contains "$output" 'a;b'
    refute_contains "$output" $'\e'
    refute_contains "$output" '+0x'
}

@test "diff names the path whose time changed and the binary, also after a rebuild, and exits with 0" {
    use_stack mpich
    cp "$BATS_TEST_DIRNAME/callers.c" .
    "$MPICC" -g callers.c -o app
    FITRACE_RUN=fast traced -n 1 ./app
    sed -i '1i /* one more line */' callers.c
    "$MPICC" -g -O2 -fno-optimize-sibling-calls callers.c -o app
    STEP_MS=400 FITRACE_RUN=slow traced -n 1 ./app
    run -0 fitrace diff fast slow
    assert_contains "$output" "The binary app changed: build "
    assert_contains "$output" "Slower on rank 0: "
    run -0 fitrace diff slow fast
    assert_contains "$output" "Faster on rank 0: "
    check <<'END'
times = json.loads(fitrace("diff", "fast", "slow", "--format", "json"))["times"]
[change] = [each for each in times if each["path"].startswith("MPI_Barrier") and "step" in each["path"]]
expect(change, {"spent": "before", "ranks": [0], "a_count": 3, "b_count": 3, "b_seconds": lambda s: s >= 1.2})
assert f"step at {line_of('callers.c', 'in step')}," in change["path"]
same = json.loads(fitrace("diff", "slow", "slow", "--format", "json"))
assert same == {"differences": [], "times": [], "notes": []}
END
}
