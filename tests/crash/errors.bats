#!/usr/bin/env bats
# MPI errors and MPI_Abort: the line, the event, and a program that cannot tell.
# shellcheck disable=SC2154

load ../helpers
load common

# as_untraced PROGRAM ARG...: one rank ends as it does untraced, and prints the same. fitrace's
# lines are left in $stderr.
as_untraced() {
    # Hydra reports a failure on standard output, with a pid.
    local own='^(fatal|return|other|handler|raised|survived)'
    for_its_status run --separate-stderr untraced -n 1 "./$1" "${@:2}"
    local wanted
    wanted="status $status: $(grep -E "$own" <<<"$output" || true)"
    for_its_status run --separate-stderr traced -n 1 "./$1" "${@:2}"
    assert_equal "status $status: $(grep -E "$own" <<<"$output" || true)" "$wanted"
}

# was_fatal CLASS FUNCTION SOURCE: the error was printed and recorded, at the function's line.
was_fatal() {
    local at
    at=$(line_of "$3" "code = $2(")
    assert_line "$stderr" "error: $1 in $2 at $at, on .*, pid [0-9]+"
    refute_contains "$stderr" "] crash"
    check "$1" "$2" "$at" <<'END'
error = rank(0).events("error")[-1]
expect(error, {"class": like(sys.argv[1]), "function": sys.argv[2], "at": sys.argv[3], "fatal": True,
               "message": bool, "id": rank(0).call(sys.argv[2], unfinished=True)["id"]})
assert any(frame.get("function") == "main" for frame in error["backtrace"])
END
}

# dies CLASS FUNCTION STEP...
dies() {
    as_untraced errors "${@:3}"
    refute_contains "$output" survived
    was_fatal "$1" "$2" errors.c
}

# survives ERRORS STEP...: so many errors are recorded, and none is printed.
survives() {
    as_untraced errors "${@:2}"
    assert_contains "$output" survived
    refute_contains "$stderr" "[fitrace"
    check "$1" <<'END'
errors = rank(0).events("error")
assert len(errors) == int(sys.argv[1]), errors
for error in errors:
    expect(error, {"fatal": False, "class": bool, "message": bool, "backtrace": bool})
END
}

@test "a fatal error on a communicator, a window, a file or no object is reported" {
    while each_stack; do
        compile errors.c
        dies MPI_ERR_RANK MPI_Send init get restore get fail
        dies MPI_ERR_RANK MPI_Send init-threads fail
        dies MPI_ERR_COUNT MPI_Put init win get fail
        dies "MPI_ERR_(COUNT|ARG)" MPI_File_write init file get it=fatal get fail
        dies MPI_ERR_COUNT MPI_Type_contiguous init none fail
    done
}

@test "a fatal error on a session, or on its communicator, is reported" {
    while each_stack mpich mpich5 abi openmpi5; do
        compile errors.c
        dies MPI_ERR_ARG MPI_Group_from_session_pset session get fail
        dies MPI_ERR_RANK MPI_Send session-comm get fail
    done
}

@test "MPI_ERRORS_RETURN and the program's own handlers get the error, which is recorded once" {
    while each_stack; do
        compile errors.c
        survives 7 init world=return self=return get fail dup get fail it=own get fail split get fail \
            win it=return get fail it=own get fail none fail
        survives 3 init open-nothing file get fail it=own get fail finalize
    done
}

@test "a fatal handler stays with a duplicate, and can be set again" {
    while each_stack; do
        compile errors.c
        dies MPI_ERR_RANK MPI_Send init world=fatal dup world=return get fail
        dies MPI_ERR_RANK MPI_Send init world=return fail split it=fatal dup get fail
    done
}

# Whether these survive differs between libraries.
@test "an object with no handler of its own behaves as it does untraced" {
    local cases=("dup world=return" "world=return create" "world=own win" "self=return")
    local stacks=(openmpi mpich mpich5)
    is_full_suite && stacks=(all) cases+=("split self=own" "world=own self" "self=return none" "win world=return")
    while each_stack "${stacks[@]}"; do
        compile errors.c
        for case in "${cases[@]}"; do
            # shellcheck disable=SC2086
            as_untraced errors init $case get fail finalize
            if ((status)); then
                assert_line "$stderr" "error: MPI_ERR_.* at errors.c"
            else
                refute_contains "$stderr" "[fitrace"
            fi
        done
    done
}

