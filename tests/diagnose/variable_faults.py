"""Faults of buffers against their variables, for generate.py. The correct runs get the lawful form
of the same calls.
"""

from misuses import IGNORE, otherwise

NUMBERS = {"int": "MPI_INT", "double": "MPI_DOUBLE", "float": "MPI_FLOAT", "long": "MPI_LONG",
           "short": "MPI_SHORT"}

HELPERS = """__attribute__((noinline)) static void post_own(int lasts, int peer, MPI_Comm comm,
                                               MPI_Request *request)
{
    static int lasting[3];
    int own[3] = {0};
    MPI_Isend(lasts ? lasting : own, 3, MPI_INT, peer, 6, comm, request); /* @site? */
}"""


def declare(program, number, length):
    """A declaration of that many numbers, and the expression for the first."""
    storage = program.random.choice(["", "static "])
    return program.random.choice([
        (f"{storage}{number} data[{length}] = {{0}}", "data"),
        (f"{storage}{number} data[3][{length}] = {{0}}", "data[2]"),
        (f"{storage}struct {{ long head; {number} tail[{length}]; }} data = {{0}}", "data.tail"),
    ])


def sent_from_variable(kind):
    def fault(program, pair):
        number, other = program.random.sample(sorted(NUMBERS), 2)
        length = program.random.choice([8, 12, 400])
        declaration, first = declare(program, number, length)

        def write(payload, mark):
            program.do(pair.sender, f"{declaration}; MPI_Send({first}, {payload}, "
                                    f"{pair.receiver}, 6, quiet)", mark)
            program.do(pair.receiver, f"MPI_Recv(buffers[0], {payload}, {pair.sender}, 6, quiet, "
                                      f"{IGNORE})")
        write(f"1, {NUMBERS[other]}" if kind == "buffer-type"
              else f"{length + 1}, {NUMBERS[number]}", "site")
        otherwise(program)
        write(f"{length}, {NUMBERS[number]}", "")
        program.expect(f"error {kind}", pair.sender)
        program.directives += ["@says `data", "@optimised"]
    return fault


def returned(program, pair):
    for lasts, mark in ((0, "site"), (1, "")):
        if lasts:
            otherwise(program)
        program.do(pair.sender, f"MPI_Request own; post_own({lasts}, {pair.receiver}, quiet, "
                                f"&own); MPI_Wait(&own, {IGNORE})", mark)
        program.do(pair.receiver, f"MPI_Recv(spare, 3, MPI_INT, {pair.sender}, 6, quiet, {IGNORE})")
    program.expect("error buffer-bounds", pair.sender)
    program.directives += ["@says on the stack of post_own", "@optimised"]


VARIABLE_FAULTS = [sent_from_variable("buffer-type"), sent_from_variable("buffer-bounds"), returned]
