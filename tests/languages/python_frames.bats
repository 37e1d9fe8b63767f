#!/usr/bin/env bats
# Python's frames and exceptions in each release, through ctypes, so that none needs mpi4py.

load ../helpers

setup() {
    enter_scratch
    ulimit -S -c 0
    use_stack mpich
    library=$(pkg-config --variable=libdir mpich)/libmpich.so
}

use_python() {
    python=$STACK_CACHE/$1/bin/python
    [[ -x $python ]] || missing "conda-forge's $1"
}

# ends_as_untraced WAY
ends_as_untraced() {
    local command=("$python" "$BATS_TEST_DIRNAME/raises.py" "$library" "$1")
    run limited "${command[@]}"
    local untraced="$status: $output"
    run preloaded "${command[@]}"
    assert_equal "$status: $output" "$untraced"
}

has_frames() {
    run -0 preloaded "$python" "$BATS_TEST_DIRNAME/frames.py" "$library"
    check <<'END'
trace = merged()
paths = {event["name"]: event["backtrace"] for event in trace.events("path")}
calls = [call for call in trace.calls("MPI_Get_processor_name")
         for _ in range(call.get("repeat", 1))]
stacks = json.load(open("frames.json"))
assert len(stacks) > 180
got = [[[frame["function"], frame["file"], frame["line"]] for frame in paths[call["path"]]
        if frame.get("language") == "python"] for call in calls]
# A byte that is no UTF-8 is shown in a way of the trace's own.
plain = lambda stack: re.sub(r"/caf[^/]+/", "/caf/", json.dumps(stack))
got, stacks = sorted(map(plain, got)), sorted(map(plain, stacks))
assert got == stacks, (set(got) - set(stacks), set(stacks) - set(got), len(got), len(stacks))
assert {call["at"] for call in calls} == {line_of("frames.py", "library.MPI_Get")}

[sorting] = [path for path in paths.values() if any(f["function"] == "compare" for f in path)]
names = [frame["function"] if frame.get("language") else os.path.basename(frame["module"])
         for frame in sorting]
assert "libc.so.6" in names[names.index("compare"):names.index("<module>")], names
assert not [name for name in names if re.match("(lib)?python", name)], names
END
}

has_exceptions() {
    ends_as_untraced threads
    check <<'END'
[trace] = processes()
events = trace.events("exception")
expect([(event["type"], event["message"], event["fatal"]) for event in events],
       [("KeyError", "'first'", False), ("KeyError", "('second', 2)", False),
        ("KeyError", "'mesh'", True)])
for event in events:
    frame = event["backtrace"][0]
    assert f'{os.path.basename(frame["file"])}:{frame["line"]}' == line_of("raises.py", "# raises")
    expect(frame, {"function": "load", "language": "python"})
[finding] = findings()
expect(finding, {"kind": "exception", "sites": [line_of("raises.py", "# raises")]})
END
    ends_as_untraced exit
    check <<'END'
assert not processes()[0].events("exception")
[finding] = findings()
assert finding["kind"] == "failed-exit" and line_of("raises.py", "# leaves") in finding["sites"]
END
    run ! preloaded "$python" "$BATS_TEST_DIRNAME/raises.py" "$library" crash
    assert_contains "$output" " at $(line_of raises.py "# crashes"),"
}

@test "the distribution's Python" {
    python=$PYTHON
    has_frames
    has_exceptions
}

@test "an exception's text is bounded and hides secrets, and no code of the program's makes it" {
    python=$PYTHON
    ends_as_untraced loud
    check <<'END'
message = processes()[0].event("exception")["message"]
assert message.startswith("('s3://me:(hidden)@host \033[31m\n', 2, 'éé"), message
assert message.endswith("é...") and len(message.encode()) <= 1000
assert "\033" not in fitrace("diagnose")
END
    ends_as_untraced interrupt
    check <<<'assert not processes()[0].events("exception")'
}

@test "calls through the library's own handle are traced, but a question to another MPI ties it to nothing" {
    cat >handle.py <<'END'
import ctypes, sys
mpi = ctypes.CDLL(sys.argv[1])
mpi.MPI_Init(None, None)  # starts
mpi.MPI_Finalize()  # ends
END
    preloaded "$PYTHON" handle.py "$library"
    check <<'END'
expect([[call["call"], call["at"]] for call in processes()[0].calls()],
       [["MPI_Init", "handle.py:3"], ["MPI_Finalize", "handle.py:4"]])
END
    need_python mpi4py
    run -0 preloaded "$PYTHON" -c '
import ctypes, sys
ctypes.CDLL(sys.argv[1]).MPI_Get_version(*[ctypes.byref(ctypes.c_int())] * 2)
from mpi4py import MPI
print(MPI.COMM_WORLD.size, MPI.Get_library_version()[:8])' "$library"
    assert_contains "$output" "1 Open MPI"
}

@test "Python 3.14" {
    use_python mpi4py
    has_frames
    has_exceptions
}

@test "a Python that the program loads late has frames, and its exception does not end the job" {
    use_python mpi4py
    compile embeds.c -ldl
    PYTHONHOME=$STACK_CACHE/mpi4py run -0 preloaded ./embeds "$STACK_CACHE/mpi4py/lib/libpython3.14.so"
    check <<'END'
[trace] = processes()
expect(trace.call("MPI_Query_thread"), {"at": "<string>:2"})
expect(trace.call("MPI_Finalize"), {"at": line_of("embeds.c", "MPI_Finalize")})
expect(trace.event("exception"), {"type": "ZeroDivisionError", "fatal": False})
[finding] = findings()
expect(finding, {"kind": "exception", "severity": "warning"})
END
}

@test "Python 3.9 to 3.13" {
    full_only "needs each release from conda-forge"
    for release in 3.9 3.10 3.11 3.12 3.13; do
        use_python "python$release"
        echo "$python"
        has_frames
        has_exceptions
    done
}

@test "a free-threaded Python gets native frames, and runs as it would untraced" {
    full_only "needs that build from conda-forge"
    use_python python3.14t
    ends_as_untraced threads
    check <<'END'
[trace] = processes()
assert not trace.events("exception")
frames = [frame for event in trace.events("path") for frame in event["backtrace"]]
assert frames and not [frame for frame in frames if "language" in frame]
END
}
