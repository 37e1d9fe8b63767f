# shellcheck shell=bash
# Faulty programs that state their own diagnosis. docs/testing.md describes them.

load ../helpers

# harness SCRIPT ARG...: a Python script of this folder, for the selected stack.
harness() {
    MPI=$MPI MPI_FAMILY=$MPI_FAMILY MPIRUN=$MPIRUN MPIFC=$MPIFC \
        "$PYTHON" "$SOURCE/tests/diagnose/$1" "${@:2}" 3>&-
}

# run_cases FOLDER: runs the programs in that folder beside the bats file, on Open MPI and MPICH.
run_cases() {
    local header program name level selected sources failed=0 ran=0 stacks=${TEST_STACKS:-openmpi,mpich}
    header=$(md5sum <"$SOURCE/tests/diagnose/case.h") # so that a change to it is compiled
    # shellcheck disable=SC2086
    while each_stack ${stacks//,/ }; do
        selected=$(harness cases.py select "$(source_path "$1")"/*.*)
        [[ -n $selected ]] || continue
        mapfile -t sources <<<"$selected"
        for program in "${sources[@]}"; do
            if [[ $program == *.py ]]; then
                need_python mpi4py
            else
                level=${program%%:*} name=${program##*/}
                OUTPUT=${name%.*}-$level compile "${program#*:}" -w "-$level" "-DHEADER_${header%% *}"
            fi
        done
        harness cases.py run "${sources[@]}" || failed=1
        ran=1
    done
    ((ran)) || skip "no case is selected"
    return "$failed"
}
