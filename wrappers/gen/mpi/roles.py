"""The fields and side effects that follow from a function's roles: see docs/roles.md."""

from typing import Optional

from body import Body, all_of, word_if
from descriptors import Field
from grammar import Function

OBJECT_KINDS = ("comm", "win", "file")
NUMBER = "FTR_TYPE(UINT)"
SIDES = {"send": ("sends", "dest"), "recv": ("receives", "source")}


def _side_bytes(body: Body, side: str) -> Optional[str]:
    """A C expression for the size of the data in the send or the receive buffer."""
    function = body.function
    buffer = function.used_as(f"{side}_buffer")
    if not buffer:
        return None
    counts, types = function.used_as(f"{side}_counts"), function.used_as(f"{side}_types")
    ints = counts and f"FTR_MPI_INTS({counts.name}, {counts.length})"
    if types:
        size = f"ftr_mpi_bytes_of_each(thread, {ints}, {types.name})"
    else:
        count = function.used_as(f"{side}_count")
        elements = f"ftr_mpi_total({ints})" if counts else count.name if count else "1"
        if times := function.options.get(f"{side}_times"):
            elements = f"ftr_mpi_times({elements}, {times})"
        elements = function.options.get(f"{side}_elements", elements)
        size = f"ftr_mpi_bytes({elements}, {body.require(f'{side}_type').record})"
    option, peer_use = SIDES[side]
    if peer := function.used_as(peer_use) or function.used_as("target"):
        size = f"({peer.name} == MPI_PROC_NULL ? 0 : {size})"
    is_data = f"{buffer.name} != MPI_IN_PLACE" if function.has("collective") else None
    return word_if(all_of(buffer.when, function.options.get(option), is_data), size)


def _moved_bytes(function: Function, sides: list[str]) -> tuple[Optional[str], bool]:
    """The expression for the key `bytes`, and whether it needs the call's status."""
    if function.has("start"):
        return "ftr_mpi_wait_bytes(wait)", False
    terms = [f"{side}_bytes" for side in sides]
    at_exit = False
    if function.has("receive", "read"):
        at_exit = function.used_as("status") is not None
        terms = [each for each in terms if each != "recv_bytes"] + ["seen.bytes"] * at_exit
    if len(terms) == 2:
        return f"ftr_mpi_add_bytes({terms[0]}, {terms[1]})", at_exit
    return (terms[0] if terms else None), at_exit


def _add_bytes(body: Body) -> None:
    function = body.function
    sides = []
    for side in SIDES:
        if size := _side_bytes(body, side):
            body.prepare.append(f"uint64_t {side}_bytes = {size};")
            sides.append(side)
    moved, at_exit = _moved_bytes(function, sides)
    if moved and function.has("persistent"):
        body.effects.append(f"request_record->bytes = {moved};")
        moved = None
    uses = ["bytes"]
    for name in (f"{side}_bytes" for side in sides):
        if name == moved:
            uses.append(name)
        else:
            body.add_word(Field(name, NUMBER, key=True, hidden=True, use=name), name)
    if moved:
        body.add_word(Field("bytes", NUMBER, at_exit, key=True, use=" ".join(uses)), moved)


def _add_sequence(body: Body) -> None:
    function = body.function
    owner = next(filter(None, map(function.used_as, OBJECT_KINDS)))
    body.prepare.append(f"uint64_t sequence = ++{owner.record}->sequence;")
    body.add_word(Field("sequence", NUMBER, key=True, hidden=True, use="sequence"), "sequence")
    if not function.has("constructor", "free"):
        body.results += ["if (ftr_mpi_refused(error))", f"    {owner.record}->sequence--;"]


def _add_origin(body: Body) -> None:
    """Tells a new communicator, window or file from which communicator it comes."""
    function = body.function
    made, parent = function.used_as("made"), function.used_as("comm")
    if made and parent and made.kind.name in OBJECT_KINDS:
        sequence = "sequence" if function.has("collective") else "0"
        body.effects.append(
            f"ftr_mpi_{made.kind.name}_derive({made.record}, {parent.record}, {sequence});"
        )


def add_role_parts(body: Body) -> None:
    function = body.function
    _add_bytes(body)
    if function.has("collective"):
        _add_sequence(body)
    _add_origin(body)
    if function.has("rma", "rma_sync"):
        target = function.used_as("target")
        epoch = f"ftr_mpi_epoch(win_record, {target.name if target else 'MPI_PROC_NULL'})"
        body.add_word(Field("epoch", "&ftr_mpi_type_epoch", key=True, use="epoch"), epoch)
    if function.has("send") and not function.has("nonblocking", "persistent"):
        dest, tag = body.require("dest").name, body.require("send_tag").name
        sent = "has_status" if function.has("receive") else "!error"
        body.results += [f"if ({sent})", f"    ftr_mpi_count_sent(comm_record, {dest}, {tag}, 1);"]
