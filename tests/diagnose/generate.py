"""generate.py FOLDER FIRST COUNT: writes a random case for each seed, for cases.py to run.

A program is a sequence of steps, each given to all the ranks that take part before the next one
is. That order makes it correct with no buffering, whatever the mix of modes, wildcards and ways to
complete a request. The twin is that program; the faulty run has one more step, which is wrong,
or leaves out a part of the last round. One-sided steps use the same few places again and again,
with one of the many ways to order them in between.
"""

import contextlib
import random
import sys
from pathlib import Path

import variable_faults
from misuses import HELPERS, MISUSES

STEPS = 80
TYPES = ["MPI_INT", "MPI_DOUBLE", "MPI_CHAR"]
IGNORE = "MPI_STATUS_IGNORE"
FAULT_TAG = 99
OMISSIONS = ["FITRACE_RANKS=0", "FITRACE_RANKS=1-3"] + [
    f"FITRACE_CALLS=-MPI_{calls}" for calls in
    "Wait* Test* Is*end Recv Irecv Start *_init Barrier Cancel Comm_* *probe Mrecv *_free".split()]


class Program:
    def __init__(self, seed, least_size):
        self.random = random.Random(seed)
        self.size = self.random.randint(least_size, 4)
        world = list(range(self.size))
        # The world ranks of each communicator. Both halves go by one name.
        self.comms = [("WORLD", world), ("copy", world), ("reversed", world[::-1]),
                      ("half", world[0::2]), ("half", world[1::2])]
        self.lines, self.directives = [], [f"@ranks {self.size}"]
        self.slots = 0
        self.own_tags = iter(range(100, 30000))  # no other step can take a message with one
        self.pending = [[] for _ in world]
        self.prepared = []
        self.skipping = None  # "send" or "receive", until the next one has been written
        self.has_windows = False
        self.last_to_access = {}  # for each target, the last rank at its place under a shared lock

    def do(self, ranks, statement, mark=""):
        ranks = [ranks] if isinstance(ranks, int) else ranks
        test = " || ".join(f"rank == {rank}" for rank in ranks)
        self.lines.append(f"if ({test}) {{ {statement}; }}" + (f" /* @{mark} */" if mark else ""))

    def slot(self):
        """A buffer and a request that nothing else uses."""
        self.slots += 1
        return f"buffers[{self.slots}]", f"&requests[{self.slots}]"

    def comm(self):
        return self.random.choice([comm for comm in self.comms if len(comm[1]) > 1])

    def payload(self):
        return f"{self.random.choice([0, 1, 1, 7, 100, 3000])}, {self.random.choice(TYPES)}"

    def post(self, ranks, function, arguments, request):
        """A persistent request is prepared here and freed at the end of the round."""
        self.do(ranks, f"{function}({arguments}, {request})")
        if function.endswith("_init"):
            self.do(ranks, f"MPI_Start({request})")
            self.prepared.append((ranks, request))
        for rank in ranks:
            self.pending[rank].append(request)

    @contextlib.contextmanager
    def skippable(self, side, rank, partner):
        """The faulty run may leave out what the block writes. Its request is then null."""
        first, prepared = len(self.lines), len(self.prepared)
        yield
        if self.skipping == side and len(self.prepared) == prepared:
            self.skipping = None
            self.lines.insert(first, f"if (FAULTY) requests[{self.slots}] = MPI_REQUEST_NULL; "
                                     "else {")
            self.lines.append("}")
            self.directives.append(f"@culprit {rank} {partner}")

    def send(self, rank, payload, destination, tag, comm):
        buffer, request = self.slot()
        arguments = f"{buffer}, {payload}, {destination}, {tag}, {comm}"
        function = self.random.choice(["Send", "Ssend", "Isend", "Issend", "Send_init"])
        if function in ("Send", "Ssend"):
            self.do(rank, f"MPI_{function}({arguments})")
        else:
            self.post([rank], f"MPI_{function}", arguments, request)

    def receive(self, rank, payload, source, tag, comm):
        buffer, request = self.slot()
        envelope = f"{source}, {tag}, {comm}"
        way = self.random.choice("Recv Irecv Irecv Recv_init Probe Iprobe Mprobe".split())
        if way in ("Irecv", "Recv_init"):
            self.post([rank], f"MPI_{way}", f"{buffer}, {payload}, {envelope}", request)
        elif way == "Mprobe":
            self.do(rank, f"MPI_Mprobe({envelope}, &message, {IGNORE})")
            self.do(rank, f"MPI_Mrecv({buffer}, {payload}, &message, {IGNORE})")
        else:
            if way == "Probe":
                self.do(rank, f"MPI_Probe({envelope}, {IGNORE})")
            elif way == "Iprobe":
                self.do(rank, f"UNTIL(MPI_Iprobe({envelope}, &flag, {IGNORE}))")
            self.do(rank, f"MPI_Recv({buffer}, {payload}, {envelope}, {IGNORE})")

    def message(self):
        comm, members = self.comm()
        source, destination = self.random.sample(range(len(members)), 2)
        payload, tag = self.payload(), self.random.randrange(3)
        wildcard = self.random.choice(["source", "tag", None, None, None])
        if wildcard == "source":
            tag = next(self.own_tags)
        with self.skippable("send", members[source], members[destination]):
            self.send(members[source], payload, destination, tag, comm)
        with self.skippable("receive", members[destination], members[source]):
            self.receive(members[destination], payload,
                         "MPI_ANY_SOURCE" if wildcard == "source" else source,
                         "MPI_ANY_TAG" if wildcard == "tag" else tag, comm)

    def fan_in(self):
        comm, members = self.comm()
        root, payload, tag = self.random.choice(members), self.payload(), next(self.own_tags)
        for rank in set(members) - {root}:
            with self.skippable("send", rank, root):
                self.send(rank, payload, members.index(root), tag, comm)
            self.receive(root, payload, "MPI_ANY_SOURCE", tag, comm)
        # A later receive with any tag must not find one of these still under way.
        self.complete(root)

    def shift(self):
        comm, members = self.comm()
        payload, count = self.payload(), len(members)
        for at, rank in enumerate(members):
            self.do(rank, f"MPI_Sendrecv({self.slot()[0]}, {payload}, {(at + 1) % count}, 1, "
                          f"{self.slot()[0]}, {payload}, {(at - 1) % count}, 1, {comm}, {IGNORE})")

    def cancelled(self):
        rank, (buffer, request) = self.random.randrange(self.size), self.slot()
        self.do(rank, f"MPI_Irecv({buffer}, 1, MPI_INT, MPI_ANY_SOURCE, {next(self.own_tags)}, "
                      f"WORLD, {request})")
        self.do(rank, f"MPI_Cancel({request}); MPI_Wait({request}, {IGNORE})")

    def filler(self):
        """Overflows a small journal, so that its gap ends amid pending operations."""
        self.do(self.random.randrange(self.size),
                f"for (int left = bounded * {self.random.randrange(30000)}; left; left--) "
                "MPI_Send(spare, 0, MPI_INT, MPI_PROC_NULL, left, WORLD)")

    def collective(self):
        comm, members = self.comm()
        (one, request), (two, _) = self.slot(), self.slot()
        root, data = self.random.randrange(len(members)), "5, MPI_INT"
        name, arguments = self.random.choice([
            ("barrier", comm),
            ("bcast", f"{one}, {data}, {root}, {comm}"),
            ("reduce", f"{one}, {two}, {data}, MPI_MAX, {root}, {comm}"),
            ("allreduce", f"{one}, {two}, {data}, MPI_MIN, {comm}"),
            ("scan", f"{one}, {two}, {data}, MPI_MAX, {comm}"),
            ("gather", f"{one}, {data}, {two}, {data}, {root}, {comm}"),
            ("alltoall", f"{one}, {data}, {two}, {data}, {comm}"),
        ])
        if self.random.random() < 0.3:
            self.post(members, f"MPI_I{name}", arguments, request)
        else:
            self.do(members, f"MPI_{name.capitalize()}({arguments})")

    def transfer(self, target, place, window, functions="Put Get Accumulate"):
        """Covers every other integer of four, so that `place` and `place + 1` interleave."""
        function = self.random.choice(functions.split())
        operation = "MPI_SUM, " if function == "Accumulate" else ""
        return (f"MPI_{function}({self.slot()[0]}, 2, MPI_INT, {target}, {place}, 1, alternate, "
                f"{operation}{window})")

    def locked(self, rank, target, statement, lock="SHARED", mark=""):
        self.do(rank, f"MPI_Win_lock(MPI_LOCK_{lock}, {target}, 0, passive); {statement}; "
                      f"MPI_Win_unlock({target}, passive)", mark)

    def order(self, first, second):
        tag, everyone = next(self.own_tags), range(self.size)
        collective = self.random.choice([
            None, None, "MPI_Barrier(copy)", f"MPI_Bcast(spare, 1, MPI_INT, {first}, copy)",
            f"MPI_Reduce(spare, spare + 1, 1, MPI_INT, MPI_MAX, {second}, copy)"])
        if collective:
            self.do(everyone, collective)
        else:
            self.do(first, f"MPI_Send(NULL, 0, MPI_INT, {second}, {tag}, copy)")
            self.do(second, f"MPI_Recv(NULL, 0, MPI_INT, {first}, {tag}, copy, {IGNORE})")

    def passive(self):
        rank, target = self.random.randrange(self.size), self.random.randrange(2)
        way = self.random.choice(["ordered", "ordered", "exclusive", "atomic"])
        if way == "exclusive":
            self.locked(rank, target, self.transfer(target, 1, "passive"), "EXCLUSIVE")
        elif way == "atomic":
            self.locked(rank, target, self.transfer(target, 4, "passive", "Accumulate"))
        else:
            if self.last_to_access.get(target, rank) != rank:
                self.order(self.last_to_access[target], rank)
            self.last_to_access[target] = rank
            self.locked(rank, target, f"{self.transfer(target, 0, 'passive')}; "
                                      f"MPI_Win_flush({target}, passive); "
                                      f"{self.transfer(target, 0, 'passive')}")

    def active(self, places=(0, 1), mark=""):
        """Two ranks access a third, or one of themselves, in one epoch."""
        origins = self.random.sample(range(self.size), 2)
        target, everyone = self.random.randrange(self.size), range(self.size)
        fences = self.random.random() < 0.5
        if fences:
            self.do(everyone, "MPI_Win_fence(0, active)")
        else:
            self.do(target, f"WITH_GROUP(MPI_Win_post, {origins[0]}, {origins[1]})")
            self.do(origins, f"WITH_GROUP(MPI_Win_start, {target})")
        self.do(origins[0], self.transfer(target, places[0], "active", "Put"), mark)
        self.do(origins[1], self.transfer(target, places[1], "active"), mark)
        if fences:
            self.do(everyone, "MPI_Win_fence(MPI_MODE_NOSUCCEED, active)")
        else:
            self.do(origins, "MPI_Win_complete(active)")
            self.do(target, "MPI_Win_wait(active)")
        return origins

    def complete(self, rank=None):
        rank = self.random.randrange(self.size) if rank is None else rank
        requests, self.pending[rank] = self.pending[rank], []
        self.random.shuffle(requests)
        way = self.random.choice(["Wait", "Test", "all", "any", "some", "Testall"])
        if way in ("Wait", "Test"):
            for request in requests:
                self.do(rank, f"MPI_Wait({request}, {IGNORE})" if way == "Wait"
                        else f"UNTIL(MPI_Test({request}, &flag, {IGNORE}))")
        elif requests:
            arguments = f"{len(requests)}, some"
            call = {
                "all": f"MPI_Waitall({arguments}, MPI_STATUSES_IGNORE)",
                "Testall": f"UNTIL(MPI_Testall({arguments}, &flag, MPI_STATUSES_IGNORE))",
                "any": f"do MPI_Waitany({arguments}, &flag, {IGNORE}); while (flag >= 0)",
                "some": f"do MPI_Waitsome({arguments}, &flag, indices, MPI_STATUSES_IGNORE); "
                        "while (flag >= 0)",
            }[way]
            copies = ", ".join(request[1:] for request in requests)
            self.do(rank, f"MPI_Request some[] = {{{copies}}}; {call}")

    def steps(self, count):
        kinds = [self.message] * 8 + [self.collective] * 3 + [self.complete] * 3
        kinds += [self.passive, self.passive, self.active] if self.has_windows else []
        for _ in range(count):
            self.random.choice(kinds + [self.fan_in, self.shift, self.cancelled, self.filler])()

    def end_round(self, is_open):
        for rank in range(self.size):
            self.complete(rank)
        for ranks, request in self.prepared:
            self.do(ranks, f"MPI_Request_free({request})")
        # With no barrier, ranks that a skipped call does not hold up go on to finalize.
        self.lines.append("if (round < ROUNDS - 1) MPI_Barrier(WORLD);" if is_open
                          else "MPI_Barrier(WORLD);")

    def expect(self, finding, *ranks, hangs=False):
        self.directives.append(f"@expect {finding} {' '.join(map(str, sorted(ranks)))}")
        self.directives += ["@hangs"] if hangs else []

    def inject(self, fault):
        comm, members = self.comm()
        source, destination = self.random.sample(range(len(members)), 2)
        self.lines.append("if (FAULTY) {")
        fault(self, Pair(comm, members[source], members[destination], source, destination))
        self.lines.append("}")


