load ../helpers
load languages

@test "C++: static objects start and end MPI, and an error handler throws through the wrappers" {
    while each_stack; do
        compile objects.cc
        behaves_as_untraced -n 1 ./objects
        assert_equal "${#lines[@]}" 40
        check <<'END'
trace = rank(0)
expect(trace.call("MPI_Init"), {"at": line_of("objects.cc", "MPI_Init")})
expect(trace.call("MPI_Finalize"), {"at": line_of("objects.cc", "MPI_Finalize")})
assert len(trace.calls("MPI_Send", unfinished=True)) == 40
assert len(trace.events("error", function="MPI_Send")) == 40
assert len(trace.calls("MPI_Comm_free", in_=None, ret="MPI_SUCCESS")) == 40
assert not trace.events("leak") + trace.events("dropped")
END
    done
}

@test "C++: a method of the MPI 2 bindings is one call, at the program's line" {
    # Later releases have dropped these bindings.
    while each_stack openmpi mpich; do
        for level in -O0 -O2; do
            compile classes.cc "$level" -w
            run -0 --separate-stderr traced -n 2 ./classes
            assert_equal "$output" $'ok\nok'
            check "$level" <<'END'
methods = {"Init": "Init", "Comm_rank": "Get_rank", "Comm_dup": "Dup", "Allreduce": "Allreduce",
           "Irecv": "Irecv", "Send": "Send", "Wait": "Wait", "Comm_free": "Free",
           "Finalize": "Finalize"}
# Once inlined, the queries that a method adds are the program's own.
added = ("MPI_Initialized", "MPI_Comm_test_inter") if sys.argv[1] == "-O2" else ()
expect([(call["call"], call["at"]) for call in rank(0).calls(like("MPI_.*"))
        if call["call"] not in added],
       [(f"MPI_{name}", line_of("classes.cc", f"{method}(")) for name, method in methods.items()])
END
        done
    done
}

@test "an exception that ends a rank gives its type and text" {
    ulimit -S -c 0
    use_stack mpich
    compile throws.cc
    run ! traced -n 1 ./throws noexcept
    check <<'END'
expect(rank(0).event("exception"),
       {"type": "MeshError", "message": "no mesh at s3://me:(hidden)@host\033[0m", "fatal": True})
[finding] = findings()
expect(finding, {"kind": "exception", "sites": [line_of("throws.cc", "// throws")]})
assert finding["message"].startswith("rank 0 threw MeshError: no mesh"), finding
assert "\033" not in finding["message"]
END
    run ! traced -n 1 ./throws number
    check <<<'expect(rank(0).event("exception"), {"type": "int", "message": ""})'
    run ! traced -n 1 ./throws again
    assert_contains "$output" "uncaught exception: std::range_error: from a future"

    run ! traced -n 1 ./throws abort
    check <<<'assert not rank(0).events("exception"); expect(findings()[0], {"kind": "crash"})'
    run ! traced -n 1 ./throws handled
    assert_contains "$output" "while handling MeshError: no mesh"
    assert_contains "$(fitrace diagnose)" "likely cause: rank 0 threw MeshError: no mesh"
}
