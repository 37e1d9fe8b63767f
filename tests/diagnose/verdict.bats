#!/usr/bin/env bats
# The verdict on a long run, which comes from its end. The cases hold it to the whole run's.

load ../helpers

@test "a long run's verdict comes first and once, and --quick stops at it" {
    use_stack openmpi
    compile long_run.c -w
    FITRACE_YAML=off run limited fitrace run "$MPIRUN" -n 2 ./long_run crash
    assert_contains "$output" "searching the whole run for other faults"

    run -1 fitrace diagnose
    assert_contains "${lines[0]}" "error: rank 1 crashed"
    assert_equal "$(grep -c '^error: rank 1 crashed' <<<"$output")" 1
    assert_contains "${output#*searching the whole run}" "receives a message from rank 0 as another type"
    refute_contains "$output" "does not confirm"

    run -1 fitrace diagnose --quick
    assert_contains "${lines[0]}" "error: rank 1 crashed"
    assert_contains "$output" "the rest of the run was not searched"
    refute_contains "$output" "as another type"
    run -1 fitrace diagnose --quick --format json
    assert_equal "$("$PYTHON" -c 'import json, sys; print(json.load(sys.stdin)["from_checkpoints"])' <<<"$output")" 2
    check <<<'assert [one["kind"] for one in findings()][:2] == ["crash", "type-mismatch"]'
}

@test "a verdict goes back to the old message that explains a deadlock" {
    use_stack openmpi
    compile long_run.c -w
    FITRACE_YAML=off run traced -n 2 ./long_run hang
    run -1 fitrace diagnose --quick
    assert_equal "${lines[0]}" "error: deadlock between ranks 0 and 1"
    assert_contains "$output" \
        "likely cause: rank 1 sent tag 8 to rank 0 on MPI_COMM_WORLD at $(line_of long_run.c "the wrong tag")"
}
