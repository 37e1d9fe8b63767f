"""What --check puts between a wrapper and the real function, by roles: see mpi/check/call.h."""

from dataclasses import dataclass, field
from typing import Optional

from body import all_of, only_if
from grammar import Function, Parameter
from mpi.requests import completes_requests
from mpi.roles import SIDES

ENDS_ACCESS = ("fence", "access_complete", "unlock", "flush")


@dataclass
class Steps:
    recorded: list[str] = field(default_factory=list)  # before, if the call is being recorded
    before: list[str] = field(default_factory=list)
    success: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)


def _name(function: Function, use: str, otherwise: str = "") -> str:
    found = function.used_as(use)
    return found.name if found else otherwise


def _ints(parameter: Parameter) -> str:
    return f"FTR_MPI_INTS({parameter.name}, {parameter.length})"


def _members(function: Function, side: str) -> dict[str, str]:
    members = {"present": "true", "address": _name(function, f"{side}_buffer")}
    counts, displs = function.used_as(f"{side}_counts"), function.used_as(f"{side}_displs")
    if counts and displs:
        members.update(counts=_ints(counts), displacements=_ints(displs))
    else:
        count = _name(function, f"{side}_count", "1")
        if times := function.options.get(f"{side}_times"):
            count = f"ftr_mpi_times({count}, {times})"
        members["count"] = function.options.get(f"{side}_elements", count)
    for member in ("type", "types"):
        if name := _name(function, f"{side}_{member}"):
            members[member] = name
    if side == "recv" and function.has("gather", "allgather"):
        members["may_be_read"] = f"{_name(function, 'send_buffer')} == MPI_IN_PLACE"
    return members


def _describe_buffer(function: Function, side: str) -> list[str]:
    buffer = function.used_as(f"{side}_buffer")
    if not buffer:
        return []
    option, peer_use = SIDES[side]
    peer = _name(function, peer_use) or _name(function, "target")
    types = function.used_as(f"{side}_types")
    condition = all_of(
        buffer.when,
        function.options.get(option),
        f"{buffer.name} != MPI_IN_PLACE" if function.has("collective") else None,
        peer and f"{peer} != MPI_PROC_NULL",
        "message && *message != MPI_MESSAGE_NO_PROC" if function.has("matched") else None,
        "ftr_check_has_all_neighbours(comm_record)" if function.has("neighbour") else None,
        types.name if types else None,
    )
    members = ", ".join(f".{key} = {value}" for key, value in _members(function, side).items())
    return only_if(condition, [f"check.{side} = (struct ftr_check_buffer){{{members}}};"])


def _add_buffers(function: Function, steps: Steps) -> None:
    lines = [line for side in SIDES for line in _describe_buffer(function, side)]
    if not lines:
        return
    if any("comm_record" in line for line in lines):
        comm = _name(function, "comm")
        found = f"ftr_mpi_find(check.thread, &ftr_mpi_kind_comm, (uintptr_t){comm})"
        lines.insert(0, f"const struct ftr_mpi_comm *comm_record = (const void *){found};")
    steps.recorded += [*lines, "ftr_check_buffers(&check);"]

    request = _name(function, "request")
    completer = [f".request = (uintptr_t)*{request}"] if request else []
    if function.has("rma"):
        win = _name(function, "win")
        completer += [f".object = (uintptr_t){win}", f".target = {_name(function, 'target')}"]
        displacement = _name(function, "target_disp")
        steps.success.append(f"ftr_check_accessed(&check, {win}, {displacement});")
    if function.has("split_begin"):
        completer.append(f".object = (uintptr_t){_name(function, 'file')}")
    if function.has("persistent"):
        partitions = _name(function, "partitions", "0")
        steps.success.append(f"ftr_check_prepared(&check, *{request}, {partitions});")
    elif completer:
        steps.success.append(
            f"ftr_check_posted(&check, (struct ftr_completer){{{', '.join(completer)}}});"
        )


