load common

# finds SCENARIO KIND TEXT [FILE:CODE...]: the first finding is an error of that kind that says TEXT
# and names exactly the lines with that code; and the correct twin has no error or warning.
finds() {
    PMI_RANK=3 run -1 play faults "$1"
    first_finding "${@:2}"
    FIXED=1 is_clean "$1"
}

first_finding() {
    check "$@" <<'END'
kind, text, *lines = sys.argv[1:]
first = findings()[0]
expect(first, {"kind": kind, "severity": "error", "ranks": [3], "message": lambda m: text in m})
assert set(first["sites"]) == {line_of(*line.split(":", 1)) for line in lines}, first
END
}

is_clean() {
    play faults "$1"
    check <<<'assert all(finding["severity"] == "note" for finding in findings()), findings()'
}

GETINFO=faults.c:fi_getinfo

@test "no-provider names the hint to relax" {
    finds big-inject no-provider "tx_attr->inject_size = 16777216 cannot be met" $GETINFO
    finds missing-capability no-provider "leave out [FI_ATOMIC]" $GETINFO
    finds wrong-type no-provider "ep_attr->type = FI_EP_MSG" $GETINFO
    finds misspelt-hint no-provider 'misspelling of "sockets"' $GETINFO
}

@test "no-provider names each of two bad hints" {
    finds two-bad-hints no-provider "domain_attr->cq_data_size = 64" $GETINFO
    PMI_RANK=3 run -1 play faults two-bad-hints
    first_finding no-provider "rx_attr->iov_limit = 1000" $GETINFO
}

@test "no-provider tells a misspelt FI_PROVIDER from absent hardware" {
    PMI_RANK=3 FI_PROVIDER=tpc run -1 play faults any-provider
    first_finding no-provider 'misspelling of "tcp"' $GETINFO
    PMI_RANK=3 FI_PROVIDER=gni run -1 play faults any-provider
    first_finding no-provider "hardware or driver is absent" $GETINFO
    FI_PROVIDER=tcp is_clean any-provider
}

@test "no-provider asks again at abort, and comes before the crash" {
    ulimit -c 0
    PMI_RANK=3 ABORT=1 run -134 play faults big-inject
    first_finding no-provider "tx_attr->inject_size" $GETINFO
}

@test "no-provider explains a failed MPI_Init" {
    while each_stack openmpi+ofi mpich5+ofi; do
        compile ping.c
        FI_PROVIDER=tpc run ! traced -n 2 ./ping
        check <<'END'
expect(findings()[0], {"kind": "no-provider", "severity": "error", "ranks": bool,
                       "sites": lambda sites: line_of("ping.c", "MPI_Init") in sites,
                       "message": lambda text: 'misspelling of "tcp"' in text})
END
    done
}

@test "a failed probe followed by success, and a cancelled receive, are no findings" {
    is_clean fall-back
    check <<<'assert not merged().events("probe") and not findings()'
    is_clean cancel
}

@test "retry-storm names a closed peer, and a program that never polls" {
    finds peer-closed retry-storm "which rank 3 closed" faults.c:fi_tsend "faults.c:fi_close(&right.ep"
    finds never-polls retry-storm "read no completion queue" faults.c:fi_tsend
}

@test "retry-storm names the queue that its peer never reads" {
    finds target-never-reads retry-storm "never read its completion queue cq2" faults.c:fi_tsend \
        "faults.c:&unread, NULL"
}

@test "a poll for an answer names the queue that its peer never reads" {
    FIXED=1 is_clean target-never-answers
    rm -r fitrace.data
    background preloaded ./faults target-never-answers
    eventually bash -c "fitrace diagnose | grep -q 'never read its completion queue cq2'"
    check <<'END'
wanted = {line_of("faults.c", "fi_inject(left"), line_of("faults.c", "&unread, NULL")}
expect(findings()[0], {"kind": "straggler", "severity": "warning", "sites": wanted.issubset})
END
}

@test "completion-error names the posting line" {
    finds short-buffer completion-error "FI_ETRUNC for fi_trecv" faults.c:fi_trecv net.h:readerr
    finds wrong-key completion-error "FI_EACCES for fi_read" "faults.c:fi_read(" net.h:readerr
    finds wrong-key-on-tcp completion-error "cancelled nothing" "faults.c:fi_read(" net.h:readerr
    finds refused completion-error "FI_ECONNREFUSED for ep1" faults.c:fi_eq_readerr
}

@test "a failed call before a failing exit is named" {
    finds key-in-use early-exit "had failed with -FI_ENOKEY" "faults.c:faulty ? 7 : 8"
}

@test "a program that polls in vain is told where, and what it posted last" {
    FIXED=1 is_clean wrong-tag
    rm -r fitrace.data
    background preloaded ./faults wrong-tag
    eventually bash -c "fitrace diagnose | grep -q 'nothing came'"
    check <<'END'
expect(findings()[0], {"kind": "straggler", "severity": "note", "message": like("(?s).*fi_cq_read.*"),
                       "sites": lambda sites: line_of("faults.c", "fi_tinject") in sites})
END
}

@test "what a killed process left open is no leak" {
    FIXED=1 play faults terminated
    check <<<'assert {finding["kind"] for finding in findings()} == {"leak"}'
    run -143 play faults terminated
    check <<<'assert merged().events("leak") and "leak" not in {each["kind"] for each in findings()}'
}

@test "busy-close names what is still open, and where it was made" {
    finds region-left-open busy-close "16 bytes" "faults.c:fi_close(&domain" faults.c:FI_REMOTE_WRITE
    finds queue-before-endpoint busy-close "ep1 (bound to it)" "faults.c:fi_close(&left.cq" \
        net.h:fi_endpoint
    finds fabric-before-domain busy-close domain1 "faults.c:fi_close(&fabric" "net.h:fi_domain("
}

@test "a note says which ranks use another provider" {
    compile_plain transfers.c -lfabric
    export FITRACE_RUN=mixed PMI_SIZE=3
    # shellcheck disable=SC2016
    preloaded bash -c 'for each in 0:tcp 1:sockets 2:tcp; do
        PMI_RANK=${each%:*} ./transfers tagged "${each#*:}" &
    done; wait'
    check <<'END'
notes = [finding for finding in findings() if "same libfabric provider" in finding["message"]]
expect(only(notes, "provider", notes), {"kind": "setup", "severity": "note", "ranks": [1]})
END
}
