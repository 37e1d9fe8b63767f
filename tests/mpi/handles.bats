load ../helpers

@test "each kind of handle has a name, a site and its facts, and leaks are grouped by site" {
    while each_stack all; do
        compile objects.c
        run -0 traced -n 2 ./objects
        check <<'END'
first, second = rank(0), rank(1)


def made(call, parameter, trace=first):
    return trace.where(name=call["args"][parameter])[-1]


def runs(*pairs):
    return [{"type": name, "count": count} for name, count in pairs]


expect(first.call("MPI_Initialized")["args"], {"flag": False})
expect(first.call("MPI_Finalized")["args"], {"flag": True})
expect(first.call("MPI_Wtime"), {"ret": lambda seconds: float(seconds) >= 0})

expect(first.call("MPI_Comm_split")["args"], {"color": "MPI_UNDEFINED", "newcomm": "MPI_COMM_NULL"})
identities = [
    [made(call, "newcomm", trace)["identity"] for name in ("dup", "idup", "create_group")
     for call in trace.calls(f"MPI_Comm_{name}")] for trace in (first, second)]
assert identities[0] == identities[1] and len(set(identities[0])) == 4, identities
copy = first.call("MPI_Comm_dup")
expect(made(copy, "newcomm"), {"label": 'halo: "x"', "made_by": copy["id"], "size": 2,
                               "parent": "MPI_COMM_WORLD", "at": line_of("objects.c", "Comm_dup")})
expect(first.call("MPI_Comm_test_inter"), {"args": {"comm": copy["args"]["newcomm"]},
                                           "in": first.calls("MPI_Comm_free")[0]["id"]})
reverse = first.call("MPI_Group_range_incl")
expect(reverse["args"], {"ranges": [[1, 0, -1]]})
expect(made(reverse, "newgroup"), {"members": [{"first": 1, "count": 2, "stride": -1}]})

expect(made(first.call("MPI_Type_vector"), "newtype"),
       {"size": 24, "extent": 48, "contiguous": False, "signature": runs(("MPI_INT", 6))})
record = runs(("MPI_INT", 6), ("MPI_DOUBLE", 1), ("MPI_INT", 1), ("MPI_CHAR", 2))
expect(made(first.call("MPI_Type_create_struct"), "newtype"), {"signature": record, "repeat": 1})
expect(made(first.call("MPI_Type_contiguous"), "newtype"),
       {"signature": record, "repeat": 4, "size": 152})
expect(first.where(name="MPI_INT")[0], {"size": 4, "signature": runs(("MPI_INT", 1))})
expect(first.call("MPI_Type_get_contents")["args"],
       {"array_of_integers": [4], "array_of_addresses": []})
expect(first.call("MPI_Pack"), {"args": {"position": 4}, "position_after": 8})

opening = first.call("MPI_File_open")
assert sorted(opening["args"]["amode"]) == ["MPI_MODE_CREATE", "MPI_MODE_RDWR"]
expect(made(opening, "info"), {"entries": {"access_style": "read_once"}})
expect(made(opening, "fh"), {"filename": "data.bin",
                             "identity": second.where(name="file1")[0]["identity"]})
expect(second.call("MPI_File_write_at_all"), {"args": {"offset": 16}, "bytes": 16})
expect(first.call("MPI_File_read_at"), {"args": {"status": {"bytes": 12}}, "bytes": 12})

allocation = first.call("MPI_Win_allocate")
expect(made(allocation, "win"), {"bytes": 64, "disp_unit": 4, "flavor": "allocate",
                                 "base": allocation["args"]["baseptr"]})
expect(first.call("MPI_Put"), {"epoch": "fence", "bytes": 4, "args": {"target_disp": 3}})
expect(first.call("MPI_Win_lock"), {"epoch": "none", "args": {"lock_type": "MPI_LOCK_SHARED"}})
expect(first.call("MPI_Fetch_and_op"), {"epoch": "lock", "args": {"origin_addr": None}})
expect(first.call("MPI_Get"), {"epoch": "start"})

expect(first.call("MPI_T_cvar_get_info")["args"],
       {"name": like(".{1,7}"), "desc": None, "scope": like("MPI_T_SCOPE_.*")})
expect(first.call("MPI_T_cvar_get_index"), {"ret": like("MPI_T_ERR_.*")})

assert not first.events("handle", unknown=True)
assert {(leak["kind"], leak["count"], leak["at"]) for leak in first.events("leak")} == {
    ("comm", 2, line_of("objects.c", "/* leaked */")),
    ("request", 1, line_of("objects.c", "&forgotten"))}, first.events("leak")
END
    done
}

