#!/usr/bin/env bats
# Crash reports: the line, the event, and an end like the untraced one.
# shellcheck disable=SC2154

load ../helpers
load common

# crashes WAY SIGNAL [thread]. One rank, because with more Hydra's status depends on a race.
crashes() {
    local at
    at=$(line_of fail.c "$1 here")
    [[ $1 != segv ]] || at=$(line_of fail.c "inlined store")
    same_end -n 1 ./fail "$1" ${3:+"$3"}
    assert_line "$output" "crash: $2.* at $at.*, on .*, pid [0-9]+"
    check "$2" "$at" <<'END'
crash = rank(0).event("crash", signal=sys.argv[1])
places = [f"{os.path.basename(frame.get('file') or '')}:{frame.get('line')}" for frame in crash["backtrace"]]
assert sys.argv[2] in places, places
assert not any(re.search(r"libfitrace|/lib/fitrace/", frame.get("module") or "") for frame in crash["backtrace"])
END
}

@test "a crash gives frames, last calls and pending requests, and its peer's call is known" {
    while each_stack; do
        compile fail.c
        run ! traced -n 2 ./fail segv
        assert_contains "$output" "[fitrace rank 1] crash: SIGSEGV (SEGV_MAPERR) at $(line_of fail.c "inlined store"), address 0x0, on "
        assert_line "$output" "#0 store at $(line_of fail.c "inlined store") \(inlined\)"
        assert_line "$output" "#1 segv at $(line_of fail.c "segv here")"
        assert_line "$output" "pending: request[0-9]+ from MPI_Irecv\(.*tag: 77.* at $(line_of fail.c MPI_Irecv)"
        assert_line "$output" "last calls, newest first: MPI_Barrier at $(line_of fail.c MPI_Barrier); MPI_Irecv"
        refute_contains "$output" "[fitrace rank 0]"
        refute_contains "$output" "polling"
        [[ $MPI_FAMILY != openmpi ]] || assert_contains "$output" "Process received signal"
        check <<'END'
expect(rank(1).event("crash"), {"signal": "SIGSEGV", "address": 0, "thread": 0, "pending_count": 1})
rank(1).call("MPI_Barrier")
merged().call("MPI_Wait", rank=0, unfinished=True)
END
    done
}

@test "each fatal signal is reported at its line" {
    while each_stack; do
        compile fail.c
        crashes segv SIGSEGV
        crashes bus SIGBUS
        crashes ill SIGILL
        crashes abort SIGABRT
        crashes trap SIGTRAP
        # Only x86 traps an integer division by zero.
        [[ $(uname -m) != x86_64 ]] || crashes fpe SIGFPE
    done
}

# with_library NAME: builds ./fail, linked to that source as a shared library.
with_library() {
    OUTPUT=lib$1.so compile "$1.c" -shared -fPIC
    compile fail.c -L. -Wl,--no-as-needed "-l$1" -Wl,-rpath,.
}

@test "a crash and an abort are reported after a library's constructor has called MPI" {
    while each_stack; do
        with_library asks_early
        crashes segv SIGSEGV
        run ! traced -n 1 ./fail mpi-abort
        assert_line "$output" "#0 mpi_abort at $(line_of fail.c MPI_Abort)"
    done
}

@test "the report and diagnose name the same line in the user's own library" {
    use_stack mpich
    with_library solver
    run ! traced -n 1 ./fail library
    at=$(line_of solver.c "in the library")
    assert_line "$output" "crash: SIGSEGV .* at $at,"
    run -1 fitrace diagnose
    assert_contains "$output" "crashed with SIGSEGV at $at"
}

has_ended() {
    [[ $(ps -o stat= -p "$1") != [^Z]* ]]
}

@test "the helper of a killed rank writes nothing once the launcher has returned" {
    need ps pgrep flock
    use_stack openmpi
    compile "$SOURCE/tests/matrix/job.c"
    background traced -n 2 ./job sleep
    yaml=fitrace.data/latest/rank-1.yaml
    eventually grep -q MPI_Allreduce "$yaml"
    pid=$(check <<<'print(rank(1).event("start")["pid"])')

    # The lock holds the helper up just before it completes the YAML.
    exec {lock}<"$yaml"
    flock "$lock"
    kill -TERM "$pid"
    find_helper() { helper=$(pgrep -P "$(pgrep -P "$pid")"); }
    eventually find_helper
    kill -KILL "$pid"
    wait "$JOB" || true
    cp "$yaml" before
    exec {lock}<&-
    eventually has_ended "$helper"
    cmp before "$yaml"
}

@test "a stack overflow is reported, on the main thread and on another" {
    ulimit -S -s 8192
    while each_stack; do
        compile fail.c
        crashes overflow "SIGSEGV" thread
        assert_line "$output" "crash: SIGSEGV \(stack overflow\).*, tid [0-9]+"
        crashes overflow "SIGSEGV"
        assert_line "$output" "#[01] overflow at .*, and 12[0-9] more times"
    done
}

@test "a call through NULL names the caller" {
    while each_stack; do
        compile fail.c
        crashes null SIGSEGV
        assert_line "$output" "crash: SIGSEGV \(call through a bad pointer\)"
        assert_line "$output" "#2 fail at $(line_of fail.c dispatch)"
    done
}

@test "a crash inside malloc is reported" {
    while each_stack; do
        compile fail.c
        # Open MPI's handler would wait for the heap's lock for ever, traced or not.
        OMPI_MCA_opal_signal='' crashes heap SIGABRT
    done
}

