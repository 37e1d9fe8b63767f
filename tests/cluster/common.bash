# shellcheck shell=bash

# A single process that calls MPI without starting it takes a few milliseconds.
use_steps() {
    use_stack "${1:-mpich}"
    compile steps.c
}

# listed FOLDER: what is in it, on one line, hidden files aside.
listed() {
    find "$1/" -mindepth 1 ! -type d ! -name '.*' ! -name latest -printf '%P\n' | sort -V | xargs
}

runs() {
    find "${1:-fitrace.data}" -mindepth 1 -maxdepth 1 -type d -printf '%P\n' | sort -V | xargs
}

# files_of STEM...: the names that listed prints for these processes.
files_of() {
    local stem
    for stem; do
        printf '%s\n' "$stem.journal" "$stem.yaml"
    done | xargs
}

# all_wait COUNT: true once so many ranks of the latest run have spent a second in `steps deadlock`.
all_wait() {
    [[ $(grep -ls 'tag: 9999' fitrace.data/latest/rank-*.yaml | wc -l) == "$1" ]]
}

# assert_heap_checked RANKS: each of them had --check on, and its library for the heap.
assert_heap_checked() {
    check "$1" <<'END'
for number in range(int(sys.argv[1])):
    environment = rank(number).event("start")["environment"]
    assert environment["FITRACE_CHECK"] == "on", environment
    assert "libfitrace-heap.so" in environment["LD_PRELOAD"], environment
assert not merged().events("unchecked", part="heap")
END
}

# Checks a run of `steps relay`: in the merged trace the token never goes back, and on the exported
# time line no hop ends before it began.
assert_causal() {
    limited fitrace export --to chrome -o timeline.json "$@" >/dev/null
    check "$@" <<'END'
hops = [call["args"]["tag"] for call in merged(*sys.argv[1:]).calls("MPI_Recv", ret="MPI_SUCCESS")]
assert len(hops) > 3 and hops == list(range(len(hops))), hops
slices = [event for event in json.load(open("timeline.json"))["traceEvents"] if event["ph"] == "X"]
sends = sorted((event for event in slices if event["name"] == "MPI_Send"), key=lambda e: e["ts"])
receives = sorted(event["ts"] + event["dur"] for event in slices if event["name"] == "MPI_Recv")
assert len(sends) == len(hops), len(sends)
for hop, (send, arrival) in enumerate(zip(sends, receives)):
    assert send["ts"] <= arrival, (hop, send, arrival)
END
}
