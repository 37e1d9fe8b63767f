#!/usr/bin/env bats
# fitrace in a project's CI: --fail-on, --suppress and SARIF.

load ../helpers
load runs

# gated OPTION... -- ARG...
gated() {
    local options=()
    while [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    limited fitrace run "${options[@]}" "$MPIRUN" -n 1 ./flawed "${@:2}"
}

@test "a job that passed gets one line if it has a silent fault, and keeps its status" {
    use_stack mpich
    compile flawed.c
    run -0 gated --
    assert_equal "${#lines[@]}" 1
    run -0 gated -- file request
    assert_contains "${lines[-1]}" 'the job passed, but `fitrace diagnose` has an error: '
    assert_contains "${lines[-1]}" "$(line_of flawed.c MPI_Irecv)"
    assert_contains "${lines[-1]}" "(and 1 more)"
    run -0 gated --quiet -- file
    assert_equal "$output" ""
}

@test "run --fail-on exits with 1 from that severity on, and keeps a failing status" {
    use_stack mpich
    compile flawed.c
    run -0 gated --fail-on error -- file
    assert_contains "$output" "warning: rank 0 never closed 1 file"
    run -1 gated --fail-on ' Warning' -- file
    assert_equal "${lines[-1]}" "fitrace: --fail-on warning fails: 1 finding in 1 run"
    run -3 gated --fail-on warning -- file fail
    echo leak >known
    run -0 gated --fail-on warning --suppress known -- file
    assert_contains "${lines[-1]}" "passes: no such finding in 1 run, and 1 suppressed"
}

@test "run --fail-on judges every job of a script, and does not pass one that left no trace" {
    use_stack mpich
    compile flawed.c
    run -1 limited fitrace run -q --fail-on warning \
        sh -c 'for fault in no file no no no; do "$0" -n 1 ./flawed $fault; done' "$MPIRUN"
    assert_equal "$output" "fitrace: --fail-on warning fails: 1 finding in 1 of 5 runs"
    run -2 fitrace run --fail-on error true
    assert_contains "$output" "could not check"
}

@test "bad options are refused before the command starts" {
    run -2 fitrace run --fail-on fatal touch started
    assert_contains "$output" "error, warning, note or never"
    run -2 fitrace run --suppress absent touch started
    assert_contains "$output" "absent: No such file"
    [[ ! -e started ]]
}

@test "diagnose --fail-on moves the severity that fails" {
    shared_run warned mpich flawed.c 1 file
    run -0 fitrace diagnose warned
    run -1 fitrace diagnose warned --fail-on warning
    run -1 fitrace diagnose warned --fail-on note
    shared_run both mpich flawed.c 1 file request
    run -1 fitrace diagnose both
    run -0 fitrace diagnose both --fail-on never
}