@test "the report comes before a library's handler can hang or exit" {
    use_stack openmpi
    compile fail.c
    background traced -n 1 ./fail heap 2>stderr
    eventually grep -q "crash: SIGABRT at $(line_of fail.c "heap here")" stderr
    stop_background_jobs

    use_stack openmpi+ofi
    unset IPATH_NO_BACKTRACE HFI_NO_BACKTRACE
    crashes segv SIGSEGV
}

@test "a crash inside MPI names the call and its arguments" {
    while each_stack; do
        compile fail.c
        crashes inside SIGSEGV
        assert_line "$output" "in progress on thread 0: MPI_Allreduce\(sendbuf: 0x8, .* at $(line_of fail.c "inside here")"
        check <<<'rank(0).call("MPI_Allreduce", unfinished=True)'
    done
}

@test "a crash names the call that another thread is in" {
    while each_stack; do
        compile fail.c
        crashes beside SIGSEGV
        assert_line "$output" "in progress on thread 1: MPI_Reduce_local\(.* at $(line_of fail.c MPI_Reduce_local)"
    done
}

@test "an uncaught exception is reported where it was thrown" {
    while each_stack openmpi mpich; do
        compile throw.cc
        same_end -n 1 ./throw
        assert_line "$output" "uncaught exception: std::runtime_error: too fine at $(line_of throw.cc "throw std")"
        assert_line "$output" "#[0-9]+ solver::Grid::refine.* at $(line_of throw.cc "throw std")"
    done
    use_stack mpich
    compile throw.cc
    run ! traced -n 1 ./throw in library
    local line
    line=$(line_of throw.cc ".at(1)")
    assert_line "$output" \
        "crash: SIGABRT, in std::vector::at, called from solver::Grid::refine at $line, on "
}

@test "libunwind does not take over C++ unwinding" {
    use_stack mpich
    compile throw.cc
    run -0 traced -n 1 ./throw exit
    assert_equal "$output" "destructor ran"
}

@test "Fortran names are demangled, and gfortran's handler still runs" {
    while each_stack openmpi mpich; do
        compile fail.f90 -J "$BATS_TEST_TMPDIR"
        same_end -n 1 ./fail
        assert_line "$output" "#0 (grid::)?refine at $(line_of fail.f90 "cell = 1")"
        assert_contains "$output" "Program received signal SIGSEGV"
    done
}

@test "Python's fault handler still runs" {
    need_python mpi4py
    use_stack openmpi
    same_end -n 1 "$PYTHON" -X faulthandler -c 'from mpi4py import MPI; import ctypes; ctypes.string_at(8)'
    assert_contains "$output" "Fatal Python error"
    assert_line "$output" "crash: SIGSEGV \(SEGV_MAPERR\), in ctypes's string_at, .* at <string>:1, address 0x8,"
}

@test "stripped code gives module, offset and build id, and its line once the debug file is there" {
    need objcopy
    while each_stack; do
        compile fail.c -Wl,--build-id
        objcopy --only-keep-debug fail fail.debug
        objcopy --strip-all --add-gnu-debuglink=fail.debug fail
        mv fail.debug elsewhere
        same_end -n 1 ./fail abort
        assert_line "$output" "crash: SIGABRT at fail\+0x[0-9a-f]+, on "
        assert_line "$output" "#[0-9]+ fail\+0x[0-9a-f]+ \(build id [0-9a-f]{40}\)"
        refute_contains "$output" "fail.c"
        check <<'END'
own = [frame for frame in rank(0).event("crash")["backtrace"] if frame["module"].endswith("fail")]
assert own and not any(frame.get("function") for frame in own), own
END
        mv elsewhere fail.debug
        check <<'END'
frames = merged().event("crash")["backtrace"]
line = int(line_of("fail.c", "abort here").split(":")[1])
assert any(matches(frame, {"function": "abrt", "line": line}) for frame in frames), frames
END
    done
}

@test "a job that writes twenty times FITRACE_MAX_SIZE is still fully explained" {
    while each_stack; do
        compile fail.c
        FITRACE_MAX_SIZE=1M FITRACE_MAX_YAML=1M same_end -n 1 ./fail flood
        assert_line "$output" "crash: SIGSEGV .* at $(line_of fail.c "flood here")"
        assert_line "$output" "pending: request[0-9]+ from MPI_Irecv.* at $(line_of fail.c MPI_Irecv)"
        assert_line "$output" "last calls, newest first: MPI_Send"
        (($(stat -c %s fitrace.data/latest/rank-0.journal) <= 1 << 20))
        check <<'END'
rank(0).event("crash")
expect(findings()[0], {"kind": "crash", "sites": lambda at: line_of("fail.c", "flood here") in at})
END
    done
}

# Sets $status and $output.
crash_pause_and_go() {
    rm -f output
    FITRACE_PAUSE=100 background traced -n 1 ./fail segv >output 2>&1
    eventually grep -q "paused for 100 s on $(hostname), pid" output
    check <<<'rank(0).event("crash")'
    kill -TERM "$(sed -n 's/.*gdb -p //p' output)"
    status=0
    wait "$JOB" || status=$?
    output=$(<output)
}

@test "FITRACE_PAUSE holds the rank until it is told to go" {
    while each_stack; do
        compile fail.c
        for_its_status run untraced -n 1 ./fail segv
        wanted=$status
        for_its_status crash_pause_and_go
        assert_equal "$status" "$wanted"
    done
}
