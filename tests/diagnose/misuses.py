"""Faults of threads, handles and constructors for generate.py. Most also give the correct runs
the lawful form of the same calls, so that values of handles are used again round after round.
"""

IGNORE = "MPI_STATUS_IGNORE"

HELPERS = """static void *send_to_nobody(void *unused)
{
    MPI_Send(spare, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD); /* @site? */
    return unused;
}"""


def otherwise(program):
    """What follows is for the runs and rounds without the fault."""
    program.lines.append("} else {")


def with_type(says, wrong, right, after=""):
    """`wrong` and `right` make `type`, which a rank then exchanges with itself."""
    def fault(program, pair):
        def write(making, mark):
            program.do(pair.sender, f"MPI_Datatype type, outer; {making}; "
                       "MPI_Sendrecv(spare, 2, MPI_INT, 0, 0, buffers[0], 1, type, 0, 0, "
                       f"MPI_COMM_SELF, {IGNORE}); {after if mark else ''}"
                       "MPI_Type_free(&type)", mark)
        write(wrong, "site")
        otherwise(program)
        write(right, "")
        program.expect("error mpi-error", pair.sender)
        program.directives.append(f"@says {says}")
    return fault


def strided(stride):
    return f"MPI_Type_vector(2, 1, {stride}, MPI_INT, &type); MPI_Type_commit(&type)"


def subarray(start):
    return (f"MPI_Type_create_subarray(1, (int[]){{2}}, (int[]){{2}}, (int[]){{{start}}}, "
            "MPI_ORDER_C, MPI_INT, &type); MPI_Type_commit(&type)")


def freed_receive(program, pair):
    buffer, request = program.slot()
    post = f"MPI_Irecv({buffer}, 1, MPI_INT, {pair.sender}, 5, quiet, {request})"
    program.do(pair.receiver, f"{post}; MPI_Request_free({request})", "site")
    program.do(pair.sender, f"MPI_Ssend(spare, 1, MPI_INT, {pair.receiver}, 5, quiet)")
    otherwise(program)
    program.do(pair.receiver, f"{post}; MPI_Cancel({request}); MPI_Request_free({request})")
    program.expect("warning leak", pair.receiver)


def wrong_thread(program, pair):
    program.do(pair.sender, "pthread_t worker; "
                            "pthread_create(&worker, NULL, send_to_nobody, NULL); "
                            "pthread_join(worker, NULL)")
    program.expect("error thread-level", pair.sender)


def broadcast_met_by_receive(program, pair):
    root, data = pair.sender, "spare, 3, MPI_INT"
    program.do(pair.receiver, f"MPI_Recv({data}, {root}, 0, quiet, {IGNORE})", "site")
    program.lines.append(f"MPI_Bcast({data}, {root}, quiet); /* @site */")
    program.lines.append("MPI_Barrier(WORLD); /* @site? */")
    program.expect("error deadlock", *pair.ranks, hangs=True)
    program.directives.append(f"@says likely cause: rank {pair.receiver} meets rank {root}'s")


MISUSES = [
    with_type("not committed", "MPI_Type_contiguous(2, MPI_INT, &type)", strided(1)),
    # The outer type keeps the freed one alive, so MPI lets it through.
    with_type("had freed", f"{strided(1)}; MPI_Type_contiguous(2, type, &outer); "
                           "MPI_Type_free(&(MPI_Datatype){type})", strided(1), "type = outer; "),
    with_type("blocks overlap", strided(0), strided(1)),
    with_type("no part of its size", subarray(1), subarray(0)),
    freed_receive, wrong_thread, broadcast_met_by_receive,
]
