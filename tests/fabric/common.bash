# shellcheck shell=bash
# What the libfabric tests share.

load ../helpers

setup() {
    enter_scratch
    [[ -e $BUILD/lib/fitrace/fabric.so ]] || missing "libfabric's headers"
    library=()
}

# Later commands run on conda-forge's libfabric 2.6 instead of the distribution's.
use_libfabric_2() {
    stack_installed mpich5 || missing "the MPI stack mpich5, with its libfabric"
    library=(env "LD_LIBRARY_PATH=$STACK_CACHE/mpich5/lib")
}

# play PROGRAM SCENARIO [PROVIDER]: builds and traces it, and passes on its status.
play() {
    compile_plain "$1.c" ${OPTIMISE:+"$OPTIMISE"} -lfabric || return 99
    preloaded "${library[@]}" "./$1" "${@:2}"
}
