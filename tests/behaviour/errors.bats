#!/usr/bin/env bats
# Failed calls give the program what they give it untraced.
# shellcheck disable=SC2154

load ../helpers
load ../crash/common

# The status, the program's lines and MPICH's own message, less its code and addresses.
ending() {
    echo "status $status"
    grep -aE '^(returned|Abort\(|Fatal error)' <<<"$output" | sed -E 's/0x[0-9a-f]+|\([0-9]+\)//g' |
        sort || true
}

fails_as_untraced() {
    compile failing.c -Wno-stringop-overflow
    run limited ./failing "$1"
    local wanted
    wanted=$(ending)
    run preloaded ./failing "$1"
    assert_equal "$(ending)" "$wanted"
}

@test "an extension that fitrace does not wrap returns its error" {
    use_stack mpich5
    fails_as_untraced extension
    assert_contains "$output" "returned class 12"
}

@test "MPI_ERRORS_ABORT and a fatal MPI_File_open end the process as they do untraced" {
    while each_stack mpich mpich5; do
        fails_as_untraced abort
        ((status))
        fails_as_untraced open
        ((status))
    done
}

@test "a failed MPI_Waitall without statuses leaves the handles that it leaves untraced" {
    while each_stack mpich mpich5 abi; do
        fails_as_untraced waitall
        assert_contains "$output" "returned with request 0 null"
        [[ $MPI == mpich ]] || check <<'END'
unfinished = [each["message"] for each in findings() if "never completed" in each["message"]]
assert len(unfinished) == 1 and "MPI_Recv_init" in unfinished[0], unfinished
END
    done
}

@test "a fatal error in MPI_Waitany or MPI_Waitsome names its request under the standard ABI" {
    use_stack abi
    compile ../crash/requests.c -Wno-stringop-overflow
    for way in waitany waitsome; do
        rm -rf fitrace.data
        run ! preloaded ./requests "$way"
        check <<<'merged().event("error", class_="MPI_ERR_TRUNCATE", fatal=True, index=1)'
    done
}

@test "each error of a loop is recorded, but only the first few and a fatal one have a backtrace" {
    use_stack mpich
    fails_as_untraced loop
    check <<'END'
errors = merged().events("error")
sends = [("backtrace" in error) for error in errors if error["function"] == "MPI_Send"]
assert sends == [True] * 8 + [False] * 92 + [True], sends
expect(errors[99], {"class": "MPI_ERR_RANK", "message": bool, "at": line_of("failing.c", "99, 0")})
expect(errors[100], {"function": "MPI_Barrier", "backtrace": bool})
END
}