@test "an error that the program raises itself is reported" {
    while each_stack; do
        compile errors.c
        dies MPI_ERR_TAG MPI_Comm_call_errhandler init raise
        dies MPI_ERR_TAG MPI_Comm_call_errhandler init self raise
        dies MPI_ERR_TAG MPI_Win_call_errhandler init win raise
    done
}

@test "a handler that aborts leaves the error, and then the abort" {
    while each_stack; do
        compile errors.c
        as_untraced errors init world=quit fail
        assert_line "$stderr" "abort: MPI_Abort with code 42 at $(line_of errors.c "abort in handler"), on "
        assert_line "$stderr" "in progress on thread 0: MPI_Send\(.*dest: 99"
        check <<'END'
error, abort = rank(0).events("error")
expect(error, {"class": "MPI_ERR_RANK", "fatal": False})
expect(abort, {"abort": True, "code": 42, "fatal": True, "backtrace": bool})
END
    done
}

@test "MPI_Abort is reported, with the untraced status" {
    while each_stack; do
        compile fail.c
        same_end -n 2 ./fail mpi-abort
        assert_contains "$output" "[fitrace rank 1] abort: MPI_Abort with code 7 at $(line_of fail.c "MPI_Abort(")"
        assert_line "$output" "pending: request[0-9]+ from MPI_Irecv"
        check <<<'expect(findings()[0], {"kind": "abort", "ranks": [1]})'
    done
}

@test "a wait names the request that failed, and where it was posted" {
    local ways=(wait:MPI_Wait "waitall-ignore:MPI_Waitall(COUNT, requests, MPI_" waitany:MPI_Waitany)
    is_full_suite && ways+=(waitall:MPI_Waitall waitsome:MPI_Waitsome testall:MPI_Testall "test:MPI_Test(")
    while each_stack; do
        compile requests.c -Wno-stringop-overflow
        for way in "${ways[@]}"; do
            same_end -n 2 ./requests "${way%%:*}"
            # Some releases overlook this error: see docs/failures.md.
            [[ $MPI != openmpi5 || $way != waitall-ignore* || $status != 0 ]] || continue
            assert_line "$output" "error: MPI_ERR_TRUNCATE in MPI_.* at $(line_of requests.c "${way#*:}"), on "
            assert_line "$output" "failed: request[0-9]+ from MPI_Irecv\(.*count: 2,.* at $(line_of requests.c "/* too short")"
        done
        run -0 traced -n 2 ./requests waitall-ignore return
        check <<'END'
post = rank(1).call("MPI_Irecv", args={"tag": 1})
rank(1).event("error", class_="MPI_ERR_TRUNCATE", fatal=False, index=1, posted_by=post["id"],
              posted_at=post["at"], request=post["args"]["request"])
END
    done
}

# What a program sees of each failure.
seen_by_ignored() {
    "$1" -n 2 ./ignored "$2" 2>/dev/null | grep returned
}

@test "a failed request whose status is ignored raises what it does untraced" {
    while each_stack all; do
        compile ignored.c -Wno-stringop-overflow
        for handler in return own; do
            wanted=$(seen_by_ignored untraced "$handler")
            assert_equal "$(wc -l <<<"$wanted")" 32
            assert_equal "$(seen_by_ignored traced "$handler")" "$wanted"
        done
    done
}

@test "a persistent receive that is too short is fatal in MPI_Waitall if it is untraced" {
    while each_stack openmpi openmpi5; do
        compile requests.c -Wno-stringop-overflow
        same_end -n 2 ./requests persistent-all
        check "$status" <<'END'
rank(1).event("error", class_="MPI_ERR_TRUNCATE", index=1, fatal=sys.argv[1] != "0")
expect(findings()[0], {"kind": "truncation"})
END
    done
}

@test "FITRACE_PAUSE holds ranks after a fatal error, and of six alike four print in full" {
    all_paused() { [[ $(grep -c "paused for" stderr) == 6 ]]; }
    while each_stack; do
        compile errors.c
        FITRACE_PAUSE=100 background traced -n 6 ./errors init fail 2>stderr
        eventually all_paused
        assert_equal "$(grep -c '^\[fitrace rank [0-5]\] error: MPI_ERR_RANK' stderr)" 6
        assert_equal "$(grep -c '\] *#[0-9]* main at' stderr)" 4
        assert_equal "$(grep -c 'as reported before$' stderr)" 2
        run ! grep -E '.\[fitrace rank' stderr
        sed -n 's/.*gdb -p //p' stderr | xargs kill -TERM || true
        wait "$JOB" && false
        check <<<'assert all(rank(number).event("error", fatal=True) for number in range(6))'
    done
}