class Pair:
    """Two ranks of one communicator, and the calls by which the first sends to the second."""

    def __init__(self, comm, sender, receiver, source, destination):
        self.comm, self.sender, self.receiver = comm, sender, receiver
        self.source, self.destination = source, destination
        self.ranks = [sender, receiver]

    def send(self, payload="2, MPI_INT", tag=FAULT_TAG):
        return f"MPI_Send(spare, {payload}, {self.destination}, {tag}, {self.comm})"

    def receive(self, payload="2, MPI_INT"):
        return f"MPI_Recv(spare, {payload}, {self.source}, {FAULT_TAG}, {self.comm}, {IGNORE})"


def barrier(program, mark=""):
    program.do(range(program.size), "MPI_Barrier(WORLD)", mark)


def wrong_tag(program, pair):
    program.do(pair.sender, pair.send(tag=FAULT_TAG - 1), "site")
    program.do(pair.receiver, pair.receive(), "site")
    barrier(program, "site")
    program.expect("error deadlock", *pair.ranks, hangs=True)
    program.directives.append(f"@says likely cause: rank {pair.sender} sent tag {FAULT_TAG - 1} ")


def missing_send(program, pair):
    program.do(pair.receiver, pair.receive(), "site")
    barrier(program, "site")
    program.expect("error deadlock", *pair.ranks, hangs=True)
    program.directives.append("@never likely cause: rank . sent")


