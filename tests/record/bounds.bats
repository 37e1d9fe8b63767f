load ../helpers
load sends

@test "twenty times FITRACE_MAX_SIZE stays within it, with set-up, ending and an exact count" {
    FITRACE_YAML=off FITRACE_MAX_SIZE=512K run -0 traced -n 1 ./sends 2000000
    said 0
    (($(stat -c %s fitrace.data/latest/rank-0.journal) <= 512 * 1024))
    check <<'END'
trace = merged()
sends = trace.calls("MPI_Send")
assert trace.names()[0] == "MPI_Init_thread" and trace.names()[-1] == "MPI_Finalize"
assert [sends[0]["args"]["tag"], sends[-1]["args"]["tag"]] == [0, 1999999]
assert len(sends) + trace.event("dropped", reason="max-size")["calls"] == 2000000
assert trace.where(event="handle", name="MPI_COMM_WORLD", restated=True)
END
}

@test "past FITRACE_MAX_YAML the file says so, and still has the last calls and the ending" {
    FITRACE_MAX_YAML=100K run -0 traced -n 1 ./sends 50000
    said 0
    (($(stat -c %s fitrace.data/latest/rank-0.yaml) < 200 * 1024))
    has_all_sends 50000
    check <<'END'
trace = rank(0)
gap = trace.index(trace.event("dropped", reason="max-yaml"))
before, after = ([c["args"]["tag"] for c in Trace(part).calls("MPI_Send")]
                 for part in (trace[:gap], trace[gap:]))
assert before == list(range(len(before))) and len(before) > 100
assert after == list(range(50000 - len(after), 50000)) and len(after) > 100
expect(trace[-1], {"event": "end"})
END
}

@test "FITRACE_CALLS keeps only the calls that it names" {
    FITRACE_CALLS='mpi_*, -MPI_SEND' run -0 traced -n 1 ./sends 10
    check <<<'assert rank(0).names() == ["MPI_Init_thread", "MPI_Finalize"]'
}

@test "fitrace yaml prints the live file, with its lines, after the program is gone" {
    cp -L sends copy
    run -0 traced -n 1 ./copy 10
    rm copy
    fitrace yaml | cmp - <(grep -v '^ *$' fitrace.data/latest/rank-0.yaml)
    check <<<'assert {c["at"] for c in rank(0).calls("MPI_Send")} == {line_of("sends.c", "the send")}'
}

@test "the YAML parses at whichever page a kill ends a write" {
    local variables=(FI_UNUSED_{1..200}"=a-value-that-makes-the-start-event-long")
    run -0 traced -n 1 env "${variables[@]}" ./sends 100
    check <<'END'
import yaml
text = open("fitrace.data/latest/rank-0.yaml", "rb").read()
assert len(text) > 5 * 4096
for end in range(4096, len(text), 4096):
    assert text[:end].endswith(b"\n"), text[end - 80:end]
    assert yaml.safe_load(text[:end])[0]["event"] == "start"
END
}

@test "a rebuilt program gives module and offset, never a wrong line" {
    cp -L sends copy
    strip --strip-debug copy
    run -0 traced -n 1 ./copy 1
    OUTPUT=other compile sends.c -pthread -O2
    cp -L other copy
    check <<<'expect(merged().call("MPI_Send"), {"at": like(r"copy\+0x[0-9a-f]+")})'
    cp -L sends copy.debug
    check <<<'expect(merged().call("MPI_Send"), {"at": line_of("sends.c", "the send")})'
}
