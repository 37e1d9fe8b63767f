"""How requests and statuses are captured, which depends on the function's roles."""

from body import Body, all_of
from descriptors import Field
from grammar import Function, Parameter

COMPLETION_ARGUMENTS = {
    "one": "{flag}",
    "all": "{flag}",
    "any": "{flag}, index",
    "some": "outcount, array_of_indices",
}


def field_of(parameter: Parameter, is_word: bool) -> Field:
    described = "&ftr_mpi_type_request" if is_word else None
    return Field(parameter.name, described, parameter.is_output, use=" ".join(parameter.uses))


def completes_requests(function: Function) -> bool:
    return function.has(*COMPLETION_ARGUMENTS)


def _may_loop_over_array(function: Function) -> bool:
    """True if a program may pass much the same array again and again."""
    return function.has("any", "some") or (function.has("all") and function.has("test"))


def _key(name: str, at_exit: bool = False, hidden: bool = False) -> Field:
    return Field(name, None, at_exit=at_exit, key=True, hidden=hidden, use=name)


def _request_set(body: Body, parameter: Parameter) -> None:
    """Like any array of requests while it is short; see request_set.h for a long one."""
    body.lookups.append(
        "struct ftr_mpi_wait *wait = "
        f"ftr_mpi_array_begin(thread, {parameter.name}, {parameter.length});"
    )
    body.add_value(field_of(parameter, False), None, "ftr_mpi_put_array(&call, wait)")
    body.fields += [_key("awaits", hidden=True), _key("request_set", hidden=True)]
    body.fields += map(_key, ("requests_since", "requests_added", "requests_removed"))
    body.cleanup.append("ftr_mpi_array_end(thread, wait);")


def _new_request(body: Body, parameter: Parameter) -> None:
    function = body.function
    traits = {
        "FTR_MPI_PERSISTENT": function.has("persistent"),
        "FTR_MPI_SENDS": function.has("send"),
        "FTR_MPI_RECEIVES": function.has("receive"),
        "FTR_MPI_COUNTED": function.has("send", "receive")
        and not function.has("partitioned", "matched"),
        "FTR_MPI_TRANSFERS": function.has("io", "generalized"),
    }
    flags = " | ".join(name for name, on in traits.items() if on) or "0"
    body.results.append("uint64_t request_name = FTR_ABSENT;")
    body.effects.append(
        "struct ftr_mpi_request *request_record = "
        f"ftr_mpi_request_new(&call, {flags}, entry, FTR_COUNT(entry));"
    )
    if traits["FTR_MPI_COUNTED"]:
        body.effects.append("ftr_mpi_request_uses(request_record, comm_record);")
    for use in ("dest", "send_tag", "source", "recv_tag"):
        if found := function.used_as(use):
            body.effects.append(f"request_record->{use} = {found.name};")
    body.publish.append(
        f"request_name = ftr_mpi_request_publish(thread, request_record, {parameter.name});"
    )
    body.add_word(field_of(parameter, True), "request_name")


def _picked_requests(body: Body, parameter: Parameter) -> None:
    """The requests of a call that may complete, restart or free them."""
    function = body.function
    by_value = parameter.mode == "in" and not parameter.length
    requests = f"&{parameter.name}" if by_value else parameter.name
    body.lookups.append(
        "struct ftr_mpi_wait *wait = "
        f"ftr_mpi_wait_begin(thread, {requests}, {parameter.length or 1});"
    )
    awaits = _key("awaits", hidden=True)
    if parameter.length:
        body.add_value(field_of(parameter, False), None, "ftr_mpi_put_requests(thread, wait)")
        if completes_requests(function):
            body.add_value(awaits, None, "ftr_mpi_put_awaits(thread, wait)")
    else:
        body.add_word(field_of(parameter, True), "wait->first_name")
        if completes_requests(function):
            awaits.type = "FTR_TYPE(UINT)"
            body.add_word(awaits, "wait->first_posted_by")
    if function.has("start"):
        body.effects.append("ftr_mpi_wait_started(&call, wait);")
    if function.has("free"):
        body.effects.append("ftr_mpi_wait_freed(wait);")
    body.cleanup.append("ftr_mpi_wait_end(thread, wait);")


def capture_request(body: Body, parameter: Parameter) -> None:
    if parameter.mode == "new":
        _new_request(body, parameter)
    elif _may_loop_over_array(body.function):
        _request_set(body, parameter)
    elif completes_requests(body.function) or body.function.has("start", "free"):
        _picked_requests(body, parameter)
    else:
        address = parameter.name if parameter.mode == "ref" else f"&{parameter.name}"
        body.lookups.append(
            f"struct ftr_mpi_request *request_record = ftr_mpi_request_find(thread, {address});"
        )
        body.add_word(field_of(parameter, True), "request_record->base.name")


def _completion_statuses(body: Body, parameter: Parameter) -> None:
    function, name = body.function, parameter.name
    form = next(role for role in COMPLETION_ARGUMENTS if function.has(role))
    keep = "ftr_mpi_wait_statuses" if parameter.length else "ftr_mpi_wait_status"
    body.prepare.append(f"{name} = {keep}(wait, {name});")
    if form == "any":
        body.prepare.append("wait->indices = index;")
    if form == "some":
        body.prepare += ["wait->indices = array_of_indices;", "wait->outcount = outcount;"]
    if function.has("peek"):
        body.prepare.append("wait->peeking = true;")
    arguments = COMPLETION_ARGUMENTS[form].format(flag="flag" if function.has("test") else "NULL")
    found = "!fruitless || !wait->active" if function.has("test") else None
    put = f"ftr_mpi_complete_{form}(thread, wait, error, {arguments})"
    keys = ["completes"]
    if _may_loop_over_array(function):
        put = f"wait->set ? {put.replace('_complete_', '_set_complete_')} : {put}"
        keys.append("requests_completed")
    body.add_value(field_of(parameter, False), found, put)
    body.fields += [_key(each, at_exit=True) for each in keys]
    if body.fruitless:
        body.fruitless = f"!wait->active || {body.fruitless}"


def _own_status(body: Body, parameter: Parameter) -> None:
    function = body.function
    body.prepare += [
        "MPI_Status own_status = {0};",
        "if (status == MPI_STATUS_IGNORE)",
        "    status = &own_status;",
    ]
    valid = "!error" if parameter.when else "!error || error == MPI_ERR_TRUNCATE"
    reader = "ftr_mpi_transfer_status" if function.has("io") else "ftr_mpi_message_status"
    body.results += [
        f"bool has_status = {all_of(valid, 'status', parameter.when)};",
        f"struct ftr_mpi_status seen = has_status ? {reader}(status, error) : FTR_MPI_NO_STATUS;",
    ]
    if function.has("receive") != function.has("matched") and not function.has("io"):
        body.results.append("ftr_mpi_count_received(comm_record, seen.source, seen.tag);")
    body.add_value(field_of(parameter, False), "has_status", "ftr_mpi_put_seen(thread, &seen)")
    if function.has("receive") and (source := function.used_as("source")):
        body.add_value(
            _key("sender_ignored", at_exit=True, hidden=True),
            f"{source.name} == MPI_ANY_SOURCE && status == &own_status",
            "ftr_put_word(thread, FTR_TYPE(UINT), 1)",
        )


def capture_status(body: Body, parameter: Parameter) -> None:
    (_completion_statuses if completes_requests(body.function) else _own_status)(body, parameter)
