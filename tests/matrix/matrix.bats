#!/usr/bin/env bats
# Each way to fail, from each language, in programs that are built as their users build them.

load ../helpers

setup() {
    enter_scratch
    ulimit -S -c 0
}

# names KIND RANKS [MARK [ANYWHERE]]: the first finding, or with ANYWHERE some finding, is this
# error. Its sites hold the line of $source that has the mark.
names() {
    check "$source" "$@" <<'END'
source, kind, ranks, mark, anywhere = (sys.argv[1:] + ["", ""])[:5]
found = findings()
wanted = {"kind": kind, "severity": "error", "ranks": json.loads(ranks)}
if mark:
    wanted["sites"] = lambda sites: line_of(source, mark) in sites
assert any(matches(one, wanted) for one in found[:None if anywhere else 1]), (wanted, found)
assert not any(one["kind"] != kind and one["severity"] == "error" and 0 in one["ranks"]
               for one in found), found
END
}

# printed TEXT MARK: rank 1 alone reported, at the line that the finding names.
printed() {
    local at
    at="$(line_of "$source" "$2"),"
    grep -Eq "^\[fitrace rank 1\] $1.* at $at" <<<"$output" || fail "no $1 at $at in: $output"
    refute_contains "$output" "[fitrace rank 0] abort"
}

begin() {
    echo "$source: $1"
    rm -rf fitrace.data
}

fails() {
    begin "$1"
    run ! traced -n 2 "${program[@]}" "$1"
}

has_settled() {
    [[ $(fitrace diagnose) == *"rank 1"* ]] &&
        grep -q "^- event: waiting" fitrace.data/latest/rank-0.yaml
}

# Signals rank 1 once it sleeps and rank 0 waits for it.
is_sent() {
    begin "$1"
    background traced -n 2 "${program[@]}" sleep
    eventually has_settled
    kill "-$1" "$(check <<<'print(rank(1).event("start")["pid"])')"
    wait "$JOB" || true
}

every_way() {
    begin correct
    run -0 traced -n 2 "${program[@]}" correct
    check <<<'rank(1).call("MPI_Finalize"); expect([f for f in findings() if f["severity"] != "note"], [])'

    fails crash
    names crash '[1]' crashes
    printed "crash: SIGSEGV" crashes
    # Open MPI's wait between SIGTERM and SIGKILL has been seen once, and would double the time.
    is_full_suite || local -x OMPI_MCA_odls_base_sigkill_timeout=0
    fails abort
    names abort '[1]' aborts
    printed "abort: MPI_Abort" aborts
    fails error
    names mpi-error '[1]' errs
    fails exit
    names early-exit '[1]' exits
    fails status
    names failed-exit '[1]' "gives up"

    begin hang
    background traced -n 2 "${program[@]}" hang
    eventually names deadlock '[0, 1]' hangs
    stop_background_jobs
    names deadlock '[0, 1]' hangs

    # On a busy machine the wait for rank 1 is long enough to be the first finding.
    is_sent KILL
    names killed '[1]' meets anywhere
    is_sent TERM
    names killed '[1]' sleeps anywhere
}

# compiled SOURCE [FLAG...]
compiled() {
    source=$1 program=("./${1%.*}")
    compile "$@"
    every_way
}

# interpreted PYTHON: with -m mpi4py, as its manual advises, an exception aborts the job.
interpreted() {
    source=job.py program=("$1" -m mpi4py "$BATS_TEST_DIRNAME/job.py")
    every_way
}

@test "C" {
    while each_stack; do
        compiled job.c
    done
}

@test "C++" {
    while each_stack; do
        compiled job.cc
    done
}

@test "Fortran" {
    while each_stack fortran_modules; do
        compiled job.f90
    done
}

@test "mpi4py on Open MPI" {
    need_python mpi4py
    use_stack openmpi
    interpreted "$PYTHON"
}

@test "mpi4py on MPICH" {
    [[ -x $STACK_CACHE/mpi4py/bin/python ]] || missing "conda-forge's mpi4py"
    use_stack mpich5
    interpreted "$STACK_CACHE/mpi4py/bin/python"
}

@test "PETSc on Open MPI" {
    pkg-config --exists petsc || missing PETSc
    use_stack openmpi
    read -ra flags <<<"$(pkg-config --cflags --libs petsc)"
    compiled petsc.c "${flags[@]}"
}

@test "PETSc on MPICH" {
    full_only "needs conda-forge's PETSc"
    local prefix=$STACK_CACHE/petsc
    [[ -e $prefix/include/petsc.h ]] || missing "conda-forge's PETSc"
    use_stack mpich5
    # shellcheck disable=SC2034
    MPI_PREFIX=$prefix MPICC=$prefix/bin/mpicc MPIRUN=$prefix/bin/mpirun
    compiled petsc.c -lpetsc
}
