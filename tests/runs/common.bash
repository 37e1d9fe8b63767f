# shellcheck shell=bash
# These tests drive the programs of tests/cluster.

load ../cluster/common

# use_steps [STACK]
use_steps() {
    use_stack "${1:-mpich}"
    compile_steps
}

compile_steps() {
    compile "$SOURCE/tests/cluster/steps.c"
}

latest() {
    readlink fitrace.data/latest
}