@test "threads that get each other's values keep their own handles" {
    while each_stack; do
        compile threads.c -pthread
        FITRACE_YAML=off run -0 traced -n 1 ./threads
        check <<'END'
trace = merged()
assert trace.counts()["MPI_Isend"] == 2 * 4 * 1500
posts = {call["id"]: call for call in trace.calls("MPI_Irecv") + trace.calls("MPI_Isend")}
sends = trace.calls("MPI_Isend", args={"dest": 0})
assert sends
for call in sends:
    assert call["bytes"] == 4 * call["args"]["tag"], call
for wait in trace.calls("MPI_Waitall"):
    own = [posts.pop(number) for number in wait["completes"]]
    assert [call["thread"] for call in own] == [wait["thread"]] * 3, (wait, own)
    assert own[0]["args"]["tag"] == wait["args"]["array_of_statuses"][0]["tag"], (wait, own)
assert not posts and not trace.events("leak") and not trace.events("handle", unknown=True)
END
    done
}

@test "memory is flat over ten million request cycles, with 100,000 requests alive" {
    while each_stack; do
        compile cycles.c -O2
        LIMIT=600 FITRACE_YAML=off FITRACE_MAX_SIZE=128M run -0 --separate-stderr \
            traced -n 1 ./cycles 10000000 100000
        [[ $output =~ ^(-?[0-9]+)\ KiB ]] || fail "no size in: $output"
        ((BASH_REMATCH[1] < 1024)) || fail "it grew by ${BASH_REMATCH[0]}"
        run -0 fitrace yaml --last 20
        assert_contains "$output" "event: end"
        refute_contains "$output" "event: leak"
    done
}

@test "a checkpoint restates pending requests and each peer's traffic" {
    while each_stack; do
        compile cycles.c -O2
        FITRACE_YAML=off FITRACE_MAX_SIZE=1M run -0 traced -n 1 ./cycles 100000 0
        check <<'END'
trace = merged()
pending = trace.events("request", recv_tag=99)[0]
expect(pending, {"function": "MPI_Irecv", "active": True, "comm": "comm1", "source": 0,
                 "recv_bytes": 4, "at": line_of("cycles.c", "&pending);")})
trace.call("MPI_Wait", completes=[pending["posted_by"]])
traffic = trace.events("traffic", comm="MPI_COMM_WORLD")[-1]
expect(traffic, {"sequence": 1})
later = Trace(trace[trace.index(traffic):])
expect(traffic["peers"][0], {"peer": 0, "sent": 100000 - later.counts()["MPI_Isend"],
                             "received": 100000 - len(later.calls("MPI_Waitall", args={"count": 2}))})
END
    done
}

@test "a loop of tests folds for each request, and the one that succeeds keeps its arguments" {
    while each_stack; do
        compile polls.c
        run -0 traced -n 2 ./polls
        check <<'END'
trace = rank(0)
one, other = trace.calls("MPI_Irecv")
tests = trace.calls("MPI_Testany")
expect(tests[0], {"repeat": 50, "args": {"array_of_requests": [one["args"]["request"]]}})
expect(tests[1], {"repeat": 70, "args": {"array_of_requests": [other["args"]["request"]]}})
expect(tests[-1], {"completes": [other["id"]],
                   "args": {"array_of_requests": [other["args"]["request"]], "flag": True}})
END
    done
}
