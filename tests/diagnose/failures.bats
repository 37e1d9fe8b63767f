#!/usr/bin/env bats
# Who failed first: crashes, kills, aborts, early exits and MPI errors.

load cases

@test "each failure gets its kind, ranks and lines, and its correct twin gets none" {
    run_cases failures
}
