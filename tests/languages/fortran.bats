load ../helpers
load languages

check_binding() {
    compile bindings.F90 -ffree-line-length-none -fallow-argument-mismatch -w "$@"
    run -0 --separate-stderr traced -n 2 ./bindings
    assert_equal "$output" $'ok\nok'
    traced_as_written bindings.F90
    check <<'END'
first, second = rank(0), rank(1)
expect(first.call("MPI_Allreduce"), {"bytes": 12, "args": {
    "sendbuf": "MPI_IN_PLACE", "datatype": "MPI_INTEGER", "op": "MPI_SUM"}})
expect(first.call("MPI_Gatherv")["args"], {"recvcounts": [1, 2], "displs": [0, 1]})
expect(second.call("MPI_Gatherv")["args"], {"sendcount": 2, "recvcounts": None})
expect(first.call("MPI_Sendrecv")["args"],
       {"source": "MPI_ANY_SOURCE", "status": {"source": 1, "tag": 4, "bytes": 4}})

early, late = first.calls("MPI_Irecv")
wait = first.call("MPI_Waitall")
expect(wait, {"completes": [early["id"], first.call("MPI_Isend")["id"]]})
expect(wait["args"]["array_of_statuses"][0], {"source": 1, "bytes": 8})
expect(first.call("MPI_Waitany"), {"completes": [late["id"]], "args": {"index": 1}})

bottom, section = first.calls("MPI_Bcast")
expect(bottom, {"bytes": 4, "args": {"buffer": 0}})
expect(section, {"bytes": 16})
expect(first.call("MPI_Comm_set_name")["args"], {"comm_name": "the ring"})
expect(first.call("MPI_Dist_graph_create_adjacent")["args"], {"sourceweights": "MPI_UNWEIGHTED"})
expect(first.where(name="comm2")[-1], {"topology": "MPI_DIST_GRAPH", "sources": [1]})
expect(first.where(name="info1")[-1], {"entries": {"access_style": "write_once"}})
expect(second.call("MPI_File_write_at_all"), {"bytes": 12, "args": {"offset": 12}})
expect(first.event("error"), {"class": "MPI_ERR_RANK", "at": line_of("bindings.F90", "MPI_Ssend")})
assert not first.events("leak") + first.events("handle", unknown=True)
END
}

@test "mpif.h: each call appears once, with the program's line and its sentinels by name" {
    while each_stack openmpi mpich mpich5 openmpi5 impi; do
        check_binding
    done
}

@test "use mpi: each call appears once, with the program's line and its sentinels by name" {
    while each_stack fortran_modules; do
        check_binding -DMODULE=mpi
    done
}

@test "use mpi_f08: each call appears once, with the program's line and its sentinels by name" {
    while each_stack fortran_modules; do
        check_binding -DMODULE=mpi_f08 -DF08
    done
}

@test "a call that gfortran files under its procedure gets its own line, if the source can tell" {
    use_stack openmpi
    cp "$BATS_TEST_DIRNAME/lines.f90" .
    touch -d yesterday lines.f90
    for level in -O0 -O2; do
        compile lines.f90 "$level"
        run -0 traced -n 1 ./lines
        check "$level" <<'END'
trace = rank(0)
for name in "MPI_Comm_dup", "MPI_Comm_free", "MPI_Finalize":
    expect(trace.call(name), {"at": line_of("lines.f90", f"call {name}(")})
own = [line_of("lines.f90", f"MPI_Barrier({name}") for name in ("first", "second")]
edges = [line_of("lines.f90", text) for text in ("subroutine meet", "second)", "end subroutine meet")]
for call, line in zip(trace.calls("MPI_Barrier"), own, strict=True):
    assert call["at"] == line or sys.argv[1] == "-O2" and call["at"] in edges, call
END
    done
    sed -i '1i ! Edited after the build.' lines.f90
    touch -d tomorrow lines.f90
    run -0 traced -n 1 ./lines
    check <<'END'
moved = line_of("lines.f90", "call MPI_Finalize")
expect(rank(0).call("MPI_Finalize"), {"at": lambda line: line != moved})
END
}

@test "Fortran callbacks run and their calls are shown, though their handles may be strangers" {
    while each_stack fortran_modules; do
        compile callbacks.f90 -fallow-argument-mismatch -w
        run -0 --separate-stderr traced -n 1 ./callbacks
        assert_equal "$output" "42 7 1"
        check <<'END'
trace = rank(0)
reduction, send = trace.call("MPI_Reduce_local"), trace.call("MPI_Send")
expect(reduction["args"], {"op": "op1"})
expect(trace.call("MPI_Type_size"),
       {"in": reduction["id"], "at": line_of("callbacks.f90", "MPI_Type_size")})
expect(trace.call("MPI_Comm_size"),
       {"in": send["id"], "at": line_of("callbacks.f90", "MPI_Comm_size")})
expect(trace.event("error"), {"class": "MPI_ERR_RANK", "id": send["id"]})
assert not trace.events("leak")
END
    done
}
