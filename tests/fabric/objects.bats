load common

@test "objects have a parent, bindings, a provider and a site, and those left are leaks" {
    play objects leaks
    check <<'END'
trace, = processes()
expect(trace.events("handle", name_="ep2")[-1], {
    "class": "FI_CLASS_EP", "parent": "domain1", "provider": like("tcp.*"),
    "at": line_of("net.h", "fi_endpoint"),
    "bindings": [{"fid": "cq2", "flags": ["FI_RECV", "FI_SEND"]}, {"fid": "av1", "flags": []}]})
leaked = sorted(name for leak in trace.events("leak") for name in leak["handles"])
assert leaked == ["av1", "cq2", "domain1", "ep2", "fabric1"]
END
}

@test "a busy close lists what is still open" {
    run -1 play faults region-left-open
    check <<'END'
close = merged().call("fi_close", ret="-FI_EBUSY", child_count=2)
line = line_of("faults.c", "FI_REMOTE_WRITE")
assert sorted((c["name"], c["len"], c["at"]) for c in close["children"]) == [
    ("mr1", 8, line), ("mr2", 16, line)]
END
}

@test "connection events and transfers name their peer" {
    play objects connection
    check <<'END'
trace = merged()
server = trace.call("fi_getname")["args"]["addr"]
request, = trace.call("fi_eq_read", args={"event": "FI_CONNREQ"})["entries"]
trace.event("attr", name_=request["info"], fi_info={"dest_addr": request["peer"]})
trace.call("fi_connect", peer=server)
trace.call("fi_getpeer", args={"addr": server})
trace.call("fi_send", ret=0, peer=server)
trace.call("fi_recv", peer=trace.call("fi_accept")["peer"])
assert request["peer"] in trace.event("start")["fabric_addresses"]
END
}

@test "an alias is an endpoint of its own" {
    play objects alias sockets
    check <<'END'
trace = merged()
trace.event("handle", name_=trace.call("fi_ep_alias")["args"]["alias_ep"], parent="ep1")
sends = trace.calls("fi_send", ret=0, peer=bool)
assert [send["args"]["ep"] for send in sends] == ["ep3", "ep1"]
assert all(trace.calls("fi_cq_read", completes=[send["id"]]) for send in sends)
END
}

@test "the contexts of a scalable endpoint find their peer and their completions" {
    play objects scalable sockets
    check <<'END'
trace = merged()
trace.call("fi_scalable_ep_bind")
send = trace.call("fi_send", ret=0, peer=trace.call("fi_getname")["args"]["addr"])
trace.event("handle", name_=send["args"]["ep"], bindings=None, class_="FI_CLASS_TX_CTX")
trace.call("fi_cq_read", completes=[send["id"]])
END
}

@test "counters, wait sets and poll sets are traced" {
    play objects sets sockets
    check <<'END'
trace = merged()
trace.call("fi_cntr_open", args={"attr": {"wait_obj": "FI_WAIT_SET", "wait_set": "wait1"}})
trace.call("fi_wait", args={"waitset": "wait1"}, ret=0)
trace.call("fi_poll", ret=1, args={"context": [trace.call("fi_cntr_open")["args"]["context"]]})
trace.call("fi_cntr_wait", args={"threshold": 1})
trace.call("fi_cntr_read", ret=1)
assert not trace.events("leak")
END
}

@test "a collective's group, event and completion are traced" {
    play objects collective
    check <<'END'
trace = merged()
trace.call("fi_av_set", args={"attr": {"count": 1}, "set": "av_set1"})
trace.call("fi_join_collective", args={"set": "av_set1", "mc": "mc1"})
trace.call("fi_eq_read", args={"event": "FI_JOIN_COMPLETE"})
post = trace.call("fi_allreduce", ret=0, args={"datatype": "FI_UINT64", "op": "FI_SUM"})
trace.call("fi_cq_read", completes=[post["id"]])
END
}

@test "shm replaces its tables in fi_enable, and compares them in fi_close" {
    play objects shared-receive shm
    check <<'END'
trace = merged()
trace.call("fi_cq_read", completes=[trace.call("fi_send", ret=0, args={"ep": "ep3"})["id"]])
assert not trace.events("leak")
END
}

@test "a receive on a shared context completes on its endpoint's queue" {
    play objects shared-receive sockets
    check <<'END'
trace = merged()
receive = trace.call("fi_recv", args={"ep": trace.call("fi_srx_context")["args"]["rx_ep"]})
for post in receive, trace.call("fi_send", ret=0):
    trace.call("fi_cq_read", completes=[post["id"]])
END
}

@test "a receive on a shared context completes on any of its endpoints' queues" {
    play objects scattered sockets
    check <<'END'
trace = merged()
first, second = trace.calls("fi_recv", ret=0)
reads = [trace.call("fi_cq_read", completes=[post["id"]]) for post in (first, second)]
assert reads[0]["args"]["cq"] != reads[1]["args"]["cq"]
assert not any(read.get("unsure") for read in reads)
END
}

@test "tcp of libfabric 2 still knows its domain by its table" {
    use_libfabric_2
    play transfers thread-completion
    check <<'END'
trace = merged()
expect(trace.counts(), {"fi_endpoint": 2, "fi_cq_open": 2, "fi_av_open": 1, "fi_mr_reg": 1})
trace.call("fi_cq_read", completes=[trace.call("fi_tsend", ret=0)["id"]])
END
}

@test "an address of lnx shows its host and each linked provider's address" {
    use_libfabric_2
    FI_LNX_PROV_LINKS='shm+tcp;ofi_rxm:lo' play linked
    check <<'END'
trace = merged()
names = trace.calls("fi_av_insert")[0]["args"]["addr"]
for name in names:
    expect(name, like(r"lnx://[-.\w]+/fi_shm://[:\d]+\+127\.0\.0\.1:\d+"))
assert names[0] != names[1] and names == trace.event("start")["fabric_addresses"]
trace.call("fi_trecv", ret=0, peer=names[0])
trace.call("fi_tsend", ret=0, peer=names[1])
END
}

@test "a stand-in provider replaces, writes through and compares odd tables" {
    OUTPUT=libfabric.so.0 compile_plain standin.c -shared -fPIC -Wl,-soname,libfabric.so.0
    gcc -g -o habits "$BATS_TEST_DIRNAME/habits.c" ./libfabric.so.0 -Wl,-rpath,"$PWD"
    assert_same_output "$(preloaded ./habits)" "$(limited ./habits)"
    check <<'END'
trace = merged()
for name, late in ("fi_cq_read", -1002), ("fi_send", -1003), ("fi_tsend", -1004):
    assert [call["ret"] for call in trace.calls(name)] == [-1001, late, late]
assert [call["ret"] for call in trace.calls("fi_close")] == ["-FI_EBUSY", 0]
END
}