def receive_cycle(program, _):
    ranks = program.random.sample(range(program.size), program.random.randint(2, program.size))
    for at, rank in enumerate(ranks):
        envelope = f"{ranks[at - 1]}, {FAULT_TAG}, copy"
        program.do(rank, f"MPI_Recv(spare, 1, MPI_INT, {envelope}, {IGNORE})", "site")
    barrier(program)
    program.expect("error deadlock", *ranks, hangs=True)


def needs_buffering(program, pair):
    for rank, other in (pair.ranks, pair.ranks[::-1]):
        program.do(rank, f"MPI_Send(spare, 1, MPI_INT, {other}, 0, quiet)", "site")
        program.do(rank, f"MPI_Recv(spare, 1, MPI_INT, {other}, 0, quiet, {IGNORE})")
    program.expect("warning deadlock", *pair.ranks)


def straggler(program, pair):
    barrier(program, "site")
    program.do(pair.sender, "for (;;) sleep(1)", "site?")
    barrier(program, "site")
    program.expect("warning|error straggler", pair.sender, hangs=True)


def failure(kind, statement):
    def fault(program, pair):
        program.do(pair.sender, statement, "site")
        barrier(program)
        program.expect(f"error {kind}", pair.sender)
    return fault


def early_exit(program, pair):
    program.do(pair.sender, "MPI_Barrier(MPI_COMM_SELF); exit(2)", "site")
    barrier(program)
    program.expect("error early-exit", pair.sender)


