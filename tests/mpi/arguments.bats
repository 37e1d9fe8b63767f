load ../helpers

@test "point-to-point calls show their arguments, statuses and what they complete" {
    while each_stack all; do
        compile messages.c
        run -0 traced -n 2 ./messages
        check <<'END'
first, second = rank(0), rank(1)
expect(first.event("start"), {"mpi_version": like(r"\d\.\d"), "mpi_library": like(".*MPI.*"),
                              "mpi_thread_level": "MPI_THREAD_SINGLE"})
expect(first.call("MPI_Init"), {"args": {"argc": 1, "argv": ["./messages"]}})
expect(first.call("MPI_Send", args={"tag": 7}), {
    "args": {"count": 8, "datatype": "MPI_INT", "dest": 1, "comm": "MPI_COMM_WORLD"},
    "bytes": 32, "ret": "MPI_SUCCESS", "at": line_of("messages.c", "1, 7,")})
expect(first.call("MPI_Send", args={"tag": 9}), {"args": {"dest": "MPI_PROC_NULL"}, "bytes": 0})
expect(second.call("MPI_Recv"), {"bytes": 32, "args": {
    "source": "MPI_ANY_SOURCE", "tag": "MPI_ANY_TAG", "status": {"source": 0, "tag": 7, "bytes": 32}}})
expect(second.call("MPI_Get_count")["args"], {"status": {"tag": 8, "bytes": 24}, "count": 3})
expect(second.call("MPI_Mprobe")["args"], {"message": "message1", "status": {"bytes": 24}})
expect(second.call("MPI_Mrecv"), {"args": {"message": "message1"}, "bytes": 24})
expect(first.call("MPI_Sendrecv"), {"bytes": 12, "args": {"status": {"source": 1, "bytes": 8}}})


def posted(name, tag):
    return first.call(name, args={"tag": tag})


def completing(*posts):
    return first.call(bool, completes=[post["id"] for post in posts])


receive, send = posted("MPI_Irecv", 20), posted("MPI_Isend", 20)
wait = completing(receive, send)["args"]
expect(wait["array_of_requests"],
       [receive["args"]["request"], "MPI_REQUEST_NULL", send["args"]["request"]])
assert [status.get("source") for status in wait["array_of_statuses"]] == [1, None, None]

assert first.counts()["MPI_Testany"] == first.counts()["MPI_Test"] == 500
assert len(first.calls("MPI_Testany") + first.calls("MPI_Test")) < 20
expect(completing(posted("MPI_Irecv", 22)), {"call": "MPI_Waitany", "args": {"index": 2}})
expect(completing(posted("MPI_Irecv", 21))["args"], {"outcount": 1, "array_of_indices": [1]})
expect(completing(posted("MPI_Irecv", 23))["args"], {"status": {"cancelled": True}})

names = [posted(name, 30)["args"]["request"] for name in ("MPI_Recv_init", "MPI_Send_init")]
starts = first.calls("MPI_Startall", args={"array_of_requests": names}, bytes=16)
assert len(starts) == 3
for start in starts:
    expect(completing(start, start)["args"], {"array_of_requests": names})
assert "completes" not in first.call("MPI_Wait", args={"request": names[0]})

waits = [completing(posted("MPI_Isend", tag))["id"] for tag in (43, 42, 41, 40)]
assert waits == sorted(waits)
completing(*(posted("MPI_Isend", tag) for tag in (50, 51, 52, 53)))

assert not first.calls("MPI_Issend")
first.event("dropped", reason="paused")
expect(first.calls("MPI_Wait")[-1], {"completes": lambda ids: len(ids) == 1})
assert not first.events("leak") + second.events("leak")
END
    done
}

