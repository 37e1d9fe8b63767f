load common

@test "a completion names its post, and a transfer its peer, on each provider" {
    for provider in tcp shm sockets; do
        play transfers tagged "$provider"
        run -1 grep -ra payload-that fitrace.data/latest/
        check <<'END'
trace, = processes()
names = [call["args"]["addr"] for call in trace.calls("fi_getname")]
assert trace.event("start")["fabric_addresses"] == names
for function, peer, flag in ("fi_trecv", names[0], "FI_RECV"), ("fi_tsend", names[1], "FI_SEND"):
    post = trace.call(function, ret=0, peer=peer, args={"tag": 7})
    read = trace.call("fi_cq_read", completes=[post["id"]], unsure=None)
    entry, = read["entries"]
    expect(entry, {"posted_by": post["id"], "op_context": post["args"]["context"]})
    assert flag in entry["flags"]
    assert abs(post["t"] + entry["latency"] - read["t"] - read["dur"]) < 100, (post, read)
assert not trace.events("leak")
END
    done
}

@test "entries are decoded in each format" {
    for format in 0 1 2 3 4; do
        FORMAT=$format play transfers formats
        check "$format" <<'END'
trace = merged()
read = trace.call("fi_cq_read", completes=[trace.call("fi_trecv")["id"]])
members = "op_context flags len buf data tag".split()[:(1, 1, 3, 5, 6)[int(sys.argv[1])]]
assert list(read["entries"][0]) == ["posted_by", "latency", *members]
assert read["entries"][0].get("len", 64) == 64
END
    done
}

@test "a queue whose format is left to the provider shows every entry" {
    for provider in tcp shm sockets; do
        FORMAT_UNSPEC=1 play transfers many-at-once "$provider"
        check <<'END'
trace = merged()
completed = [each for read in trace.calls("fi_cq_read", completes=bool) for each in read["completes"]]
assert sorted(completed) == [post["id"] for post in trace.calls("fi_trecv", ret=0)]
assert len(completed) == 200 and not trace.calls(unsure=True)
END
    done
}

@test "no call is missed while another thread is in fi_control on its endpoint" {
    play transfers beside-control
    assert_equal "$(fitrace yaml --calls fi_trecv | grep -c 'call: fi_trecv')" 100
}

@test "message structs and vectors show their members" {
    play transfers vectors
    check <<'END'
trace, = processes()
send = trace.call("fi_tsendmsg", ret=0, peer=like(r"127\.0\.0\.1:\d+"))
expect(send["args"], {"flags": ["FI_REMOTE_CQ_DATA", "FI_COMPLETION"],
                      "msg": {"tag": 9, "data": 0x55, "iov_count": 2}})
assert [part["iov_len"] for part in send["args"]["msg"]["msg_iov"]] == [10, 20]
trace.call("fi_recv", peer=None, args={"src_addr": 0})  # undirected, so its address means nothing
END
}

@test "RMA and atomics complete, and remote data has no post" {
    play transfers one-sided
    check <<'END'
trace = merged()
atomic = trace.call("fi_fetch_atomic", ret=0, args={"datatype": "FI_UINT64", "op": "FI_SUM"})
for post in atomic, trace.call("fi_read", ret=0), trace.call("fi_writedata", ret=0):
    trace.call("fi_cq_read", completes=[post["id"]])
expect(trace.call("fi_cq_read", completes=[])["entries"][0], {"posted_by": None, "data": "0xda7a"})
trace.event("handle", name_="mr1", parent="domain1", len=8)
END
}

@test "operations that share a context are matched in order, and marked unsure" {
    play transfers same-context
    check <<'END'
trace = merged()
reads = trace.calls("fi_cq_read", completes=bool)
assert sum((read["completes"] for read in reads), []) == [c["id"] for c in trace.calls("fi_trecv")]
assert all(read.get("unsure") for read in reads[:-1]) and "unsure" not in reads[-1]
END
}

@test "selective completion gives no entry, and multi-receive many" {
    play transfers selective
    check <<'END'
trace = merged()
trace.call("fi_cq_read", completes=[trace.call("fi_sendmsg", ret=0)["id"]], unsure=None)
END
    play transfers multi-receive
    check <<'END'
trace = merged()
completed = sum((read["completes"] for read in trace.calls("fi_cq_read", completes=bool)), [])
assert completed == [trace.call("fi_recvmsg")["id"]] * 3
END
}

@test "every post is completed once, in large reads and from other threads" {
    for scenario in many-at-once other-thread; do
        play transfers "$scenario"
        check <<'END'
trace = merged()
posts = trace.calls(like("fi_t(send|recv)"), ret=0)
completed = sum((read["completes"] for read in trace.calls("fi_cq_read", completes=bool)), [])
assert len(posts) == 200 and sorted(completed) == sorted(post["id"] for post in posts)
END
    done
}

@test "an error entry has the provider's text, and can be read after its endpoint has gone" {
    run -1 play faults short-buffer
    check <<'END'
trace = merged()
expect(trace.call("fi_cq_readerr")["entries"][0], {
    "err": "FI_ETRUNC", "text": bool, "posted_by": trace.call("fi_trecv")["id"]})
END
    for provider in 'tcp;ofi_rxm' sockets; do
        assert_equal "$(play faults late-error "$provider")" 1
        check <<<'expect(merged().call("fi_cq_readerr")["entries"][0], {"err": "FI_ETRUNC"})'
    done
}

@test "retries and empty polls fold into a few items" {
    run -1 play faults peer-closed
    check <<'END'
trace, = processes()
gone = trace.calls("fi_getname")[1]["args"]["addr"]
tries = trace.calls("fi_tsend", ret="-FI_EAGAIN", peer=gone)
assert len(tries) + len(trace.calls("fi_cq_read")) <= 10 and tries.counts()["fi_tsend"] > 100
END
}

@test "triggered and deferred work run, and the provider's own calls are not shown" {
    play transfers triggered sockets
    check <<'END'
trace = merged()
trace.call("fi_sendmsg", args={"msg": {"trigger": {"cntr": "cntr1", "threshold": 1}}})
trace.call("fi_control", args={"command": "FI_QUEUE_WORK", "arg": {
    "op_type": "FI_OP_CNTR_ADD", "triggering_cntr": "cntr1", "op": {"cntr": "cntr2", "value": 10}}})
trace.call("fi_cntr_add", at=line_of("transfers.c", "fi_cntr_add"))
assert {call["thread"] for call in trace.calls()} == {0} and not trace.calls(in_=bool)
END
}

@test "a layered provider's inner calls are not shown" {
    play transfers tagged
    check <<'END'
counts = merged().counts()
expect(counts, {"fi_getinfo": 1, "fi_fabric": 1, "fi_domain": 1, "fi_cq_open": 2, "fi_freeinfo": 2})
assert not counts["fi_cq_readfrom"] and not counts["fi_dupinfo"]
END
}

@test "a forked child can use traced objects, and errno is as untraced" {
    play transfers forked
    check <<<'assert len(processes()) == 1 and merged().counts()["fi_cq_open"] == 2'
    assert_same_output "$(play transfers errno)" "$(limited ./transfers errno)"
}