def mismatch(kind, room):
    def fault(program, pair):
        program.do(pair.sender, pair.send(), "site")
        program.do(pair.receiver, pair.receive(room), "site")
        program.expect(f"error {kind}", *pair.ranks)
    return fault


def unreceived(program, pair):
    program.do(pair.sender, f"MPI_Send(spare, 1, MPI_INT, {pair.receiver}, 0, quiet)", "site")
    program.expect("error unmatched-message", *pair.ranks)


def different_op(program, pair):
    odd = f"rank == {pair.sender} ? MPI_MIN : MPI_MAX"
    program.do(pair.ranks, f"MPI_Comm both; MPI_Comm_split(WORLD, 0, 0, &both); "
                           f"MPI_Allreduce(MPI_IN_PLACE, spare, 1, MPI_INT, {odd}, both); "
                           "MPI_Comm_free(&both)", "site")
    program.lines.append("else MPI_Comm_split(WORLD, MPI_UNDEFINED, 0, &(MPI_Comm){0});")
    program.expect("error collective-mismatch", *pair.ranks)


def race_in_epoch(program, _):
    program.expect("error rma-race", *program.active((0, 2), "site"))


def race_under_locks(program, pair):
    """The barriers keep other steps from seeming to be flags that order the two."""
    barrier(program)
    for rank, functions in zip(pair.ranks, ["Put", "Put Get Accumulate"]):
        program.locked(rank, 0, program.transfer(0, 8, "passive", functions), mark="site")
    barrier(program)
    program.expect("warning rma-race", *pair.ranks)


