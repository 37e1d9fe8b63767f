# shellcheck shell=bash
# The MPI stacks that tests, benchmarks and the demo run on. Needs nothing from bats.
# A name is an MPI, with "+ofi" to send its messages through libfabric's tcp provider.

STACK_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/fitrace

# Launchers and providers choose the outer interface unless told otherwise.
export FI_TCP_IFACE=lo FI_NET_IFACE=lo FI_SOCKETS_IFACE=lo FI_UDP_IFACE=lo
export UCX_TLS=self,sm UCX_NET_DEVICES=lo UCX_LOG_LEVEL=error
# Debian's libfabric loads libinfinipath, which would turn a crash into exit status 1.
export IPATH_NO_BACKTRACE=1 HFI_NO_BACKTRACE=1
# Probing for devices is most of a small job's start-up.
export HWLOC_PLUGINS_PATH=/nonexistent HWLOC_COMPONENTS=-linuxio,-pci,-opencl,-gl

is_full_suite() {
    [[ ${TEST_FULL:-} == 1 ]]
}

# Expands groups, and leaves out what only the full suite runs or TEST_STACKS does not list.
stacks_in_suite() {
    local name
    for name; do
        case $name in
        default)
            if is_full_suite || [[ -n ${TEST_STACKS:-} ]]; then
                stacks_in_suite all
            else
                stacks_in_suite openmpi mpich
            fi
            ;;
        all) stacks_in_suite openmpi mpich mpich5 abi openmpi5 impi ;;
        fortran_modules)
            stacks_in_suite openmpi mpich
            if is_full_suite; then
                stacks_in_suite mpich5 openmpi5
            fi
            ;;
        ofi) stacks_in_suite openmpi+ofi mpich5+ofi openmpi5+ofi impi+ofi ;;
        *)
            if [[ -n ${TEST_STACKS:-} ]]; then
                [[ " ${TEST_STACKS//,/ } " != *" ${name%+ofi} "* ]] || echo "$name"
            elif is_full_suite || [[ $name != openmpi5* && $name != impi* ]]; then
                echo "$name"
            fi
            ;;
        esac
    done
}

stack_installed() {
    case ${1%+ofi} in
    openmpi | mpich) command -v "mpicc.${1%+ofi}" && command -v "mpirun.${1%+ofi}" ;;
    mpich5 | openmpi5) [[ -x $STACK_CACHE/${1%+ofi}/bin/mpicc ]] ;;
    abi) [[ -x $STACK_CACHE/mpich5/bin/mpicc_abi ]] ;;
    impi) [[ -x $STACK_CACHE/impi/bin/mpiexec ]] && stack_installed mpich ;;
    *) false ;;
    esac >/dev/null
}

# Exports variables that the next select_stack takes back.
stack_export() {
    export "${@?}"
    stack_variables+=("${@%%=*}")
}

# Sets STACK, MPI (the name without +ofi), MPI_FAMILY, MPI_PREFIX, MPIRUN, MPICC, MPICXX, MPIFC
# and the environment that the launcher needs.
# shellcheck disable=SC2034
select_stack() {
    unset "${stack_variables[@]}"
    stack_variables=()
    STACK=$1
    MPI=${1%+ofi}
    local bin suffix=
    case $MPI in
    openmpi | mpich) MPI_PREFIX=/usr suffix=.$MPI ;;
    abi) MPI_PREFIX=$STACK_CACHE/mpich5 ;;
    *) MPI_PREFIX=$STACK_CACHE/$MPI ;;
    esac
    bin=$MPI_PREFIX/bin
    MPIRUN=$bin/mpirun$suffix MPICC=$bin/mpicc$suffix
    MPICXX=$bin/mpicxx$suffix MPIFC=$bin/mpif90$suffix
    case $MPI in
    abi) MPICC=$bin/mpicc_abi MPICXX=$bin/mpicxx_abi MPIFC= ;;
    # Intel's run-time package has no headers, and shares MPICH's ABI.
    impi) MPIRUN=$bin/mpiexec.hydra MPICC=mpicc.mpich MPICXX=mpicxx.mpich MPIFC=mpif90.mpich ;;
    esac
    case $MPI in
    openmpi*) MPI_FAMILY=openmpi ;;
    *) MPI_FAMILY=mpich ;;
    esac
    "configure_$MPI_FAMILY"
}

# Only the gfortran release that wrote a module can read it.
fortran_compiler() {
    local matching=$STACK_CACHE/gfortran/bin/$HOSTTYPE-conda-linux-gnu-gfortran
    if [[ $MPI == *5 && -x $matching ]]; then
        echo "$matching"
    else
        echo gfortran
    fi
}

configure_openmpi() {
    stack_export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 \
        OMPI_CC=gcc OMPI_CXX=g++ OMPI_FC="$(fortran_compiler)" \
        OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_btl_tcp_if_include=lo OMPI_MCA_osc=^ucx \
        OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_hwloc_base_binding_policy=none \
        PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe \
        PRTE_MCA_hwloc_default_binding_policy=none
    local provider=tcp
    if [[ $MPI == openmpi5 ]] || pkg-config --atleast-version=5 ompi; then
        provider='tcp;ofi_rxm'
        # Its launcher refuses to be held to loopback, but on one host it has no daemon to call.
        stack_export OMPI_MCA_btl=self,sm,tcp OMPI_MCA_coll=^ucc
    else
        stack_export OMPI_MCA_btl=self,vader,tcp OMPI_MCA_oob_tcp_if_include=lo
    fi
    if [[ $STACK == *+ofi ]]; then
        stack_export OMPI_MCA_pml=cm OMPI_MCA_mtl=ofi OMPI_MCA_mtl_ofi_provider_include="$provider"
    else
        stack_export OMPI_MCA_pml=ob1
    fi
}

configure_mpich() {
    stack_export MPICH_CC=gcc MPICH_CXX=g++ MPICH_FC="$(fortran_compiler)" HYDRA_IFACE=lo
    case $STACK in
    mpich5 | abi) stack_export MPIR_CVAR_CH4_NETMOD=ucx ;;
    mpich5+ofi | abi+ofi) stack_export MPIR_CVAR_CH4_NETMOD=ofi MPIR_CVAR_NOLOCAL=1 FI_PROVIDER=tcp ;;
    impi) stack_export I_MPI_FABRICS=shm ;;
    impi+ofi) stack_export I_MPI_FABRICS=ofi ;;
    esac
    if [[ $MPI == impi ]]; then
        stack_export I_MPI_ROOT="$MPI_PREFIX" I_MPI_HYDRA_IFACE=lo I_MPI_HYDRA_BOOTSTRAP=fork \
            I_MPI_PIN=0 FI_PROVIDER=tcp
    fi
}
