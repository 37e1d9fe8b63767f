#!/usr/bin/env bats
# Sends that are complete from the start cost MPI nothing, so a program can leak millions.

load ../helpers

export FITRACE_YAML=off

# leak_sends COUNT [STYLE]: memory does not depend on the count, in the rank or in diagnose.
leak_sends() {
    compile forgotten_sends.c
    run -0 --separate-stderr untraced -n 2 ./forgotten_sends 100 lost
    local untraced=$output
    run -0 --separate-stderr traced -n 2 ./forgotten_sends "$1" "${2:-lost}"
    ((output - untraced < 32)) || fail "the rank took $output MB, and $untraced MB untraced"
    run -1 limited /usr/bin/time --quiet -f %M -o peak fitrace diagnose
    (($(<peak) < 64000)) || fail "diagnose took $(<peak) KiB"
    assert_contains "$output" "rank 0 never completed the request of MPI_Isend"
    assert_contains "$output" "$(line_of forgotten_sends.c 'lost || copied ?')"
    assert_contains "$output" "this happened $1 times"
}

@test "sends that are never waited for take bounded memory, and are all counted" {
    use_stack openmpi
    leak_sends 200000
    leak_sends 50000 void
}

@test "two million of them do, on each MPI" {
    full_only
    while each_stack openmpi mpich; do
        leak_sends 2000000
    done
}

@test "many sends that are all waited for are no leak, though their handles were copied" {
    use_stack openmpi
    compile forgotten_sends.c
    run -0 traced -n 2 ./forgotten_sends 40000 copied
    check <<'END'
assert not [each for each in findings() if each["severity"] != "note"], findings()
events = merged("--rank", "0")
validate(events.events())
assert events.events("untracked") and not events.events("leak")
END
}

@test "a long array of sends keeps its names, and a leak before it is found" {
    use_stack openmpi
    compile forgotten_sends.c
    run -0 traced -n 2 ./forgotten_sends 40000 early
    check <<'END'
assert len(merged("--rank", "0", "--calls", "MPI_Waitall").call("MPI_Waitall")["completes"]) == 40000
leaks = [each for each in findings() if each["severity"] != "note"]
assert [each["sites"][0] for each in leaks] == [line_of("forgotten_sends.c", "/* early")], leaks
END
}
