load common
load ../cluster/testbed

teardown() {
    stop_testbed
}

@test "a UCX_TLS that cannot work is the first finding" {
    while each_stack openmpi mpich openmpi5; do
        use_ucx
        compile exchange.c
        for pair in rc:UCS_ERR_NO_DEVICE self:UCS_ERR_UNREACHABLE; do
            UCX_TLS=${pair%:*} run ! traced -n 2 ./exchange
            check "${pair%:*}" "${pair#*:}" <<'END'
first = findings()[0]
expect(first, {"kind": "no-provider", "severity": "error"})
assert f"UCX_TLS={sys.argv[1]}" in first["message"] and sys.argv[2] in first["message"], first
assert line_of("exchange.c", "MPI_Init") in first["sites"], first
END
        done
    done
}

@test "a peer that is killed in a transfer is the cause, and the endpoint's error follows" {
    compile_plain traffic.c -O2 -lucp
    for folder in $(ucx_libraries); do
        FITRACE_RUN=killed$((++number)) UCX_TLS=tcp LD_LIBRARY_PATH=$folder \
            run -3 preloaded ./traffic killed
        check <<'END'
killed, error = findings()[:2]
peer = merged().event("start", command=lambda words: words[-1] == "peer")["pid"]
expect(killed, {"kind": "killed", "message": lambda text: f"process {peer} " in text})
expect(error, {"kind": "completion-error", "sites": [line_of("traffic.c", "never received")]})
assert f"endpoint to process {peer} " in error["message"] and "tcp/lo" in error["message"], error
END
    done
    while each_stack openmpi mpich; do
        use_ucx
        compile exchange.c
        UCX_TLS=tcp,self run ! traced -n 2 ./exchange kill
        check <<'END'
expect(findings()[0], {"kind": "killed", "ranks": [1], "message": lambda text: "MPI_Ssend" in text})
END
    done
}

@test "summary, report and diff show the transports, and a host without shared memory is noted" {
    use_stack mpich
    use_ucx
    compile exchange.c
    FITRACE_RUN=shared traced -n 2 ./exchange
    FITRACE_RUN=sockets UCX_TLS=tcp,self traced -n 2 ./exchange
    [[ $(fitrace summary) =~ within\ [^\ ]+\ +UCX\ +tcp/lo\ +9\  ]]
    fitrace report -o report.html
    grep -Eq '"transports": ?"tcp[^"]+lo"' report.html
    check <<'END'
host = rank(0)[0]["host"]
route, = json.loads(fitrace("summary", "--format", "json"))["transports"]
expect(route, {"from": host, "to": host, "library": "UCX", "transports": "tcp/lo", "transfers": 9})
first = json.loads(fitrace("diff", "shared", "sockets", "--format", "json"))["differences"][0]
expect(first, {"kind": "transport", "a": like(".*/memory.*"), "b": like(".*tcp/lo")})
slow, = (each for each in findings() if each["kind"] == "slow-transport")
expect(slow, {"severity": "note", "ranks": [0, 1], "message": lambda text: "UCX_TLS=tcp,self" in text})
assert not [each for each in findings("shared") if each["kind"] == "slow-transport"]
END
}

@test "TCP between hosts with RDMA is a warning (on a stand-in for the kernel's list of devices)" {
    full_only "makes three hosts"
    start_testbed
    for port in mlx5_0/ports/1:'4: ACTIVE' mlx5_1/ports/1:'1: DOWN' rxe0/ports/1:'4: ACTIVE'; do
        mkdir -p "standin/infiniband/${port%%:*}"
        echo "${port#*:}" >"standin/infiniband/${port%%:*}/state"
    done
    cp -a /sys/class/net standin/
    for node in node1 node2; do
        on "$node" mount --bind "$BATS_TEST_TMPDIR/standin" /sys/class
    done
    while each_stack mpich mpich5+ofi; do
        compile exchange.c
        use_testbed_network
        run -0 on node1 UCX_TLS=tcp,self UCX_NET_DEVICES=eth0 \
            fitrace run "$MPIRUN" -host node1:1,node2:1 -n 2 ./exchange
        check <<'END'
assert rank(1)[0]["rdma_devices"] == ["mlx5_0:1"]
first = findings()[0]
expect(first, {"kind": "slow-transport", "severity": "warning", "ranks": [0, 1]})
assert "from node1 to node2 went over TCP" in first["message"], first
assert re.search(r"node1 -> node2 +(UCX +tcp/eth0|libfabric +tcp)", fitrace("summary"))
END
    done
}