def wildcard_race(second):
    """Rank 0 takes rank 1's message, and only luck keeps it from taking rank 2's."""
    def fault(program, _):
        def envelope(peer):
            return f"MPI_INT, {peer}, {FAULT_TAG}, quiet"
        count, source = second
        program.do(range(program.size), "prepare_turn()")
        program.do(1, f"MPI_Send(spare, 1, {envelope(0)})")
        program.do(0, f"MPI_Recv(spare, 1, {envelope('MPI_ANY_SOURCE')}, {IGNORE}); give_turn()",
                   "site")
        program.do(2, f"take_turn(); MPI_Send(spare, {count}, {envelope(0)})", "site")
        program.do(0, f"MPI_Recv(spare, {count}, {envelope(source)}, {IGNORE})", "site?")
        barrier(program)
        program.expect("warning wildcard-race", 0)
    return fault


def checked(kind, *statements):
    """A fault that only --check finds, in the steps of a sender. None needs a watchpoint."""
    def fault(program, pair):
        envelope = f"MPI_INT, {pair.destination}, {FAULT_TAG}, {pair.comm}"
        count = program.random.choice([1, 5, 2000])
        program.lines.append(f"int *volatile block = calloc({count}, sizeof(int)); /* @site? */")
        program.lines.append("MPI_Request own;")
        for statement, mark in statements:
            program.do(pair.sender, statement.format(
                count=count, envelope=envelope, any=program.random.randrange(count)), mark)
        program.do(pair.receiver, f"static int room[2001]; MPI_Recv(room, {count + 1}, MPI_INT, "
                                  f"{pair.source}, {FAULT_TAG}, {pair.comm}, {IGNORE})")
        program.expect(f"error {kind}", pair.sender)
        program.directives.append("@env FITRACE_CHECK=on")
    return fault


POST_BLOCK = "MPI_Isend(block, {count}, {envelope}, &own)", "site"
AWAIT_BLOCK = f"MPI_Wait(&own, {IGNORE})", "site?"
CHECKED_FAULTS = [
    checked("buffer-race", POST_BLOCK, ("block[{any}]++", "site?"), AWAIT_BLOCK),
    checked("buffer-bounds", POST_BLOCK, ("free(block)", "site"), AWAIT_BLOCK),
    checked("buffer-bounds", ("MPI_Send(block, {count} + 1, {envelope})", "site")),
    checked("buffer-bounds", ("free(block)", "site"), POST_BLOCK, AWAIT_BLOCK),
]


def skipped(side):
    def omission(program):
        program.skipping = side
        while program.skipping:
            program.random.choice([program.message] * 3 + [program.fan_in])()
    return omission


def early_finalize(program):
    """The rank has a message still to send or to receive, and perhaps much else."""
    rank = program.random.randrange(program.size)
    other = program.random.choice([each for each in range(program.size) if each != rank])
    program.do(rank, "if (FAULTY) return MPI_Finalize()")
    program.directives.append(f"@culprit {rank} {' '.join(map(str, range(program.size)))}")
    program.steps(program.random.randrange(10))
    source, destination = program.random.sample([rank, other], 2)
    program.send(source, "1, MPI_INT", destination, 0, "WORLD")
    program.receive(destination, "1, MPI_INT", source, 0, "WORLD")


# These lie among correct traffic, so the symptom depends on what follows.
SKIPS = [skipped("send"), skipped("receive"), early_finalize]
WILDCARD_RACES = [wildcard_race((2, "MPI_ANY_SOURCE")), wildcard_race((1, 2))]
WINDOW_RACES = [race_in_epoch, race_under_locks]
FAULTS = SKIPS + [
    wrong_tag, failure("crash", "*(volatile int *)0 = 1"), mismatch("truncation", "1, MPI_INT"),
    receive_cycle, needs_buffering, different_op, WINDOW_RACES[0], WILDCARD_RACES[0], missing_send,
    failure("abort", "MPI_Abort(WORLD, 5)"), mismatch("type-mismatch", "2, MPI_FLOAT"), straggler,
    early_exit, unreceived, failure("mpi-error", "MPI_Send(spare, 1, MPI_INT, size, 0, WORLD)"),
    WINDOW_RACES[1], WILDCARD_RACES[1], *MISUSES, *CHECKED_FAULTS,
    *variable_faults.VARIABLE_FAULTS,
]

