#!/usr/bin/env bats
# Random correct programs, each with and without one fault. SEED and SEEDS choose others.

load cases

@test "random programs get the fault that was injected, and nothing without it" {
    local folder=$BUILD/test-programs/generated count=11
    ! is_full_suite || count=34
    rm -rf "$folder"
    mkdir -p "$folder"
    "$PYTHON" "$BATS_TEST_DIRNAME/generate.py" "$folder" "${SEED:-0}" "${SEEDS:-$count}"
    run_cases "$folder"
}
