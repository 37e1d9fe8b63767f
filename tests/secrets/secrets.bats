load ../helpers

@test "no password in an argument, a hint or a URL reaches a trace, unless asked" {
    local arguments=(--token hunter2 --password=hunter2 --pass=hunter2 db://me:hunter2@host -n 4)
    while each_stack; do
        compile credentials.c
        run -0 traced -n 1 ./credentials "${arguments[@]}"
        assert_contains "$output" "the program reads hunter2"
        run -1 grep -r hunter2 fitrace.data
        check <<'END'
trace = rank(0)
shown = ["./credentials", "--token", "(hidden)", "--password=(hidden)", "--pass=(hidden)",
         "db://me:(hidden)@host", "-n", "4"]
expect(trace.event("start"), {"command": shown})
expect(trace.call("MPI_Init"), {"args": {"argv": shown}})
url = "ufs:absent/s3://me:(hidden)@host/data"
hints = {"s3_secret_access_key": "(hidden)", "endpoint": url, "cb_nodes": "2"}
assert {call["args"]["key"]: call["args"]["value"] for call in trace.calls("MPI_Info_set")} == hints
assert trace.events("handle", entries=hints)
expect(trace.call("MPI_File_open"), {"args": {"filename": url}})
END
        FITRACE_SECRETS=show run -0 traced -n 1 ./credentials "${arguments[@]}"
        check <<<'expect(rank(0).calls("MPI_Info_set")[0], {"args": {"value": "hunter2"}})'
    done
}

@test "a Python program's passwords are hidden too" {
    use_stack openmpi
    need_python mpi4py
    echo 'import sys; from mpi4py import MPI; MPI.Info.Create().Set("api_key", sys.argv[2])' >job.py
    run -0 traced -n 1 "$PYTHON" job.py --token hunter2
    run -1 grep -r hunter2 fitrace.data
    check <<<'expect(rank(0).call("MPI_Info_set"), {"args": {"key": "api_key", "value": "(hidden)"}})'
}

@test "a newline or a stray byte in a setting reaches the terminal escaped" {
    use_stack mpich
    compile ../harness/hello.c
    FITRACE_HANG=$'a\nb\x9b\xff' run -0 traced -n 1 ./hello
    assert_contains "$output" 'FITRACE_HANG=a\nb\x9b\xff is not a time'
    export FITRACE_DIR=$'one\ntwo\x9b'
    run -2 fitrace diagnose
    assert_contains "$output" 'one\ntwo\x9b'
    run -0 limited fitrace run "$MPIRUN" -n 1 ./hello
    assert_contains "$output" 'the trace is in one\ntwo\x9b/'
}
