#!/usr/bin/env bats
# A process is called killed only on proof.
# shellcheck disable=SC2154 # common.bash sets on_node and launch

load ../helpers
load common

# found KIND: the login host sees that one finding, notes aside, or `nothing`.
found() {
    check_on_login_host "$@" <<'END'
kinds = [finding["kind"] for finding in findings() if finding["severity"] != "note"]
if "killed" in kinds:
    open("called-killed", "w")
expect(kinds or ["nothing"], sys.argv[1:])
END
}

@test "a job in a PID namespace with the host's name runs until it is killed" {
    need_namespaces
    # shellcheck disable=SC2016 # the inner shell expands it
    background limited unshare --map-root-user --pid --fork --mount-proc --kill-child sh -c \
        'LD_PRELOAD=$LIBFITRACE ./steps init touch ready await go raise 9; true'
    eventually test -e ready
    check <<<'expect(findings(), [])'
    touch go
    wait "$JOB"
    check <<<'expect(findings()[0], {"kind": "killed", "ranks": [0]})'
}

@test "a rank that has become another program is not killed" {
    run -0 preloaded ./steps init finalize exec true
    check <<<'expect([finding for finding in findings() if finding["severity"] != "note"], [])'
}

@test "a job whose rank has become another program is over, and has not failed" {
    run -0 limited fitrace run ./steps init finalize exec true
    assert_contains "$output" "the trace is in"
    refute_contains "$output" "no fault found"
    run -0 fitrace diagnose
    assert_contains "$output" "no fault found in"
}

@test "a rank behind a stalled file server is silent, and not killed" {
    need_namespaces
    background lone query touch ready await go
    eventually test -e ready
    eventually test -s flushes
    touch hold-write hold-flush
    check <<<'expect(findings(), [])'
    eventually found silent
    rm hold-*
    touch go
    wait "$JOB"
    found nothing
    [[ ! -e called-killed ]]
}

@test "a rank whose clock is an hour behind is not killed" {
    need_namespaces
    need faketime
    background limited "${on_node[@]}" FAKETIME_DONT_FAKE_MONOTONIC=1 NO_FAKE_STAT=1 \
        faketime -m -f -1h ./steps query touch ready await go
    eventually test -e ready
    eventually found nothing
    [[ ! -e called-killed ]]
    touch go
    wait "$JOB"
}

@test "after a whole job is killed, no host is blamed for a copy that lags" {
    need_namespaces
    background limited "${launch[@]}" -n 2 ./steps init barrier on 0 touch ready await go
    eventually test -e ready
    local pids=("$(pid_of 0)" "$(pid_of 1)") rank
    sleep 3
    touch hold-write-1
    sleep 2
    kill -KILL "${pids[@]}"
    wait "$JOB" || true
    rm local/*.journal
    for rank in 0 1; do
        eventually is_gone "${pids[rank]}"
        "$PYTHON" "$SOURCE/tests/cluster/rehost.py" "fitrace.data/latest/rank-$rank.journal" "node$rank" 0
    done
    check <<'END'
expect(findings()[0], {"kind": "killed", "ranks": [0, 1]})
assert "may be down" not in fitrace("diagnose")
END
    check_on_login_host <<<'assert "may be down" not in fitrace("diagnose")'
}

@test "a host that falls silent while the others go on is named" {
    full_only "waits until an idle rank is overdue"
    need_namespaces
    background limited "${launch[@]}" -n 2 ./steps init barrier on 0 touch ready await go finalize
    eventually test -e ready
    local pid
    pid=$(pid_of 1)
    kill -STOP "$pid"
    eventually found silent
    "$PYTHON" "$SOURCE/tests/cluster/rehost.py" fitrace.data/latest/rank-1.journal node1 0
    names_the_host() {
        check_on_login_host <<'END'
expect(findings()[0], {"kind": "silent", "ranks": [1], "message": like("(?s).*on node1.*may be down.*")})
END
    }
    eventually names_the_host
    [[ ! -e called-killed ]]
    kill -CONT "$pid"
    touch go
    wait "$JOB"
}
