#!/usr/bin/env bats
# Call paths: that each is the true one, what they may cost, and how the YAML shows them.

load ../helpers

# compare_routes SEED CALLS FLAG...: without -g a frame has no inlined functions, as in the oracle.
compare_routes() {
    use_stack openmpi
    OUTPUT=small.so compile_plain plugin.c -g0 -O2 -shared -fPIC
    OUTPUT=large.so compile_plain plugin.c -g0 -O2 -shared -fPIC -DFRAME=512
    compile routes.cc -g0 -DOMPI_SKIP_MPICXX "${@:3}"
    FITRACE_MAX_YAML=0 traced -n 1 ./routes "$1" "$2" >unwound 2>said
    grep -E '^[1-9][0-9]* plugins took the place' said
    check "$2" <<'END'
trace = merged()
paths = {path["name"]: path for path in trace.events("path")}
frames = {name: [f"{os.path.basename(frame['module'])}+{frame['offset']}" for frame in path["backtrace"]]
          for name, path in paths.items()}
sends, unwound = trace.calls("MPI_Send"), [line.split() for line in open("unwound")]
assert len(sends) == len(unwound) >= int(sys.argv[1]), (len(sends), len(unwound))
cuts = Counter()
for send, (tag, *wanted) in zip(sends, unwound):
    deep = len(wanted) > 127
    if not deep and re.search(r"libc.so\S+ routes\S+$", " ".join(wanted)):
        del wanted[-1]  # _start
    while not deep and wanted and wanted[-1].startswith("libc.so"):
        del wanted[-1]
    path, got = paths[send["path"]], frames[send["path"]]
    assert send["args"]["tag"] == int(tag) and got == [send["at"], *wanted[:127]], (tag, got, wanted)
    cut = ("deep" if deep else
           "no tables" if path["backtrace"][-1]["function"] == "without_tables" else None)
    assert path.get("backtrace_cut", False) == bool(cut), (tag, path)
    cuts[cut] += 1
assert len(cuts) == 3 and 200 < len(paths) < len(sends) / 4, (cuts, len(paths))
END
}

@test "every call's path is what a full unwind gives" {
    compare_routes 1 12000 -O2
}

@test "so it is with frame pointers, without optimisation and with other seeds" {
    full_only
    compare_routes 2 20000 -O2 -fno-omit-frame-pointer
    compare_routes 3 20000 -O0
    compare_routes 4 20000 -Os -no-pie
}

@test "past the limit, a new path is cut to its caller, and no call is lost" {
    use_stack openmpi
    compile many.c -O2
    FITRACE_MAX_SIZE=1M run -0 traced -n 1 ./many 11
    assert_contains "$output" "after 1024 call paths, new ones show only the immediate caller"
    check <<'END'
trace = merged()
validate(trace)
sends = trace.calls("MPI_Send", at=line_of("many.c", "MPI_Send("))
assert len(sends) == 2048 and not trace.events("dropped")
paths = {path["name"]: path for path in trace.events("path")}
first, last = paths[sends[0]["path"]], paths[sends[-1]["path"]]
assert [frame["function"] for frame in first["backtrace"]] == ["descend"] * 12 + ["main"], first
expect(first, {"backtrace_cut": None})
expect(last, {"backtrace_cut": True, "backtrace": lambda frames: len(frames) == 1})
assert len({send["path"] for send in sends}) == 1024
END
}

@test "memory stays bounded with a million distinct paths" {
    full_only
    use_stack openmpi
    compile many.c -O2
    FITRACE_MAX_YAML=200M traced -n 1 ./many 20 >peaks
    /usr/bin/time -f %M -o reader fitrace summary --format json >summary.json
    check <<'END'
before, after = map(int, open("peaks"))
assert after - before < 40 << 10, (before, after)
assert int(open("reader").read()) < 100 << 10, open("reader").read()
assert os.stat(f"{LATEST}/rank-0.journal").st_blocks * 512 < 16 << 20
expect(json.load(open("summary.json"))["calls"]["MPI_Send"], {"count": 1 << 20})
END
}

@test "each output defines the paths that it uses, once and first, also after a kill" {
    use_stack openmpi
    cat >killed.c <<'END'
#include <mpi.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
static void helper(void) { MPI_Barrier(MPI_COMM_SELF); }
int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    for (int round = 0; round < 2; round++) {
        helper(); /* in both rounds */
        while (!round && system("grep -qs MPI_Barrier fitrace.data/latest/rank-0.yaml"))
            usleep(100000);
        if (!round)
            usleep(100000);
    }
    helper(); /* once */
    raise(SIGKILL);
}
END
    compile killed.c
    run ! limited fitrace run "$MPIRUN" -n 1 ./killed
    check <<'END'
def callers(trace):
    paths = {}
    for item in trace:
        if item.get("event") == "path":
            assert item["name"] not in paths, item
            paths[item["name"]] = item["backtrace"]
        elif "call" in item:
            assert item["path"] in paths, item
    assert set(paths) == {call["path"] for call in trace.calls()}, paths
    return [f"killed.c:{paths[call['path']][1]['line']}" for call in trace.calls("MPI_Barrier")]

wanted = [line_of("killed.c", "in both")] * 2 + [line_of("killed.c", "once")]
for trace in rank(0), merged(), merged("--calls", "MPI_Barrier"), parse(fitrace("yaml")):
    assert callers(trace) == wanted, trace
assert callers(merged("--last", "2")) == wanted[1:]
END
}
