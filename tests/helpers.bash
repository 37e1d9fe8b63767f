# shellcheck shell=bash
# What every bats file loads: paths, a scratch folder, time limits, launching and assertions.
# docs/testing.md describes its use.

bats_require_minimum_version 1.5.0

SOURCE=$(cd "${BASH_SOURCE[0]%/*}/.." && pwd)
BUILD=${TEST_BUILD:-$SOURCE/build}
LIBFITRACE=$BUILD/lib/libfitrace.so
PYTHON=${TEST_PYTHON:-/usr/bin/python3}
export SOURCE BUILD LIBFITRACE
export PYTHONPATH=$SOURCE/tests/harness PYTHONDONTWRITEBYTECODE=1
PATH=$BUILD/bin:$PATH
unset "${!FITRACE_@}" "${!DEBUGINFOD_@}" LD_PRELOAD

# shellcheck source=tests/harness/stacks.bash
source "$SOURCE/tests/harness/stacks.bash"
# shellcheck source=tests/harness/compile.bash
source "$SOURCE/tests/harness/compile.bash"

# A file that needs its own setup or teardown calls these from it.
enter_scratch() {
    cd "$BATS_TEST_TMPDIR" || return
}

stop_background_jobs() {
    local job
    for job in "${background_jobs[@]}"; do
        kill "$job" 2>/dev/null || true
        wait "$job" 2>/dev/null || true
        # Signalled just after its fork, timeout exits and leaves the program in its process group.
        kill -- "-$job" 2>/dev/null || true
    done
    background_jobs=()
}

setup() {
    enter_scratch
}

teardown() {
    stop_background_jobs
}

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

# --- What a test needs ---

full_only() {
    is_full_suite || skip "${1:-slow}: runs under ./dev test --full"
}

# missing WHAT: a skip, except where ./dev has promised to install everything.
missing() {
    if [[ ${TEST_STRICT:-} == 1 ]]; then
        echo "$1 is not installed" >&2
        exit 1
    fi
    skip "$1 is not installed"
}

need() {
    local program
    for program; do
        command -v "$program" >/dev/null || missing "$program"
    done
}

need_python() {
    "$PYTHON" -c "import importlib.util as u; exit(not u.find_spec('$1'))" || missing "Python's $1"
}

# --- Choosing stacks ---

# A plain ./configure does not find the standard ABI's header, and so builds no backend for it.
stack_is_served() {
    stack_installed "$1" && [[ $1 != abi* || -e $BUILD/lib/fitrace/mpi-abi.so ]]
}

# use_stack NAME: selects one stack, or skips the test.
use_stack() {
    stack_is_served "$1" || missing "the MPI stack $1"
    select_stack "$1"
}

# while each_stack [NAME|GROUP...]; do BODY; done
# Runs BODY once for each stack of this suite, in a fresh folder. The loop must run to its end.
each_stack() {
    if [[ -z ${stacks_started:-} ]]; then
        queue_stacks "$@"
        stacks_started=1
    fi
    stop_background_jobs
    if ((${#stacks_left[@]} == 0)); then
        stacks_started=
        enter_scratch
        return 1
    fi
    select_stack "${stacks_left[0]}"
    stacks_left=("${stacks_left[@]:1}")
    cd "$(mktemp -d "$BATS_TEST_TMPDIR/$STACK.XXX")" || exit
    echo "--- on $STACK"
}

queue_stacks() {
    local name absent=()
    stacks_left=()
    for name in $(stacks_in_suite "${@:-default}"); do
        if stack_is_served "$name"; then
            stacks_left+=("$name")
        else
            absent+=("$name")
        fi
    done
    if ((${#absent[@]})) && [[ ${TEST_STRICT:-} == 1 || ${#stacks_left[@]} == 0 ]]; then
        missing "the MPI stack ${absent[*]}"
    fi
    ((${#stacks_left[@]})) || skip "none of these stacks is in this suite: ${*:-default}"
}

# --- Launching ---

# limited COMMAND...: ends it after LIMIT seconds, with status 124 (137 if it had to be killed).
limited() {
    ${replace_shell:+exec} timeout -k 5 "${LIMIT:-120}" "$@" </dev/null 3>&-
}

preloaded() {
    limited env LD_PRELOAD="$LIBFITRACE" "$@"
}

untraced() {
    limited "$MPIRUN" "$@"
}

traced() {
    preloaded "$MPIRUN" "$@"
}

# background limited|preloaded|untraced|traced ...: sets JOB, which passes signals on.
background() {
    replace_shell=1 "$@" 3>&- &
    JOB=$!
    background_jobs+=("$JOB")
}

# eventually COMMAND...: repeats it until it succeeds, for at most LIMIT seconds.
eventually() {
    local deadline=$((SECONDS + ${LIMIT:-120}))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "never came true: $*" || return
        sleep 0.1
    done
}

free_port() {
    "$PYTHON" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

# make_in FOLDER ARG...: a make of its own, apart from the one that runs the tests.
make_in() {
    LIMIT=1500 limited env -u MAKEFLAGS -u MAKELEVEL -u MFLAGS -u TEST_FULL make -s -C "$@"
}

# --- Asserting ---

# check [ARG...] <<'END': runs Python with the names of tests/harness/traces.py in scope.
check() {
    "$PYTHON" "$SOURCE/tests/harness/traces.py" "$@"
}

assert_equal() {
    [[ $1 == "$2" ]] || fail "expected: $2" "     got: $1"
}

# For the outputs of two commands, which would also be equal if both had failed.
assert_same_output() {
    [[ -n $2 ]] || fail "there is no output to compare" || return
    assert_equal "$1" "$2"
}

assert_contains() {
    [[ $1 == *"$2"* ]] || fail "expected to find: $2" "in: $1"
}

refute_contains() {
    [[ $1 != *"$2"* ]] || fail "expected not to find: $2" "in: $1"
}

# line_of SOURCE TEXT: prints name.c:LINE for the first line that holds TEXT.
line_of() {
    local line
    line=$(grep -n -F -m 1 -- "$2" "$(source_path "$1")") || fail "no '$2' in $1" || return
    echo "${1##*/}:${line%%:*}"
}
