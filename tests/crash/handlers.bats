#!/usr/bin/env bats
# The program's own signal handling is as it is untraced, and only a fault that kills is a crash.
# shellcheck disable=SC2154

load ../helpers
load common

setup() {
    enter_scratch
    use_stack openmpi
    compile handlers.c
}

no_crash() {
    same_alone ./handlers "$@"
    refute_contains "$stderr" "[fitrace"
    check <<<'(trace,) = processes(); assert not trace.events("crash")'
}

crash_at_the_fault() {
    same_alone ./handlers "$@"
    assert_line "$stderr" "crash: SIGSEGV \(SEGV_ACCERR\) at $(line_of handlers.c "the fault")"
    check <<<'(trace,) = processes(); expect(trace.event("crash")["backtrace"][0], {"function": "touch"})'
}

@test "a fault that the program repairs is no crash, under each MPI's handlers" {
    while each_stack; do
        compile handlers.c
        for when in early late; do
            same_end -n 1 ./handlers repair "$when" init
            assert_equal "$output" "100 hits"
        done
    done
}

@test "a handler may jump out, end the program well, or return from a raised SIGABRT" {
    for case in jump jump-then-fail end-well survive-abort; do
        no_crash "$case" early
        no_crash "$case" late
    done
}

@test "a child's crash is its own, and its handlers too" {
    no_crash child
    no_crash vfork
    assert_equal "$output" "100 hits"
}

@test "the program sees only its own actions and its own alternate stack" {
    no_crash look
    assert_contains "$output" "after one shot: was 0, is 0"
}

@test "a handler that re-raises, chains, returns once, exits or aborts leaves the first fault's report" {
    for case in reraise chain one-shot exit _exit abort; do
        crash_at_the_fault "$case" late
    done
    crash_at_the_fault reraise early
}

@test "an earlier fault that was handled is not blamed" {
    same_alone ./handlers jump-then-abort
    assert_line "$stderr" "crash: SIGABRT at $(line_of handlers.c "the abort")"
}

@test "abort() is reported when its handler returns" {
    same_alone ./handlers return-to-abort
    assert_line "$stderr" "crash: SIGABRT at $(line_of handlers.c "the act")"
}

@test "the report sends the program no SIGCHLD" {
    crash_at_the_fault no-child
}

@test "another thread cannot exit while the crash is reported" {
    FITRACE_PAUSE=0.5 background preloaded ./handlers beside-exit 2>stderr
    eventually grep -q "paused for" stderr
    touch go
    wait "$JOB" || status=$?
    assert_equal "$status" 139
}

@test "a handled SIGTERM is noted, and an ignored one stays ignored" {
    no_crash term
    check <<<'(trace,) = processes(); trace.event("signal", signal="SIGTERM", fatal=False, backtrace=len); trace.event("end")'
    same_alone ./handlers ignore early
    assert_equal "$output" survived
    same_alone ./handlers ignore late
    assert_equal "$output" survived
}

@test "the core file shows the fault itself" {
    need gdb
    [[ $(</proc/sys/kernel/core_pattern) == core* ]] || skip "core files go elsewhere on this machine"
    ulimit -S -c unlimited || skip "core files are not allowed"
    run -139 preloaded ./handlers no-child
    run -0 gdb -nx -batch -iex "set debuginfod enabled off" -ex "frame 0" ./handlers core*
    assert_contains "$output" "$(line_of handlers.c "the fault")"
}

@test "of many processes that fail alike, four print in full and the rest one line" {
    for _ in 1 2 3 4 5 6 7; do
        FITRACE_RUN=alike FITRACE_PAUSE=100 background preloaded ./handlers no-child 2>>stderr
    done
    all_paused() { [[ $(grep -c "paused for" stderr) == 7 ]]; }
    eventually all_paused
    assert_equal "$(grep -c '^\[fitrace rank -1\] crash: SIGSEGV' stderr)" 7
    assert_equal "$(grep -c '#0 touch' stderr)" 4
    assert_equal "$(grep -c 'as reported before$' stderr)" 3
    run ! grep -Ev '^\[fitrace rank -1\] [^[]*$' stderr
}

@test "without the command, the handler prints modules and offsets" {
    cp -r "$BUILD/lib" .
    LIBFITRACE=$PWD/lib/libfitrace.so run -139 preloaded ./handlers no-child
    assert_line "$output" "crash: SIGSEGV on "
    assert_line "$output" "#0 ./handlers\+0x[0-9a-f]+"
    check <<<'merged().event("crash", signal="SIGSEGV")'
}

@test "a process that calls no MPI gets no handler" {
    same_alone grep -E '^Sig(Cgt|Ign|Blk)' /proc/self/status
    [[ ! -e fitrace.data ]]
}
