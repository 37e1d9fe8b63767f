"""How each family of parameter is captured."""

from typing import Optional

from descriptors import Field
from mpi_body import Body, all_of, word_if
from mpi_spec import MAKING_MODES, Parameter


def field_of(parameter: Parameter, word: bool) -> Field:
    described = parameter.kind.descriptor if word else None
    return Field(parameter.name, described, parameter.is_output, use=" ".join(parameter.uses))


def readable(parameter: Parameter) -> str:
    """The condition under which the parameter may be looked at."""
    if not parameter.is_output:
        return all_of(parameter.when)
    succeeded = f"!error || {parameter.even_if}" if parameter.even_if else "!error"
    return all_of(succeeded, parameter.when)


def _pointee(parameter: Parameter) -> tuple[str, str]:
    """The condition under which a single parameter has a value, and that value."""
    if parameter.mode in ("in", "edited"):
        return readable(parameter), parameter.name
    return all_of(readable(parameter), parameter.name), f"*{parameter.name}"


def _after(parameter: Parameter, word: bool) -> Field:
    described = parameter.kind.descriptor if word else None
    return Field(f"{parameter.name}_after", described, at_exit=True, key=True)


def _word(body: Body, parameter: Parameter) -> None:
    condition, value = _pointee(parameter)
    word = parameter.kind.word(value)
    body.add_word(field_of(parameter, True), word_if(condition, word))
    if parameter.mode == "inout":
        body.prepare.append(
            f"int64_t {parameter.name}_before __attribute__((unused)) = {condition} ? {value} : 0;"
        )
        body.add_word(_after(parameter, True), word_if(all_of("!error", condition), word))


def _words(body: Body, parameter: Parameter) -> None:
    ints = f"FTR_MPI_INTS({parameter.name}, {parameter.length})"
    statement = f"ftr_mpi_put_ints(thread, {parameter.kind.descriptor}, {ints})"
    body.add_value(field_of(parameter, False), readable(parameter), statement)
    if parameter.mode == "inout":
        body.add_value(_after(parameter, False), "!error", statement)


def _value(body: Body, parameter: Parameter) -> None:
    condition, value = readable(parameter), parameter.name
    if parameter.mode == "ref":
        condition, value = _pointee(parameter)
    length: Optional[str] = parameter.length
    if parameter.kind.name == "string":
        length = length or "INT64_MAX"
    arguments = f"thread, {value}, {length}" if length else f"thread, {value}"
    statement = f"ftr_mpi_put_{parameter.kind.name}({arguments})"
    body.add_value(field_of(parameter, False), condition, statement)


def _handles(body: Body, parameter: Parameter) -> None:
    origin = f"FTR_MPI_{parameter.mode.upper()}" if parameter.mode in MAKING_MODES else None
    body.add_value(
        field_of(parameter, False),
        readable(parameter),
        f"ftr_mpi_put_handles(&call, &ftr_mpi_kind_{parameter.kind.name}, "
        f"{parameter.name}, {parameter.length}, {origin or 'FTR_MPI_SEEN'})",
    )


def _record(parameter: Parameter, condition: str, found: str) -> str:
    name = parameter.kind.name
    if condition:
        found = f"({condition}) ? {found} : ftr_mpi_kind_{name}.none"
    return f"struct ftr_mpi_{name} *{parameter.record} = (void *)({found});"


def _handle(body: Body, parameter: Parameter) -> None:
    condition, value = _pointee(parameter)
    arguments = f"&ftr_mpi_kind_{parameter.kind.name}, (uintptr_t){value}"
    handle = f"&{parameter.record}->handle"
    word = f"{parameter.record}->handle.base.name"
    if parameter.mode in MAKING_MODES:
        made = f"ftr_mpi_made(&call, {arguments}, FTR_MPI_{parameter.mode.upper()})"
        body.results.append(_record(parameter, condition, made))
        body.publish.append(f"ftr_mpi_announce(thread, {handle});")
    elif parameter.mode == "out":
        body.results.append(_record(parameter, condition, f"ftr_mpi_find(thread, {arguments})"))
    else:
        finder = {"freed": "ftr_mpi_free_begin", "edited": "ftr_mpi_find_as_is"}
        found = f"{finder.get(parameter.mode, 'ftr_mpi_find')}(thread, {arguments})"
        (body.prepare if parameter.when else body.lookups).append(
            _record(parameter, condition, found)
        )
    if parameter.mode == "freed":
        body.cleanup.append(f"ftr_mpi_free_end(thread, {handle}, !error);")
    if parameter.mode == "edited":
        body.effects.append(f"ftr_mpi_outdate({handle});")
    body.add_word(field_of(parameter, True), word)


def capture(body: Body, parameter: Parameter) -> None:
    if parameter.kind.family == "value":
        _value(body, parameter)
    elif parameter.kind.family == "handle":
        (_handles if parameter.length else _handle)(body, parameter)
    else:
        (_words if parameter.length else _word)(body, parameter)
