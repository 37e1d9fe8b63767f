#!/usr/bin/env bats
# Faults that may pass silently, notes on the set-up, and traces that are partial.

load cases

@test "each silent fault gets its kind, ranks and lines, and its correct twin gets none" {
    run_cases faults
}

@test "common habits that look like faults raise nothing" {
    while each_stack; do
        compile habits.c
        traced -n 3 ./habits
        check <<<'expect([one for one in findings() if one["kind"] != "setup"], [])'
    done
}

@test "messages that a hint lets overtake are no fault (on a stand-in for the network)" {
    use_stack openmpi
    OUTPUT=network.so compile overtaking.c -DNETWORK -D_GNU_SOURCE -shared -fPIC
    compile overtaking.c
    overtake() {
        limited "$MPIRUN" -n 2 env LD_PRELOAD="$LIBFITRACE:$PWD/network.so" ./overtaking "$1"
    }
    for way in set dup; do
        overtake "$way"
        check <<'END'
expect([call["bytes"] for call in rank(1).calls("MPI_Recv")], [4, 32])
expect([one for one in findings() if one["severity"] != "note"], [])
END
    done
    overtake none
    check <<<'expect(findings()[0], {"kind": "truncation"})'
}

@test "random datatypes overlap just where MPI_Unpack says that they do" {
    use_stack openmpi
    compile layouts.c
    FITRACE_YAML=off traced -n 1 ./layouts >counts
    check <<'END'
import re
overlapping, interleaved, doubled = map(int, open("counts").read().split())
assert overlapping > 200 and interleaved > 200 and doubled > 20, (overlapping, interleaved, doubled)
marks = {"buffer-overlap": "truly overlaps", "mpi-error": "/* overlaps itself"}
counts = dict.fromkeys(marks, 0)
for one in findings():
    assert line_of("layouts.c", marks[one["kind"]]) in one["sites"], one
    counts[one["kind"]] += int(re.search(r"happened (\d+) times|$", one["message"])[1] or 1)
expect(counts, {"buffer-overlap": overlapping, "mpi-error": doubled})
END
}

@test "ranks that differ in an FI_ setting get a note that names the odd one" {
    use_stack mpich
    compile steps.c
    traced -n 2 ./steps : -n 1 env FI_OFI_RXM_BUFFER_SIZE=4096 ./steps
    check <<'END'
[note] = [one for one in findings() if "differ" in one["message"]]
expect(note, {"kind": "setup", "severity": "note", "ranks": [2]})
expect(note["message"].splitlines(), ["the processes differ in FI_OFI_RXM_BUFFER_SIZE",
                                      "ranks 0 and 1: not set", 'rank 2: "4096"'])
END
}

@test "ranks with different MPI libraries get a note" {
    use_stack mpich
    OUTPUT=first compile steps.c
    use_stack mpich5
    OUTPUT=second compile steps.c
    # These two hang in MPI_Init.
    background traced -n 1 ./first 0 : -n 1 ./second 0
    eventually eval 'fitrace diagnose | grep "differ in their MPI library"'
    run fitrace diagnose
    [[ $output =~ rank\ 0:\ MPICH.*rank\ 1:\ MPICH\ Version:\ +5 ]] || fail "$output"
}

@test "more ranks than the cores that they may use get a note" {
    use_stack mpich
    compile steps.c
    core=$(taskset -pc $$ | grep -o '[0-9]*$')
    preloaded taskset -c "$core" "$MPIRUN" -n 2 ./steps
    check <<'END'
[note] = findings()
expect(note, {"kind": "setup", "severity": "note", "ranks": [0, 1],
              "message": lambda text: "2 ranks share 1 core " in text})
END
    traced -n 1 ./steps
    check <<<'expect(findings(), [])'
}

@test "the note on cores is left out under a crash" {
    use_stack mpich
    compile ../crash/fail.c
    core=$(taskset -pc $$ | grep -o '[0-9]*$')
    run ! preloaded taskset -c "$core" "$MPIRUN" -n 2 ./fail segv
    check <<<'expect([one["kind"] for one in findings()], ["crash"])'
}

@test "the note on cores is left out under a call before MPI_Init, and under a failed command" {
    use_stack mpich
    compile failures/error_before_init.c
    core=$(taskset -pc $$ | grep -o '[0-9]*$')
    job=(taskset -c "$core" "$MPIRUN" -n 2 ./error_before_init)
    run ! preloaded "${job[@]}"
    run -1 fitrace diagnose
    refute_contains "$output" "more ranks than cores"
    run -0 preloaded "${job[@]}" correct
    run -0 fitrace diagnose
    assert_contains "$output" "more ranks than cores"
    run -3 limited fitrace run sh -c '"$@"; exit 3' sh "${job[@]}" correct
    check <<<'expect([one["kind"] for one in findings()], ["failed-exit"])'
}

# says_only_that TEXT: a note has the text, and nothing is more than a note.
says_only_that() {
    check "$1" <<'END'
found = findings()
assert all(one["severity"] == "note" for one in found), found
assert any(one["kind"] == "setup" and sys.argv[1] in one["message"] for one in found), found
END
}

@test "a filtered trace says so, and raises nothing for the calls that it lacks" {
    use_stack mpich
    compile steps.c
    for calls in -MPI_Recv -MPI_Isend '-MPI_Wait*' -MPI_Bcast -MPI_Win_fence,-MPI_Win_unlock; do
        FITRACE_CALLS=$calls traced -n 2 ./steps
        says_only_that "FITRACE_CALLS left out"
    done
    compile habits.c
    FITRACE_CALLS=-MPI_Cancel traced -n 3 ./habits
    says_only_that "FITRACE_CALLS left out"
}

@test "ranks with no trace are named, and their messages are not missed" {
    use_stack mpich
    compile steps.c
    FITRACE_RANKS=0 traced -n 2 ./steps
    says_only_that "cannot be known"
}

@test "a paused trace says so, and raises nothing for the calls that it lacks" {
    use_stack mpich
    compile steps.c
    traced -n 2 ./steps 6 pause
    says_only_that "the trace of rank 1 is partial: the program paused"
}

@test "a bounded trace says so, and still shows a fault after the gap" {
    use_stack mpich
    compile steps.c
    FITRACE_YAML=off FITRACE_MAX_SIZE=256K traced -n 1 ./steps 20000
    says_only_that "FITRACE_MAX_SIZE"
    FITRACE_YAML=off FITRACE_MAX_SIZE=256K traced -n 1 ./steps 20000 stray
    check <<'END'
[fault] = [one for one in findings() if one["severity"] != "note"]
expect(fault, {"kind": "unmatched-message", "sites": [line_of("steps.c", "stray message")]})
END
}

@test "a message whose receive was dropped with its communicator is not missed" {
    use_stack mpich
    compile freed_in_gap.c
    for when in before within; do
        FITRACE_YAML=off FITRACE_MAX_SIZE=256K traced -n 2 ./freed_in_gap "$when"
        says_only_that "FITRACE_MAX_SIZE"
    done
}
