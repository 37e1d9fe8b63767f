#!/usr/bin/env bats
# fitrace run --check. Each program makes several mistakes, and is its own correct twin.

load ../helpers

checked() {
    limited fitrace run -q --check "$MPIRUN" -n 2 "$@"
}

# Containers, virtual machines and other processors may have none, so this skips in CI too.
need_watchpoints() {
    local reason
    reason=$(fitrace diagnose | grep -o 'loads and stores were not checked.*') || return 0
    skip "$reason"
}

expect_nothing() {
    check <<<'expect([one for one in findings() if one["severity"] != "note"], [])'
}

expect_marks() {
    check "$BATS_TEST_DIRNAME" "$1" <<'END'
sys.path.append(sys.argv[1])
import marks
marks.hold(f"{sys.argv[1]}/{sys.argv[2]}", findings(), str(rank(0).event("start")["mpi_version"]))
END
}

# try_marks SOURCE FLAG...: the short suite runs -O2 on Open MPI and -O0 on MPICH.
try_marks() {
    local level
    for level in -O0 -O2; do
        [[ ${TEST_FULL-} == 1 || $MPI_FAMILY$level =~ openmpi-O2|mpich-O0 ]] || continue
        compile "$@" -w "$level"
        checked "./${1%.*}" correct
        expect_nothing
        [[ $1 == heap.c ]] || need_watchpoints
        checked "./${1%.*}"
        expect_marks "$1"
    done
}

@test "an access to a pending buffer is reported with its line and the call's" {
    while each_stack; do
        try_marks races.c -pthread
    done
}

@test "a heap buffer that is too short or gone is reported with the line of its allocation" {
    while each_stack; do
        try_marks heap.c
    done
}

@test "correct code near pending buffers raises nothing, and keeps its signals and its children" {
    while each_stack; do
        compile habits.c -O3 -march=native -w
        checked ./habits
        need_watchpoints
        expect_marks habits.c
    done
}

@test "a load counts unless an optimiser may have made it before it knew the need" {
    use_stack openmpi
    local level
    for level in -O2 $(! is_full_suite || echo -O0 -O1); do
        compile loads.c -w "$level"
        checked ./loads
        need_watchpoints
        expect_marks loads.c
    done
}

@test "a target's own store races with a put, unless a fence lies between them" {
    while each_stack; do
        compile window.c -O2
        checked ./window correct
        expect_nothing
        need_watchpoints
        checked ./window
        check <<'END'
[found] = [one for one in findings() if one["severity"] != "note"]
expect(found, {"kind": "rma-race"})
expect(set(found["sites"]), {line_of("window.c", "MPI_Put"), line_of("window.c", "memory[1] = 2")})
END
    done
}

@test "C++ gets the user's lines, and not the standard library's" {
    [[ ${TEST_FULL-} == 1 ]] || export TEST_STACKS=${TEST_STACKS:-openmpi}
    while each_stack; do
        try_marks faults.cc
    done
}

@test "Fortran's arrays are checked" {
    full_only
    while each_stack fortran_modules; do
        try_marks faults.f90
    done
}

@test "Python's buffers are checked" {
    full_only
    use_stack openmpi
    need_python mpi4py
    checked "$PYTHON" "$BATS_TEST_DIRNAME/faults.py" correct
    expect_nothing
    need_watchpoints
    checked "$PYTHON" "$BATS_TEST_DIRNAME/faults.py"
    check <<'END'
[found] = [one for one in findings() if one["severity"] != "note"]
expect(found, {"kind": "buffer-race", "ranks": [0]})
assert {line_of("faults.py", "Irecv"), line_of("faults.py", "early =")} <= set(found["sites"])
END
}

@test "without watchpoints or the heap's library, notes say so and checksums still work" {
    use_stack openmpi
    compile races.c -pthread -w -O2
    compile_plain forbid.c
    FITRACE_CHECK=Yes traced -n 2 ./forbid ./races
    check <<'END'
notes = [one for one in findings() if "not checked" in one["message"]]
expect([(one["severity"], one["ranks"]) for one in notes], [("note", [0, 1])] * 2)
assert any("loads and stores were not checked" in one["message"] for one in notes)
assert any("the heap was not checked: libfitrace-heap.so" in one["message"] for one in notes)
changes = [one for one in findings() if one["kind"] == "buffer-race"]
expect(["checksum" in one["message"] for one in changes], [True] * 5)
assert line_of("races.c", "@call store") in changes[0]["sites"]
END
}

@test "the heap's library reaches ranks that are given their own LD_PRELOAD" {
    use_stack openmpi
    compile heap.c -w -O2
    checked -x LD_PRELOAD=libm.so.6 ./heap
    expect_marks heap.c
}

@test "AddressSanitizer keeps the heap to itself" {
    full_only
    use_stack openmpi
    compile races.c -pthread -w -fsanitize=address
    ASAN_OPTIONS=detect_leaks=0 checked ./races correct
    expect_nothing
    assert_contains "$(fitrace diagnose)" "the heap was not checked: a sanitizer"
}
