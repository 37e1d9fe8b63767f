# Adds the layer in ./toy to a copy of the tree, as docs/adding-a-layer.md says, and traces with it.
load ../helpers

TREE=$BATS_FILE_TMPDIR/tree
export LIBFITRACE=$TREE/build/lib/libfitrace.so
PATH=$TREE/build/bin:$PATH
TOY=(-L"$BATS_FILE_TMPDIR" -ltoy "-Wl,-rpath,$BATS_FILE_TMPDIR")

# The copy starts with the objects of the real build, so only what the layer changes is compiled.
setup_file() {
    need automake
    local options
    mkdir -p "$TREE/build"
    cp -a "$SOURCE"/{Makefile.am,configure.ac,aclocal.m4,configure,build-aux,docs,src,tests,wrappers} "$TREE"
    chmod -R u+w "$TREE"
    cp -r "$BATS_TEST_DIRNAME/toy" "$TREE/wrappers"
    sed -i '/^include wrappers\/gen\/build.mk/i include wrappers/toy/build.mk' "$TREE/Makefile.am"

    cd "$TREE" && limited automake
    eval "options=($("$BUILD/config.status" --config))"
    cd build && limited ../configure -q --disable-dependency-tracking "${options[@]}" >/dev/null
    (cd "$BUILD" && find src wrappers lib/fitrace \( -name '*.so' -o -name '*.o' -o -name .dirstamp \) \
        ! -name 'lib_fitrace_*' -exec cp -p --parents -t "$TREE/build" {} +)
    make_in . generated/call_names.inc
    make_in . -j2 bin/fitrace lib/libfitrace.so lib/fitrace/toy.so 2>warnings
    assert_equal "$(cat warnings)" ""

    cd "$BATS_FILE_TMPDIR" && OUTPUT=libtoy.so compile_plain toy.c -shared -fPIC
}

@test "a layer that is only a table gives calls, handle names, lines and leaks" {
    compile_plain boxes.c "${TOY[@]}"
    run -0 preloaded ./boxes
    assert_equal "$output" "0 1 1"
    check <<'END'
validate(merged())
(trace,) = processes()
expected = [
    {"call": "toy_open", "args": {"name": "closed", "box": "box1"}, "ret": "TOY_OK",
     "at": line_of("boxes.c", '"closed"')},
    {"call": "toy_open", "args": {"name": "leaked", "box": "box2"}},
    {"call": "toy_put", "args": {"box": "box1", "size": 60}, "ret": "TOY_OK"},
    {"call": "toy_put", "ret": "TOY_FULL", "at": line_of("boxes.c", "70")},
    {"call": "toy_close", "args": {"box": "box1"}},
]
assert len(trace.calls()) == len(expected), trace.names()
for call, pattern in zip(trace.calls(), expected):
    expect(call, pattern)
expect(trace.event("leak"), {"kind": "box", "handles": ["box2"], "at": line_of("boxes.c", '"leaked"')})
END
}

@test "its calls are filtered by name, when they are recorded and when they are read" {
    compile_plain boxes.c "${TOY[@]}"
    run -0 preloaded FITRACE_CALLS=toy_put ./boxes
    assert_equal "$output" "0 1 1"
    check <<'END'
(trace,) = processes()
assert [(each["call"], each["args"]["box"]) for each in trace.calls()] == [("toy_put", "box1")] * 2
END
    preloaded ./boxes
    check <<'END'
assert merged("--calls", "toy_open").calls().names() == ["toy_open"] * 2
END
    run preloaded FITRACE_CALLS=toy_opne ./boxes
    assert_contains "$output" "FITRACE_CALLS=toy_opne matched none"
}

@test "beside MPI its calls are summarised, and do not count as MPI" {
    use_stack openmpi
    compile boxes.c -DWITH_MPI "${TOY[@]}"
    traced -n 2 ./boxes
    check <<'END'
assert rank(1).names() == ["MPI_Init", *["toy_open"] * 2, *["toy_put"] * 2, "toy_close", "MPI_Barrier", "MPI_Finalize"]
summary = json.loads(fitrace("summary", "--format", "json"))
expect(summary["calls"], {"toy_open": {"count": 4}, "toy_put": {"count": 4, "bytes": 260}})
in_mpi = sum(each["mpi_seconds"] for each in summary["ranks"])
assert abs(in_mpi - summary["calls"]["MPI_Barrier"]["seconds"]) < 1e-8, summary
assert summary["run"]["libfabric"] is None

(leak,) = findings()
assert f"""1 box made by toy_open at {line_of("boxes.c", '"leaked"')}""" in json.dumps(leak), leak
events = json.loads(fitrace("export", "--to", "chrome", "-o", "-"))["traceEvents"]
assert {each["cat"] for each in events if each.get("name") == "toy_put"} == {"toy"}
END
}

@test "a program finds the library's functions only where the library is" {
    compile_plain optional.c -D_GNU_SOURCE -fPIC -ldl
    run -0 preloaded ./optional
    assert_equal "$output" "weak 0, dlsym 0"
    run -0 preloaded ./optional "$BATS_FILE_TMPDIR/libtoy.so"
    check <<'END'
(trace,) = processes()
expect(trace.call("toy_open"), {"args": {"name": "loaded"}, "at": line_of("optional.c", '"loaded"')})
END
    compile_plain optional.c -D_GNU_SOURCE -fPIC -ldl -Wl,--no-as-needed "${TOY[@]}"
    run -0 preloaded ./optional
    assert_equal "$output" "weak 1, dlsym 1"
}
