load ../helpers
load languages

check_job() {
    behaves_as_untraced -n 2 "$1" "$BATS_TEST_DIRNAME/job.py"
    assert_contains "$output" "[7, 3, 3] True True [0, 1]"
    check <<'END'
trace = rank(1)
expect(trace.call("MPI_Init_thread"), {"args": {"required": "MPI_THREAD_MULTIPLE"}})
expect(trace.call(like("MPI_Allreduce(_c)?")), {"bytes": 12, "args": {"sendbuf": "MPI_IN_PLACE"}})
expect(trace.call("MPI_Wait"), {"completes": [trace.call(like("MPI_Irecv(_c)?"))["id"]]})
expect(trace.event("error", function=like("MPI_Ssend(_c)?")),
       {"class": "MPI_ERR_RANK", "fatal": False})
expect(trace.call("MPI_Init_thread"), {"at": line_of("job.py", "from mpi4py")})
expect(trace.call("MPI_Wait"), {"at": line_of("job.py", "request.Wait")})
expect(trace.call("MPI_Finalize"), {"ret": "MPI_SUCCESS"})
assert re.search(r"\nPython's exit +MPI_Finalize", fitrace("summary", "--all"))
assert not [finding for finding in findings() if finding["severity"] == "error"]
END
}

@test "mpi4py of the distribution behaves as untraced, and is traced to its exit" {
    need_python mpi4py
    use_stack openmpi
    check_job "$PYTHON"
}

@test "mpi4py 4.1, with MPICH loaded locally and weak symbols, behaves as untraced" {
    full_only "needs conda-forge's mpi4py"
    [[ -x $STACK_CACHE/mpi4py/bin/python ]] || missing "conda-forge's mpi4py"
    use_stack mpich5
    check_job "$STACK_CACHE/mpi4py/bin/python"
}

@test "a call that a library makes as Python exits says so" {
    need_python mpi4py
    use_stack openmpi
    # A stand-in for PETSc, which petsc4py has atexit call.
    echo '#include <mpi.h>
void PetscCleanup(void) { MPI_Request r; MPI_Irecv(0, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &r); }' >library.c
    OUTPUT=libpetsc.so compile library.c -O0 -shared -fPIC
    traced -n 1 "$PYTHON" -c '
from mpi4py import MPI
import atexit, ctypes
atexit.register(ctypes.CDLL("./libpetsc.so").PetscCleanup)'
    run fitrace diagnose
    assert_contains "$output" "MPI_Irecv, in PetscCleanup, at Python's exit"
}
