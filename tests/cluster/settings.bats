#!/usr/bin/env bats
# The FITRACE_* variables, as people type them and mistype them.

load ../helpers
load common

setup() {
    enter_scratch
    use_steps
}

# quietly_with NAME=VALUE...: traces one process, which must find nothing to complain of.
quietly_with() {
    rm -rf fitrace.data
    run -0 preloaded "$@" ./steps query
    assert_equal "$output" ""
}

@test "FITRACE_YAML is a switch" {
    for value in off ' No' $'0\r' '"FALSE"'; do
        quietly_with FITRACE_YAML="$value"
        [[ $(listed fitrace.data/latest) == *.journal ]]
        check <<<'merged().call("MPI_Initialized")'
    done
    for value in ON 1 ''; do
        quietly_with FITRACE_YAML="$value"
        [[ $(listed fitrace.data/latest) == *.journal\ *.yaml ]]
    done
}

@test "FITRACE_DIR may be relative, nested, quoted, under ~ or oddly named" {
    quietly_with FITRACE_DIR=' a/b/c/ '
    quietly_with FITRACE_DIR=$'"two words"\r'
    quietly_with FITRACE_DIR='r[é]s*{1,2}'
    # shellcheck disable=SC2088
    quietly_with HOME="$PWD/home" FITRACE_DIR='~/traces'
    for folder in a/b/c 'two words' 'r[é]s*{1,2}' home/traces; do
        FITRACE_DIR=$folder check <<<'merged().call("MPI_Initialized")'
    done
    [[ ! -e fitrace.data ]]
}

@test "FITRACE_CALLS takes globs in any case, with spaces and exclusions" {
    while IFS='|' read -r globs wanted; do
        quietly_with FITRACE_CALLS="$globs"
        assert_equal "$globs: $(grep -c 'call: MPI_Initialized' fitrace.data/latest/*.yaml)" \
            "$globs: $wanted"
    done <<'END'
mpi_init*|1
 fi_t* , MPI_Initialized ,|1
-MPI_Wtime|1
ALL|1
END
    for globs in 'MPI_*, -mpi_initialized' 'fi_*' MPI_Initialised; do
        run -0 preloaded FITRACE_CALLS="$globs" ./steps query
        assert_contains "$output" "FITRACE_CALLS=$globs matched none"
        run ! grep 'call: MPI_Initialized' fitrace.data/latest/*.yaml
    done
}

@test "FITRACE_RANKS keeps some ranks, and the reader says why the others are missing" {
    FITRACE_RANKS=' 0 , 2-3' run -0 traced -n 4 ./steps query
    assert_equal "$output" ""
    assert_equal "$(listed fitrace.data/latest)" "$(files_of rank-{0,2,3})"
    run -0 fitrace diagnose
    assert_contains "$output" "rank 1 of 4 is missing, as FITRACE_RANKS asked"

    rm -r fitrace.data
    FITRACE_RANKS=7 run -0 traced -n 2 ./steps query
    assert_equal "$output" "[fitrace rank 0] FITRACE_RANKS=7 names none of the 2 ranks, so nothing is traced"
    [[ ! -e fitrace.data ]]
}

@test "sizes and times are taken with any usual unit, however large" {
    quietly_with FITRACE_MAX_SIZE=2g FITRACE_MAX_YAML='512 MiB' FITRACE_HANG=30s FITRACE_PAUSE=off
    quietly_with FITRACE_MAX_SIZE=1000T FITRACE_MAX_YAML=1000T FITRACE_HANG=1:30:00 FITRACE_PAUSE=0
    check <<<'processes()[0].call("MPI_Initialized")'
}

@test "a bad value gets one line that names it, and the default stands" {
    while IFS='|' read -r setting advice; do
        rm -rf fitrace.data
        run -3 --separate-stderr preloaded "$setting" ./steps query exit 3
        assert_equal "$output ${#stderr_lines[@]}" " 1"
        assert_contains "$stderr" "[fitrace rank -1] ${setting%%=*}"
        assert_contains "$stderr" "$advice"
        grep -q 'call: MPI_Initialized' fitrace.data/steps-*/*.yaml
    done <<END
FITRACE_YAML=maybe|=maybe is not on or off; using on
FITRACE_MAX_SIZE=1,5G|a size such as 512M or 2G; using 1G
FITRACE_MAX_SIZE=-1|using 1G
FITRACE_MAX_SIZE=512|too small; using 256K
FITRACE_MAX_YAML=99999999999999999999G|using 256M
FITRACE_CALLS=MPI_Send;MPI_Recv|globs such as
FITRACE_CALLS=!MPI_Wtime|globs such as
FITRACE_CALLS=send,recv|globs such as
FITRACE_RANKS=3-1|ranks such as 0,4-7; using all
FITRACE_HANG=on|a time such as 30s or 5m
FITRACE_PAUSE=nan|using off
FITRACE_SECRETS=yes|using hide
FITRACE_RUN=../elsewhere|no slash
FITRACE_RUN=latest|using the program's name
FITRACE_DIR=$(printf %04000d 0)|at most 3500 bytes; using fitrace.data
FITRACE_YAML=$(printf '\e[2J')|=\u001b[2J is not
FITRACE_RANK=0|did you mean FITRACE_RANKS?
FITRACE_YMAL=off|did you mean FITRACE_YAML?
fitrace_hang=5|did you mean FITRACE_HANG?
FITRACE_VERBOSE=1|is no setting and is ignored
END
}

@test "a job complains once, not once for each rank, and its launcher not at all" {
    while each_stack openmpi mpich; do
        compile steps.c
        FITRACE_HANG=soon run -0 traced -n 3 ./steps query
        assert_equal "${#lines[@]}" 1
        assert_contains "$output" "FITRACE_HANG=soon is not"
    done
}

@test "start holds the variables that configure the job, and hides keys unless asked" {
    local variables=(FI_PROVIDER=tcp MPIR_CVAR_X=1 UNRELATED=private FI_PSM2_UUID=hunter2
        'OMPI_MCA_mca_base_env_list=A=1;API_TOKEN=hunter2')
    quietly_with "${variables[@]}"
    check <<'END'
environment = processes()[0].event("start")["environment"]
expect(environment, {"FI_PROVIDER": "tcp", "MPIR_CVAR_X": "1", "FI_PSM2_UUID": "(hidden)",
                     "OMPI_MCA_mca_base_env_list": "A=1;API_TOKEN=(hidden)", "PATH": None})
END
    run -1 grep -rE 'hunter2|private' fitrace.data
    quietly_with "${variables[@]}" FITRACE_SECRETS=Show
    check <<<'expect(processes()[0][0]["environment"], {"FI_PSM2_UUID": "hunter2", "UNRELATED": None})'
}
