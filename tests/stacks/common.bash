# shellcheck shell=bash
# Shared by the tests of samples and of `fitrace stacks`.

ulimit -S -c 0
export OMPI_MCA_odls_base_sigkill_timeout=0

# shows COMMAND PATTERN: a line of that fitrace command matches the extended regular expression.
shows() {
    fitrace "$1" | grep -Eq -- "$2"
}

# comes_to_show COMMAND PATTERN
comes_to_show() {
    eventually shows "$@" || fail "$(fitrace "$1")"
}

# The launcher is stopped meanwhile, or it might send SIGTERM to the later ones first.
kill_ranks() {
    local ranks launcher
    read -ra ranks < <(fitrace yaml --format json | "$PYTHON" -c '
import json, sys
print(*(item["pid"] for item in map(json.loads, sys.stdin) if item.get("event") == "start"))')
    read -r launcher < <(ps -o ppid= -p "${ranks[0]}")
    kill -STOP "$launcher"
    kill -KILL "${ranks[@]}" || true
    kill -CONT "$launcher"
    wait "$JOB" || true
}
