load common

@test "every slot, function, member and constant in the headers is in the tables" {
    "$PYTHON" "$BATS_TEST_DIRNAME/against_headers.py" "$(pkg-config --variable=includedir libfabric)"
}

@test "every function that programs call is exported at every version that libfabric has" {
    exports() {
        nm -D --defined-only "$1" | grep -o 'fi_[a-z0-9_]*@.*' | tr -s @ | sort -u
    }
    use_libfabric_2
    for file in "$(pkg-config --variable=libdir libfabric)" "$STACK_CACHE/mpich5/lib"; do
        lacking=$(comm -23 <(exports "$file/libfabric.so.1") <(exports "$LIBFITRACE") | cut -d@ -f1)
        assert_equal "$(xargs <<<"$lacking")" \
            "fi_log fi_log_enabled fi_log_ready fi_param_define fi_param_get"
    done
}

agrees_with_tostr() {
    play oracle >oracle.txt
    "$PYTHON" "$BATS_TEST_DIRNAME/against_tostr.py" "${library[@]}"
}

@test "decoded values agree with fi_tostr for every provider" {
    agrees_with_tostr
}

@test "decoded values agree with fi_tostr on libfabric 2, additions included" {
    use_libfabric_2
    agrees_with_tostr
    check <<'END'
attr = merged().events("attr")[0]["fi_info"]["domain_attr"]
assert {"max_ep_auth_key", "max_group_id", "max_cntr_value"} <= attr.keys()
END
}

@test "a failed fi_getinfo shows its hints and no result" {
    run -1 play faults big-inject
    check <<'END'
trace, = processes()
call = trace.call("fi_getinfo", ret="-FI_ENODATA", args={"info": None, "version": "1.11"})
expect(trace.event("attr", name_=call["args"]["hints"])["fi_info"], {
    "caps": ["FI_TAGGED"], "ep_attr": {"type": "FI_EP_RDM"}, "tx_attr": {"inject_size": 1 << 24},
    "fabric_attr": {"prov_name": "tcp"}})
END
}

@test "addresses are readable, however they came into the AV" {
    play objects addresses sockets
    check <<'END'
trace = merged()
inserted = trace.call("fi_av_insert", args={"count": 100})["args"]["addr"]
assert inserted == [f"127.0.0.1:{port}" for port in range(5000, 5100)]
assert [call["peer"] for call in trace.calls("fi_trecv")] == ["127.0.0.1:5099", "127.0.0.1:4004"]
assert trace.events("attr", fi_info={"dest_addr": "[::1]:4006"})
END
}

@test "auth keys and connection data stay out of the journal unless asked for" {
    for scenario in auth-key connection; do
        play objects "$scenario"
        run -1 grep -ra -e open-sesame -e 6f70656e2d736573616d65 fitrace.data/latest/
        grep -q ': hidden' fitrace.data/latest/*.yaml
        FITRACE_SECRETS=show play objects "$scenario"
        grep -q 6f70656e2d736573616d65 fitrace.data/latest/*.yaml
    done
}

@test "variables that carry job keys stay out of the journal, also when libfabric lists them" {
    export FI_PSM2_UUID=open-sesame FI_CXI_COLL_MCAST_TOKEN=open-sesame SLINGSHOT_VNIS=open-sesame
    export OMPI_MCA_orte_precondition_transports=open-sesame
    play objects parameters
    run -1 grep -ra open-sesame fitrace.data/latest/
    check <<'END'
values = {each["name"]: each["value"] for each in merged().call("fi_getparams")["args"]["params"]}
assert values["FI_TCP_IFACE"] == "lo" and values.get("FI_PSM2_UUID", "hidden") == "hidden"
END
    FITRACE_SECRETS=show play objects parameters
    grep -q open-sesame fitrace.data/latest/*.yaml
}

@test "the line is the user's, with and without optimisation" {
    for level in -O0 -O2; do
        OPTIMISE=$level play objects alias sockets
        check <<'END'
trace = merged()
expect(trace.call("fi_allocinfo"), {"at": line_of("net.h", "fi_allocinfo")})
expect(trace.call("fi_ep_alias"), {"at": line_of("objects.c", "fi_ep_alias")})
expect(trace.calls("fi_send")[0], {"at": line_of("objects.c", "fi_send")})
assert all(call["at"].startswith(("net.h:", "objects.c:")) for call in trace.calls())
END
    done
}