TEMPLATE = """/* Seed {seed}. {directives} */
#include "{header}"
#include <pthread.h>
#include <sched.h>

#define ROUNDS {rounds}
#define FAULTY (faulty && round == ROUNDS - 1)
#define UNTIL(poll) for (flag = 0; poll, !flag;) sched_yield()
#define WITH_GROUP(open, ...) do {{ \\
        int members[] = {{__VA_ARGS__}}; \\
        MPI_Group group; \\
        MPI_Group_incl(everyone, sizeof(members) / sizeof(int), members, &group); \\
        open(group, 0, active); \\
        MPI_Group_free(&group); \\
    }} while (0)

static union {{ double real; int whole; }} buffers[{slots} + 1][3000], spare[2];
static MPI_Request requests[{slots} + 1];

{helpers}

int main(int argc, char **argv)
{{
    int flag, indices[{slots}];
    int bounded = getenv("FITRACE_MAX_SIZE") != NULL;
    MPI_Message message;
    MPI_Comm copy, quiet, reversed, half;
    start(argc, argv);
    MPI_Comm_dup(WORLD, &copy);
    MPI_Comm_dup(WORLD, &quiet);
    MPI_Comm_split(WORLD, 0, -rank, &reversed);
    MPI_Comm_split(WORLD, rank % 2, rank, &half);
    {open_windows}
    for (int round = 0; round < ROUNDS; round++) {{
        {body}
    }}
    {close_windows}
    MPI_Comm_free(&copy);
    MPI_Comm_free(&quiet);
    MPI_Comm_free(&reversed);
    MPI_Comm_free(&half);
    return MPI_Finalize();
}}
"""

OPEN_WINDOWS = """int *memory;
    MPI_Win active, passive;
    MPI_Group everyone;
    MPI_Datatype alternate;
    MPI_Win_allocate(64, sizeof(int), MPI_INFO_NULL, WORLD, &memory, &active);
    MPI_Win_allocate(64, sizeof(int), MPI_INFO_NULL, WORLD, &memory, &passive);
    MPI_Comm_group(WORLD, &everyone);
    MPI_Type_vector(2, 1, 2, MPI_INT, &alternate);
    MPI_Type_commit(&alternate);"""
CLOSE_WINDOWS = """MPI_Type_free(&alternate);
    MPI_Group_free(&everyone);
    MPI_Win_free(&active);
    MPI_Win_free(&passive);"""


def source_for(seed):
    fault = FAULTS[seed % len(FAULTS)]
    program = Program(seed, 3 if fault in WILDCARD_RACES else 2)
    # A skipped call is followed to its symptom through messages and collectives alone.
    program.has_windows = fault in WINDOW_RACES or (fault not in SKIPS and seed % 3 == 1)
    before = program.random.randrange(STEPS)
    program.steps(before)
    if fault in SKIPS:
        fault(program)
    else:
        program.inject(fault)
    program.steps(STEPS - before)
    program.end_round(fault in SKIPS and program.random.random() < 0.5)
    program.directives += ["@env FITRACE_YAML=off", "@twin FITRACE_MAX_SIZE=256K",
                           f"@twin {program.random.choice(OMISSIONS)}"]
    return TEMPLATE.format(
        seed=seed, directives="\n * ".join(program.directives), slots=program.slots,
        header=Path(__file__).resolve().with_name("turns.h"), rounds=program.random.randint(1, 3),
        open_windows=OPEN_WINDOWS * program.has_windows,
        close_windows=CLOSE_WINDOWS * program.has_windows,
        helpers=f"{HELPERS}\n\n{variable_faults.HELPERS}",
        body="\n        ".join(program.lines))


if __name__ == "__main__":
    first = int(sys.argv[2])
    for seed in range(first, first + int(sys.argv[3])):
        Path(sys.argv[1], f"seed_{seed}.c").write_text(source_for(seed))
