load common

@test "each kind of operation is recorded, and tied to its completion" {
    compile_plain traffic.c -O2 -lucp
    for folder in $(ucx_libraries); do
        LD_LIBRARY_PATH=$folder run -0 preloaded ./traffic all
        assert_equal "$output" "done"
        check <<'END'
trace, = processes()
start = trace.event("start")
assert re.match(r"1\.\d+\.\d+", start["ucx"]) and len(start["ucx_addresses"]) == 2
init = trace.call("ucp_init_version", ret="UCS_OK", at=like(r"(traffic.c|ucp.h):\d+"))
assert list(init["args"]["params"]) == ["field_mask", "features", "request_size", "request_init"]
assert "UCP_FEATURE_AMO64" in init["args"]["params"]["features"]
ep = trace.event("handle", parent="ucp_worker1", peer=start["ucx_addresses"][0])
assert ep["transports"] and all(re.fullmatch(r"\w+/memory\d*", each) for each in ep["transports"])
assert trace.calls("ucp_ep_create")[0]["args"]["params"]["address"] == "hidden"
expect(trace.call("ucp_rkey_pack"), {"args": {"memh": "ucp_mem1", "rkey_buffer_p": "hidden"}})

receive = trace.call("ucp_tag_recv_nbx", at=line_of("traffic.c", "by callback"), bytes=1 << 20)
assert list(receive["args"]["param"]) == ["cb", "user_data"] and receive["ret"] == "UCS_INPROGRESS"
expect(trace.call("ucp_tag_recv_nbx_callback", completes=[receive["id"]])["args"],
       {"request": receive["request"], "user_data": receive["args"]["param"]["user_data"],
        "tag_info": {"sender_tag": 7, "length": 1 << 20}})
sent = trace.call("ucp_send_nbx_callback", completes=[trace.calls("ucp_tag_send_nbx")[0]["id"]])
assert trace.inside(sent).names() == ["ucp_request_free"]
assert trace.inside(sent)[0]["at"] == sent["at"]  # a tail call, which returns into fitrace
at_once = trace.call("ucp_tag_recv_nb", bytes=8)
assert trace.inside(at_once).names() == ["ucp_tag_recv_callback"]  # and not libucp's own calls
assert trace.inside(at_once)[0]["completes"] == [at_once["id"]]
short = trace.call("ucp_tag_recv_nbx", at=line_of("traffic.c", "too short"))
trace.call("ucp_request_check_status", completes=[short["id"]], ret="UCS_ERR_MESSAGE_TRUNCATED")
trace.event("failure", posted_by=short["id"], posted_at=short["at"])

posts = [call["id"] for call in trace.calls(request=bool)]
assert sorted(id for call in trace.calls() for id in call.get("completes", [])) == posts
trace.call("ucp_am_recv_callback", args={"header_length": 3, "length": 5})
trace.call("ucp_stream_send_nbx", bytes=12)
trace.call("ucp_atomic_op_nbx", bytes=8, args={"opcode": "UCP_ATOMIC_OP_ADD", "rkey": "ucp_rkey1"})
assert trace.counts()["ucp_worker_progress"] > 2000 and len(trace) < 300
assert [leak["handles"] for leak in trace.events("leak")] == [["ucp_rkey1"]]
validate(merged())
END
    done
}

@test "an endpoint through a listener gets its transports once it is connected" {
    compile_plain traffic.c -O2 -lucp
    for folder in $(ucx_libraries); do
        UCX_TLS=tcp LD_LIBRARY_PATH=$folder run -0 preloaded ./traffic socket
        check <<'END'
trace, = processes()
address, = trace.event("start")["ucx_addresses"]
assert address.startswith("127.0.0.1:")
assert [each.get("transports") for each in trace.events("handle", peer=address)] == [None, ["tcp/lo"]]
request = trace.call("ucp_listener_conn_callback")
trace.inside(request).call("ucp_ep_create", peer=like(r"127\.0\.0\.1:\d+"), ret="UCS_OK")
END
    done
}

@test "callbacks beyond the trampolines, and those of a filtered trace, still reach the program" {
    compile_plain traffic.c -O2 -lucp
    run -0 preloaded ./traffic many
    check <<'END'
assert 100 < merged().counts()["ucp_tag_recv_nbx_callback"] <= 256
END
    FITRACE_CALLS='ucp_ep_*' run -0 preloaded ./traffic all
    check <<'END'
assert all(name.startswith("ucp_ep_") for name in merged().names())
END
}

@test "the tables have each function, constant and member of each UCX's headers" {
    for folder in $(ucx_libraries); do
        include=$(pkg-config --variable=includedir ucx)
        [[ $folder != "$STACK_CACHE"/* ]] || include=$folder/../include
        "$PYTHON" -B "$BATS_TEST_DIRNAME/against_headers.py" "$SOURCE" "$include" >probe.c
        gcc -fsyntax-only -I"$include" probe.c
    done
}

@test "an MPI on UCX gives the same results, and its trace holds both layers" {
    while each_stack openmpi mpich mpich5 openmpi5; do
        use_ucx
        compile exchange.c
        assert_same_output "$(traced -n 2 ./exchange)" "$(untraced -n 2 ./exchange)"
        check <<'END'
trace = rank(0)
other = rank(1).event("start")["ucx_addresses"]
peers = {each["name"] for each in trace.events("handle", transports=bool, peer=lambda p: p in other)}
sends = trace.calls("MPI_Send") + trace.calls("MPI_Ssend")
assert len(sends) == 5
for send in sends:
    post = trace.inside(send).call(like("ucp_tag_send.*"), bytes=send["bytes"])
    assert post["args"]["ep"] in peers
assert any(post["id"] in call.get("completes", []) for call in trace.calls())
assert trace.counts()["MPI_Iprobe"] == 2000 and len(trace.calls("MPI_Iprobe")) < 50
assert len(trace.calls("ucp_worker_progress")) < 500 and not trace.events("leak")
assert all(finding["severity"] == "note" for finding in findings())
END
    done
}

@test "ucx_perftest is traced" {
    need ucx_perftest ip ss
    unshare -rn true || skip "network namespaces are not permitted"
    # In a network of its own, its fixed port is free.
    # shellcheck disable=SC2016
    FITRACE_RUN=perftest UCX_TLS=tcp run -0 limited unshare -rn bash -ec '
        ip link set lo up
        LD_PRELOAD=$LIBFITRACE ucx_perftest &
        until [[ $(ss -Hltn) ]]; do kill -0 $!; sleep 0.05; done
        LD_PRELOAD=$LIBFITRACE ucx_perftest 127.0.0.1 -t tag_lat -n 20 -w 0 -s 64
        wait $!'
    [[ $output =~ Final:\ +20\  ]]
    check <<'END'
one, other = processes()
for trace, peer in (one, other), (other, one):
    assert len(trace.calls(like("ucp_tag_send_nbx?"), bytes=64)) >= 20
    ep = trace.event("handle", transports=["tcp/lo"])
    assert ep["peer"] in peer.event("start")["ucx_addresses"]
END
}

@test "a process without UCX finds none, and loads nothing for it" {
    run -0 preloaded "$PYTHON" -c '
import ctypes
print(hasattr(ctypes.CDLL(None), "ucp_init_version"), "ucx.so" in open("/proc/self/maps").read())'
    assert_equal "$output" "False False"
}