@test "collectives read only what is significant, at its true length" {
    while each_stack all; do
        compile collectives.c
        run -0 traced -n 3 ./collectives
        check <<'END'
ranks = [rank(number) for number in range(3)]


def each(name, *patterns):
    for trace, pattern in zip(ranks, patterns):
        expect(trace.call(name), pattern)


each("MPI_Bcast", *[{"args": {"root": 1, "count": 5}, "bytes": 20}] * 3)
unread = {"recvbuf": None, "recvcounts": None, "displs": None, "recvtype": None}
each("MPI_Gatherv", {"args": unread, "bytes": 4}, {"args": unread, "bytes": 8}, {
    "args": {"sendbuf": "MPI_IN_PLACE", "sendcount": None, "recvcounts": [1, 2, 3],
             "displs": [0, 4, 8]}, "bytes": 24})
each("MPI_Allreduce", {"args": {"sendbuf": "MPI_IN_PLACE", "op": "MPI_MAX"}, "bytes": 16})
each("MPI_Reduce_scatter", {"bytes": 28}, {"bytes": 32}, {"bytes": 36})
each("MPI_Alltoallw", {"args": {"sendtypes": ["MPI_CHAR", "MPI_INT", "MPI_DOUBLE"]}, "bytes": 16})
each("MPI_Iallgather", {"bytes": 32})
each("MPI_Wait", {"completes": [ranks[0].call("MPI_Iallgather")["id"]]})
each("MPI_Scatterv",
     {"args": {"root": "MPI_PROC_NULL", "sendcounts": None, "recvcount": None}, "bytes": None},
     {"args": {"root": 0, "sendcounts": None, "recvcount": 1}, "bytes": 4},
     {"args": {"root": "MPI_ROOT", "sendcounts": [1], "recvbuf": None}, "bytes": 4})

bridges = [trace.where(name="comm2")[0] for trace in ranks]
assert len({bridge["identity"] for bridge in bridges}) == 1
even = [{"first": 2, "count": 2, "stride": -2}]
expect(bridges[0], {"own_rank": 1, "members": even, "remote_size": 1})
expect(bridges[1], {"own_rank": 0, "remote_members": even})

each("MPI_Cart_get", {"args": {"maxdims": 4, "dims": [3], "periods": [False], "coords": [0]}})
expect(ranks[0].where(name="comm3")[0], {"sources": ["MPI_PROC_NULL", 1]})
each("MPI_Neighbor_alltoallv", {"args": {"sendcounts": [2, 2], "rdispls": [0, 4]}})
each("MPI_Dist_graph_create_adjacent", {"args": {"sourceweights": "MPI_UNWEIGHTED"}})
expect(ranks[0].where(name="comm4")[0],
       {"topology": "MPI_DIST_GRAPH", "sources": [2], "destinations": [1]})
each("MPI_Neighbor_allgather", {"bytes": 24})
END
    done
}

@test "constants of every other kind go by name, and wide numbers stay whole" {
    while each_stack all; do
        compile kinds.c
        run -0 traced -n 1 ./kinds
        check "$MPI_FAMILY" <<'END'
trace = rank(0)
for name, arguments in {
    "Init_thread": {"required": "MPI_THREAD_FUNNELED", "provided": like("MPI_THREAD_.*")},
    "Type_create_darray": {
        "array_of_distribs": ["MPI_DISTRIBUTE_BLOCK", "MPI_DISTRIBUTE_CYCLIC"],
        "array_of_dargs": ["MPI_DISTRIBUTE_DFLT_DARG", 2], "order": "MPI_ORDER_FORTRAN"},
    "Type_get_envelope": {"combiner": "MPI_COMBINER_DARRAY", "num_datatypes": 1},
    "Type_size_x": {"size": 96},
    "Type_create_resized": {"lb": -8, "extent": 1 << 40},
    "Type_match_size": {"typeclass": "MPI_TYPECLASS_REAL", "datatype": like("MPI_(REAL8|DOUBLE.*)")},
    "Get_address": {"address": trace.call("MPI_Get_address")["args"]["location"]},
    "Comm_split_type": {"split_type": "MPI_COMM_TYPE_SHARED", "info": "MPI_INFO_NULL"},
    "Comm_compare": {"result": "MPI_CONGRUENT"},
    "Comm_get_attr": {"comm_keyval": "MPI_TAG_UB", "flag": True},
    "Dims_create": {"dims": [0, 3]},
    "Dist_graph_create_adjacent": {"sourceweights": [7], "reorder": False},
    "Topo_test": {"status": "MPI_DIST_GRAPH"},
    "Win_fence": {"assert": lambda flags: set(flags) == {"MPI_MODE_NOPRECEDE", "MPI_MODE_NOSUCCEED"}},
    "File_seek": {"offset": 1 << 33, "whence": "MPI_SEEK_SET"},
    "T_cvar_get_info": {"verbosity": like("MPI_T_VERBOSITY_.*"), "bind": like("MPI_T_BIND_.*")},
    "T_pvar_get_index": {"var_class": "MPI_T_PVAR_CLASS_TIMER"},
    "Buffer_detach": {"buffer_addr": trace.call("MPI_Buffer_attach")["args"]["buffer"], "size": 1024},
    "Op_create": {"user_fn": lambda address: address > 0, "commute": False, "op": "op1"},
    "Comm_get_errhandler": {"errhandler": "MPI_ERRORS_ARE_FATAL"},
}.items():
    expect(trace.call(f"MPI_{name}")["args"], arguments)
expect(trace.call("MPI_Dims_create"), {"dims_after": [4, 3]})
if sys.argv[1] == "mpich":
    trace.call("MPI_T_event_callback_set_info", args={"cb_safety": "MPI_T_CB_REQUIRE_THREAD_SAFE"})
for call in trace.calls("MPI_Abi_get_fortran_booleans"):
    expect(call["args"], {"logical_false": lambda value: (value is not None) == call["args"]["is_set"]})
END
    done
}