def _completed(function: Function) -> str:
    """The arguments that tell which requests a call that succeeded has completed."""
    if function.has("some"):
        return f"*outcount, {_name(function, 'indices')}"
    count = f"*{_name(function, 'flag')} != 0" if function.has("test") else "1"
    return f"{count}, {_name(function, 'index', 'NULL')}"


def _ready(function: Function, request: str) -> list[str]:
    numbers = [each for each in function.parameters if each.kind.name == "int"]
    last = numbers[-1]
    if not last.length:
        return [f"ftr_check_ready({request}, {numbers[0].name}, {last.name});"]
    return [
        f"for (int i = 0; {last.name} && i < {last.length}; i++)",
        f"    ftr_check_ready({request}, {last.name}[i], {last.name}[i]);",
    ]


def _add_requests(function: Function, steps: Steps) -> None:
    given = function.used_as("request") or function.used_as("requests")
    if not given or given.is_output:
        return
    address = given.name if given.length or given.is_indirect else f"&{given.name}"
    requests = f"{address}, {given.length or 1}"
    if completes_requests(function):
        steps.before.append("struct ftr_check_awaited awaited;")
        steps.before.append(f"ftr_check_await(&awaited, {requests});")
        steps.after += [
            "if (awaited.count && ret)",
            "    ftr_check_completed(&awaited, 1, NULL);",
            "else if (awaited.count)",
            f"    ftr_check_completed(&awaited, {_completed(function)});",
        ]
    elif function.has("start"):
        steps.before.append(f"void *starting = ftr_check_starting({requests});")
        steps.after.append(f"ftr_check_started(starting, {address}, check.thread && !ret);")
    elif function.has("free", "cancel"):
        steps.before.append(f"ftr_check_let_go({address}, {str(function.has('free')).lower()});")
    elif function.has("partition_test"):
        arrived = f"*{_name(function, 'flag')}"
        steps.success += only_if(arrived, [f"ftr_check_let_go({address}, false);"])
    elif function.has("partition_ready"):
        steps.recorded += _ready(function, given.name)


def _add_objects(function: Function, steps: Steps) -> None:
    win, made, freed = _name(function, "win"), function.used_as("made"), function.used_as("freed")
    if function.has(*ENDS_ACCESS, "split_end"):
        target = _name(function, "target", "MPI_PROC_NULL")
        steps.after.append(
            f"ftr_check_synchronised((uintptr_t){win or _name(function, 'file')}, {target});"
        )
    if made and made.kind.name == "win":
        steps.success.append(f"ftr_check_window_made(&check, *{made.name});")
    if freed and freed.kind.name in ("win", "file"):
        lines = [f"ftr_check_synchronised((uintptr_t)*{freed.name}, MPI_PROC_NULL);"]
        lines += [f"ftr_check_detaching(*{freed.name}, NULL);"] * (freed.kind.name == "win")
        steps.before += only_if(freed.name, lines)
    if function.has("attach"):
        memory = f"{_name(function, 'base')}, {_name(function, 'size')}"
        steps.success.append(f"ftr_check_attached(&check, {win}, {memory});")
    if function.has("detach"):
        steps.before.append(f"ftr_check_detaching({win}, {_name(function, 'base')});")
    if function.has("finalize"):
        steps.before.append("ftr_check_finalizing();")


def statements(function: Function) -> Optional[list[str]]:
    """The body of its checking function, with `real` in scope; None if it needs none."""
    steps = Steps()
    _add_buffers(function, steps)
    _add_requests(function, steps)
    _add_objects(function, steps)
    if steps == Steps() and (function.has("test") or not function.has("barrier", "rma_sync")):
        return None
    begin = f'ftr_check_begin(&check, "{function.name}")'
    opening = ["struct ftr_check_call check;", *(only_if(begin, steps.recorded) or [f"{begin};"])]
    has_site = not function.has("test", "partition_test")  # a poll is kept short
    return [
        *(opening if has_site else []),
        *steps.before,
        f"int ret = real({', '.join(each.name for each in function.parameters)});",
        *only_if("!ret", steps.success),
        *steps.after,
        *["ftr_check_end(&check);"] * has_site,
        "return ret;",
    ]
