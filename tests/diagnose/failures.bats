#!/usr/bin/env bats
# Who failed first: crashes, kills, aborts, early exits and MPI errors.

load cases

@test "each failure gets its kind, ranks and lines, and its correct twin gets none" {
    run_cases failures
}

@test "a bad argument is not given as the cause of another call's error on the same line" {
    use_stack mpich
    compile errors_on_one_line.c
    run -3 traced -n 1 ./errors_on_one_line
    check <<'END'
messages = [finding["message"] for finding in findings() if finding["kind"] == "mpi-error"]
blamed = {message.split()[0]: "called MPI_Send with dest 9" in message for message in messages}
assert blamed == {"MPI_Send": True, "MPI_File_delete": False}, messages
END
}