check_invalid_calls() {
    compile invalid.c
    run -0 --separate-stderr untraced -n 1 ./invalid "$@"
    expected=$output
    assert_contains "$expected" "done"
    run -0 --separate-stderr traced -n 1 ./invalid "$@"
    assert_equal "$output" "$expected"
    check <<'END'
trace = rank(0)
expect(trace.call("MPI_Send", args={"tag": 0}), {"ret": "MPI_ERR_RANK"})
expect(trace.call("MPI_Send", args={"tag": 1}), {"ret": "MPI_ERR_COUNT", "bytes": None})
expect(trace.call("MPI_Send", args={"tag": 2}), {"args": {"datatype": "MPI_DATATYPE_NULL"}})
expect(trace.call("MPI_Recv")["args"], {"comm": "MPI_COMM_NULL", "status": None})
expect(trace.call("MPI_Comm_size")["args"], {"size": None})
expect(trace.call("MPI_Type_indexed")["args"], {"array_of_blocklengths": None, "newtype": None})
expect(trace.calls("MPI_Waitall")[0]["args"], {"array_of_requests": None})
expect(trace.calls("MPI_Waitall")[1], {"completes": [trace.call("MPI_Irecv")["id"]]})
if trace.calls("MPI_Waitall")[1]["ret"] == "MPI_ERR_IN_STATUS":
    status = trace.calls("MPI_Waitall")[1]["args"]["array_of_statuses"][0]
    expect(status, {"error": "MPI_ERR_TRUNCATE", "tag": 4})
assert not trace.events("leak")
END
}

@test "NULL and invalid arguments fail in MPI as they do untraced" {
    # MPICH's library for the standard ABI itself crashes on a NULL array of handles.
    while each_stack openmpi mpich mpich5 openmpi5 impi; do
        check_invalid_calls
    done
}

@test "a call whose error went to the program's handler has failed, whatever MPI returns" {
    while each_stack openmpi mpich5 impi; do
        check_invalid_calls handled
    done
}

@test "sessions, large counts, persistent collectives and partitions are traced" {
    while each_stack mpich mpich5 abi openmpi5; do
        compile sessions.c
        run -0 traced -n 2 ./sessions
        check "$MPI_FAMILY" <<'END'
first, second = rank(0), rank(1)
expect(second.event("start"), {"rank": 1, "mpi_version": like(r"\d\.\d")})
expect(first.call("MPI_Group_from_session_pset")["args"],
       {"session": "session1", "pset_name": "mpi://WORLD"})
expect(second.where(name="comm1")[0], {
    "identity": first.where(name="comm1")[0]["identity"],
    "members": [{"first": 0, "count": 2, "stride": 1}]})
start = first.calls("MPI_Start")[0]
expect(start, {"bytes": 16, "args": {"request": first.call("MPI_Allreduce_init")["args"]["request"]}})
first.call("MPI_Wait", completes=[start["id"]])
first.call("MPI_Wait", completes=[first.call("MPI_Isendrecv")["id"]],
           args={"status": {"source": 1, "tag": 5}})
if sys.argv[1] == "mpich":
    expect(first.call("MPI_Allgatherv_c")["args"], {"recvcounts": [1, 2], "displs": [0, 4]})
    expect(first.call("MPI_Send_c")["args"], {"count": 1 << 33})
    expect(first.calls("MPI_Start")[1], {"bytes": 24})
    expect(second.call("MPI_Precv_init")["args"], {"partitions": 2, "source": 0})
assert not first.events("leak")
END
    done
}

@test "a spawn shows its command, and processes of another world as such" {
    while each_stack openmpi; do
        compile spawn.c
        run -0 traced -n 1 ./spawn
        check <<'END'
parent = rank(0)
expect(parent.call("MPI_Comm_spawn")["args"],
       {"argv": ["one", "two words"], "intercomm": "comm1", "array_of_errcodes": ["MPI_SUCCESS"]})
expect(parent.where(name="comm1")[0]["remote_members"][0], {"first": -1, "count": 1})
child = load(f"{LATEST}/world-1/rank-0.yaml")
expect(child.call("MPI_Recv"), {"args": {"comm": "comm1"}, "bytes": 4})
assert not parent.events("leak") + child.events("leak")
END
        run -0 traced -n 1 ./spawn several
        check <<'END'
expect(rank(0).call("MPI_Comm_spawn_multiple")["args"],
       {"array_of_commands": ["./spawn", "./spawn"], "array_of_argv": [["one", "two words"], []],
        "array_of_maxprocs": [1, 1], "array_of_info": ["MPI_INFO_NULL", "MPI_INFO_NULL"]})
END
    done
}
