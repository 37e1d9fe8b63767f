# shellcheck shell=bash
# Starts testbed.sh for one test, and runs commands in it.

# start_testbed [OFFSET...]: of the nodes' wall clocks, in seconds.
start_testbed() {
    ((EUID == 0)) || skip "needs root, to make hosts"
    need ip nsenter
    unshare --net --mount --pid --time --fork true || skip "this machine permits no namespaces"
    TESTBED=$(mktemp -d "$BATS_TEST_TMPDIR/testbed.XXX")
    {
        echo PATH=/usr/sbin:/usr/bin:/sbin:/bin TMPDIR=/dev/shm
        echo FAKETIME_DONT_FAKE_MONOTONIC=1 NO_FAKE_STAT=1 FAKETIME_DISABLE_SHM=1
        env | grep -E '^(HWLOC_|IPATH_|HFI_)'
    } >"$TESTBED/profile"
    # If the test is killed, its hosts go with it.
    setpriv --pdeathsig KILL unshare --net --mount --uts --ipc --pid --mount-proc --kill-child \
        "$SOURCE/tests/cluster/testbed.sh" up "$TESTBED" "$@" </dev/null >"$TESTBED/log" 2>&1 3>&- &
    testbed_job=$!
    LIMIT=60 eventually test -e "$TESTBED/ready" || fail "$(<"$TESTBED/log")"
    testbed_init=$(pgrep -P "$testbed_job")
}

stop_testbed() {
    if [[ -n ${testbed_job:-} ]]; then
        kill -KILL "${testbed_init:-$testbed_job}"
        wait "$testbed_job" || true
    fi
    testbed_job='' testbed_init=''
    stop_background_jobs 2>/dev/null
}

# on HOST [NAME=VALUE...] COMMAND...: like `limited`, with this folder and environment.
on() {
    local node=()
    [[ $1 == login ]] || node=(nsenter --target "$(<"$TESTBED/$1.pid")" --net --uts --time --mount)
    limited nsenter --target "$testbed_init" --net --uts --ipc --mount --pid "${node[@]}" \
        env -C "$PWD" TMPDIR=/dev/shm "${@:2}"
}

# Points the selected stack at the testbed's network instead of loopback.
use_testbed_network() {
    stack_export FI_TCP_IFACE=eth0 HYDRA_IFACE=eth0 \
        OMPI_MCA_btl_tcp_if_include=eth0 OMPI_MCA_oob_tcp_if_include=eth0 \
        OMPI_MCA_plm_rsh_agent="$TESTBED/remote-shell" OMPI_MCA_plm_rsh_no_tree_spawn=1 \
        PRTE_MCA_plm_ssh_agent="$TESTBED/remote-shell" PRTE_MCA_plm_ssh_no_tree_spawn=1 \
        PRTE_MCA_rmaps_default_mapping_policy=slot \
        HYDRA_LAUNCHER=rsh HYDRA_LAUNCHER_EXEC="$TESTBED/remote-shell"
}
