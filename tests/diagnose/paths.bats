#!/usr/bin/env bats
# Findings name the user's line when a library or a helper makes the call.

load cases

# library_case SOURCE PACKAGE: runs a case of libraries/ at -O2, on the distribution's Open MPI.
library_case() {
    local flags
    pkg-config --exists "$2" || missing "$2"
    use_stack openmpi
    read -ra flags <<<"$(pkg-config --cflags --libs "$2")"
    OUTPUT=${1%.c}-O2 compile "libraries/$1" -O2 "${flags[@]}"
    harness cases.py run "O2:$(source_path "libraries/$1")"
}

@test "a rank skips a collective inside PETSc" {
    library_case petsc_norm_skipped.c petsc
}

@test "a rank skips a collective inside parallel HDF5" {
    library_case hdf5_close_skipped.c hdf5-openmpi
}

@test "a library that is linked statically is not taken for the program" {
    use_stack openmpi
    # Stand-ins, with the names of their sources: Debian's static libraries have no lines.
    cat >static.c <<'END'
#include <mpi.h>
#line 1 "/build/petsc-3.20/src/vec/vec/interface/rvector.c"
void VecNorm(void) { MPI_Request r; MPI_Irecv(0, 0, MPI_INT, 0, 1, MPI_COMM_SELF, &r); }
#line 1 "/build/hdf5/src/H5Fint.c"
void H5F__close(void) { MPI_Request r; MPI_Irecv(0, 0, MPI_INT, 0, 2, MPI_COMM_SELF, &r); }
void H5Fclose(void) { H5F__close(); }
#line 1 "/build/petsc-3.20/src/ksp/ksp/tutorials/ex2.c"
int main(void) { MPI_Init(0, 0);
    VecNorm();
    H5Fclose();
    return MPI_Finalize(); }
END
    compile static.c -O0
    traced -n 1 ./static
    run fitrace diagnose
    assert_contains "$output" "MPI_Irecv, in VecNorm, called from main at ex2.c:2"
    assert_contains "$output" "MPI_Irecv, in H5Fclose, called from main at ex2.c:3"
}

@test "an exception on every rank has them all in its stack" {
    need_python mpi4py
    use_stack openmpi
    run ! traced -n 2 "$PYTHON" -c 'from mpi4py import MPI; 1 / 0'
    check <<'END'
expect(findings()[0], {"kind": "exception", "ranks": [0, 1]})
expect([stack["ranks"] for stack in findings()[0]["stacks"]], [[0, 1]])
END
}

@test "two faults through one helper are two findings, whatever the loops, recursion and ranks" {
    use_stack openmpi
    compile one_helper.c -O0
    traced -n 2 ./one_helper two
    check <<'END'
found = findings()
expect(len(found), 2)
for finding, mark, times in zip(found, ("in a loop", "in recursion"), (10, 30)):
    lines = [line_of("one_helper.c", f"/* {text} */") for text in ("helper", mark)]
    expect(finding, {"kind": "leak", "ranks": [0, 1], "sites": lines[:1]})
    assert re.search(f"MPI_Irecv at {lines[0]}, called from \\w+ at {lines[1]}\n", finding["message"])
    assert f"{times} times in all" in finding["message"], finding["message"]
    for stack in finding["stacks"]:
        names = [frame["function"] for frame in stack["backtrace"]]
        expect([stack["ranks"], names[0], names[-1]], [[0, 1], "post", "main"])
END
}

@test "a fault that many callers share gives four findings, and the last names the other callers" {
    use_stack openmpi
    compile one_helper.c -O0
    traced -n 1 ./one_helper many
    check <<'END'
found = findings()
lines = [line_of("one_helper.c", f"/* {text} */") for text in ("fifth", "sixth")]
callers = [f"one_helper.c:{stack['backtrace'][1]['line']}" for stack in found[-1]["stacks"]]
expect([len(found), callers[1:]], [4, lines])
expect(found[-1]["message"].splitlines()[-1],
       f"2 more findings of this kind came through the same line, from {', '.join(lines)}")
END
}
