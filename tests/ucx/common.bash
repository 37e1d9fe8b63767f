# shellcheck shell=bash
# What the UCX tests share.

load ../helpers

setup() {
    enter_scratch
    export TEST_UCX=1
    [[ -e $BUILD/lib/fitrace/ucx.so ]] || missing "UCX's headers"
}

# Prints the folder of each UCX: the distribution's, and conda-forge's newest if it is installed.
ucx_libraries() {
    pkg-config --variable=libdir ucx
    ! stack_installed mpich5 || echo "$STACK_CACHE/mpich5/lib"
}

# Makes the selected stack send its messages through UCX, also those within a host.
use_ucx() {
    stack_export OMPI_MCA_pml=ucx OMPI_MCA_pml_ucx_tls=any OMPI_MCA_pml_ucx_devices=any \
        MPIR_CVAR_NOLOCAL=1
}
