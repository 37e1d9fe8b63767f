#!/usr/bin/env bats
# Where a rank is that makes no calls.

load ../helpers
load common

# straggles SUBJECT WORDS COMMAND...: the finding has that line while the job runs, and once it has
# been killed.
straggles() {
    rm -rf fitrace.data
    background traced -n 2 "${@:3}" >/dev/null 2>&1
    comes_to_show diagnose "^  $1 is $2"
    kill_ranks
    shows diagnose "^  $1 was $2" || fail "$(fitrace diagnose)"
}

@test "a straggler's finding says where it computes" {
    use_stack openmpi
    compile places.c -O2 -fopenmp
    straggles it "computing at $(line_of places.c computes), called from main at $(line_of places.c 'to compute')$" \
        ./places block compute
    check <<'END'
event = rank(1).events("busy")[0]
expect(event, {"thread": 0, "state": "computing", "seconds": lambda s: s >= 0.7})
assert [frame["function"] for frame in event["backtrace"][:2]] == ["compute", "main"]
validate(rank(1))
assert not rank(0).events("busy")
(finding,) = [finding for finding in findings() if finding["kind"] == "straggler"]
assert line_of("places.c", "computes") in finding["sites"]
assert "compute was called" not in finding["message"]  # its line names that caller already
assert any(stack["ranks"] == [1] and stack["backtrace"][0]["function"] == "compute" for stack in finding["stacks"])
END
}

@test "a straggler's finding says where it sleeps, also where frames need their frame pointer" {
    use_stack openmpi
    compile places.c -O0 -fopenmp
    local caller
    caller=", called from main at $(line_of places.c 'to nap')$"
    [[ $(uname -m) == x86_64 ]] || caller=
    straggles it "sleeping in usleep at $(line_of places.c naps)$caller" ./places block nap
}

@test "a straggler that waits for an OpenMP worker shows the worker" {
    use_stack openmpi
    compile places.c -O2 -fopenmp
    straggles "another of its threads" "computing at $(line_of places.c computes)" ./places block openmp
    shows diagnose "it was waiting for a lock or a thread.* at places.c:"
}

@test "so does one that spins for its workers, or joins a thread" {
    full_only
    use_stack mpich
    compile places.c -O2 -fopenmp
    local words
    words="computing at $(line_of places.c computes)"
    OMP_WAIT_POLICY=active straggles "another of its threads" "$words" ./places block openmp
    straggles "another of its threads" "$words" ./places block join
    shows diagnose "it was waiting for a lock or a thread.* at $(line_of places.c joins)"
}

@test "a Fortran straggler has its line" {
    full_only
    use_stack openmpi
    compile places.f90 -O2 -fopenmp
    straggles it "computing at $(line_of places.f90 computes)" ./places compute
    straggles it "sleeping.* at $(line_of places.f90 sleeps)" ./places sleep
    straggles "another of its threads" "computing at $(line_of places.f90 computes)" ./places openmp
}

@test "a Python straggler has the line of its script" {
    need_python mpi4py
    use_stack openmpi
    local script=("$PYTHON" "$BATS_TEST_DIRNAME/places.py")
    straggles it "computing at $(line_of places.py computes)" "${script[@]}" compute
    is_full_suite || return 0
    straggles it "sleeping.* at $(line_of places.py sleeps)" "${script[@]}" sleep
    straggles "another of its threads" "computing at $(line_of places.py computes)" "${script[@]}" join
}

@test "a thread that sleeps on is written once, and one that has moved or ended is not left behind" {
    use_stack openmpi
    compile places.c -O2 -fopenmp
    background traced -n 1 ./places move
    comes_to_show stacks "sleeping in usleep"
    touch go
    comes_to_show stacks "sleeping in read"
    sleep 4
    kill_ranks
    check <<'END'
rank(0).event("busy", thread=1, state="ended")
rank(0).event("busy", thread=0, state="sleeping")
END
}

@test "routine phases of work soon get no samples, and a longer one still does" {
    full_only
    use_stack openmpi
    compile places.c -O2 -fopenmp
    background traced -n 1 ./places phases
    comes_to_show stacks "sleeping in read"
    kill_ranks
    check <<<'assert len(rank(0).events("busy")) <= 16'
}

@test "samples cut no system call short, and leave the program's signals alone" {
    use_stack mpich
    compile undisturbed.c -D_GNU_SOURCE -ldl
    local samples=40
    ! is_full_suite || samples=120
    run preloaded ./undisturbed "$samples"
    assert_equal "status $status: $output" "status 0: done"
}

@test "a sample's signal is not sent to a signal stack that is too small, or that is gone" {
    use_stack mpich
    compile signal_stack.c -D_GNU_SOURCE -ldl
    assert_equal "$(preloaded ./signal_stack sound)" "sampled"
    assert_equal "$(preloaded ./signal_stack stale)" "left alone"
    # arm64 refuses so small a stack, and without AVX-512 it may do.
    run -0 preloaded ./signal_stack tiny
}

all_have_samples() {
    [[ $(fitrace stacks | grep -Eo '=> [a-z]+( in [a-z]+)?' | xargs) == "=> computing => sleeping in read" ]]
}

@test "a job that was killed with no rank waiting says where each one was" {
    use_stack openmpi
    compile places.c -O2 -fopenmp
    background traced -n 3 ./places compute read read >/dev/null 2>&1
    eventually all_have_samples
    kill_ranks
    check <<'END'
[finding] = findings()
reads, computes = line_of("places.c", "/* reads"), line_of("places.c", "/* computes")
expect(finding["kind"], "killed")
assert f"rank 0 was computing at {computes}" in finding["message"], finding["message"]
assert f"ranks 1 and 2 were sleeping in read at {reads}" in finding["message"], finding["message"]
assert {reads, computes} <= set(finding["sites"])
END
}
