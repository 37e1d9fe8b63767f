#!/usr/bin/env bats
# Launchers: one that does not belong to the MPI, and launches that must work as they do untraced.

load ../helpers
load common

# mismatch PROGRAM_STACK LAUNCHER_STACK
mismatch() {
    use_stack "$2"
    local launcher=$MPIRUN
    use_steps "$1"
    stack_export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 HYDRA_IFACE=lo \
        OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_oob_tcp_if_include=lo
    MPIRUN=$launcher
}

assert_mismatch() {
    check "$SOURCE/tests/cluster/steps.c" "$1" <<'END'
expect(findings()[0], {"kind": "launcher-mismatch", "severity": "error",
                       "sites": [line_of(sys.argv[1], "MPI_Init(")],
                       "message": like(f"(?s).* 2 worlds of size 1\n{sys.argv[2]}.*")})
END
}

@test "Open MPI's mpirun starts an MPICH program as worlds of one rank" {
    mismatch mpich openmpi
    run -0 limited fitrace run "$MPIRUN" -n 2 ./steps init barrier finalize
    assert_contains "$output" "error: the launcher does not belong to this MPI"
    assert_mismatch "Open MPI's mpirun.*MPICH"
}

@test "Hydra does the same to an Open MPI program, and that comes before the failure it causes" {
    mismatch openmpi mpich
    # shellcheck disable=SC2016
    run traced -n 2 ./steps init sh 'mktemp up.XXX; until [ $(ls up.* | wc -l) = 2 ]; do sleep 0.1; done' exit 3
    assert_mismatch "Hydra.*Open MPI"
}

@test "jobs of one rank, and a serial program that a rank starts, are no mismatch" {
    use_steps
    run -0 traced -n 1 ./steps init finalize
    check <<<'expect(findings(), [])'
    run -0 traced -n 2 ./steps init on 1 sh 'env -u PMI_FD -u PMI_PORT ./steps init finalize' finalize
    check <<<'assert len(processes()) == 3 and "launcher-mismatch" not in str(findings())'
}

# as_untraced MPIRUN_ARGUMENT...: the launch succeeds and prints the same.
as_untraced() {
    run -0 --separate-stderr untraced "$@"
    local expected=$output
    run -0 --separate-stderr traced "$@"
    assert_equal "$output" "$expected"
}

@test "mca_base_env_list works wherever it is set" {
    # shellcheck disable=SC2016
    local show=(-n 1 sh -c 'echo "$KEPT"')
    while each_stack openmpi openmpi5; do
        mkdir -p site etc home/.openmpi
        echo 'mca_base_env_list = KEPT=yes' | tee site/list.conf etc/openmpi-mca-params.conf \
            >site/openmpi-mca-params-override.conf
        echo '--mca mca_base_env_list KEPT=yes' >site/tuned
        OMPI_MCA_mca_param_files=$PWD/site/list.conf as_untraced "${show[@]}"
        [[ $MPI == openmpi5 ]] || assert_equal "$output" yes
        as_untraced --mca mca_base_param_files "$PWD/site/list.conf" "${show[@]}"
        as_untraced --tune site/tuned "${show[@]}"
        OPAL_SYSCONFDIR=$PWD/etc as_untraced "${show[@]}"
        echo '# mca_base_env_list is not set here' >home/.openmpi/mca-params.conf
        echo 'my_mca_base_env_list = nor here' >>home/.openmpi/mca-params.conf
        HOME=$PWD/home as_untraced -x KEPT=yes "${show[@]}"
    done
}

@test "a program's own --mca mca_base_env_list reaches it unchanged" {
    while each_stack openmpi openmpi5; do
        as_untraced -n 1 echo --mca mca_base_env_list HOME
        assert_equal "$output" "--mca mca_base_env_list HOME"
    done
}

@test "an application file keeps its own -x, and its programs are traced" {
    while each_stack openmpi openmpi5; do
        compile_steps
        printf '%s\n' '-x LD_PRELOAD=libm.so.6 -n 1 ./steps query' \
            '-x KEPT=yes -n 1 ./steps query print KEPT' >programs
        as_untraced --app programs
        assert_equal "$output" KEPT=yes
        assert_equal "$(listed fitrace.data/latest)" "$(files_of rank-{0,1})"
        [[ $MPI == openmpi5 ]] || printf '# a comment, on which Open MPI 5 crashes\n\n' >words
        echo '-n 1 echo "a  b" c//d e#f' >>words
        as_untraced --app words
    done
}
