load common

# pingpong PROVIDER ENDPOINT_TYPE, in a network of its own, where its fixed port is free.
pingpong() {
    # shellcheck disable=SC2016
    FITRACE_RUN=$1 limited unshare -rn bash -ec '
        ip link set lo up
        LD_PRELOAD=$LIBFITRACE "$@" &
        until [[ $(ss -Hltn) ]]; do kill -0 $!; sleep 0.05; done
        LD_PRELOAD=$LIBFITRACE "$@" 127.0.0.1
        wait $!' - fi_pingpong -p "$1" -e "$2" -I 3 -S 64
}

@test "fi_pingpong is traced on tcp, shm, sockets and udp" {
    need fi_pingpong ip ss
    unshare -rn true || skip "network namespaces are not permitted"
    for pair in tcp:msg shm:rdm sockets:rdm udp:dgram; do
        pingpong "${pair%:*}" "${pair#*:}"
        check "${pair%:*}" <<'END'
one, other = processes()
for trace, peer in (one, other), (other, one):
    assert trace.event("start")["fabric_providers"] == [sys.argv[1]]
    sends = trace.calls(like("fi_t?(send|inject)"), ret=0)
    assert len(sends) >= 3
    assert {send["peer"] for send in sends} <= set(peer.event("start")["fabric_addresses"])
    assert len(trace.calls("fi_cq_read", completes=bool)) >= 3
END
    done
}

@test "transfers lie inside MPI calls, with their peer's rank" {
    while each_stack ofi; do
        compile ping.c
        traced -n 2 ./ping
        check <<'END'
trace = merged()
for send in trace.calls("MPI_Send"):
    assert trace.inside(send).calls(like("fi_t(send|inject).*"), ret=0, peer=bool, peer_rank=1)
receive = trace.calls("MPI_Recv")[-1]
post = trace.inside(receive).calls(like("fi_trecv.*"))[0]
assert any(post["id"] in call.get("completes", []) for call in trace.inside(receive))
assert len(trace.calls("MPI_Send")) == 2 and trace.event("start", rank=0)["libfabric"]
assert all(finding["severity"] == "note" for finding in findings())
END
    done
}
