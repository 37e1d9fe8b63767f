"""How MPI's handles and its arrays of numbers are captured."""

from body import Body, all_of, word_if
from descriptors import Field
from grammar import MAKING_MODES, Parameter
from layer import Layer


def _after(layer: Layer, parameter: Parameter, is_word: bool) -> Field:
    described = layer.type_of(parameter.kind) if is_word else None
    return Field(f"{parameter.name}_after", described, at_exit=True, key=True)


def capture_word_after(layer: Layer, body: Body, parameter: Parameter) -> None:
    """The second look at a word that is both input and output."""
    name, condition = parameter.name, layer.readable(parameter)
    body.prepare.append(f"FTR_UNUSED int64_t {name}_before = {condition} ? *{name} : 0;")
    word = word_if(all_of("!error", condition), f"(uint64_t)({parameter.capture()})")
    body.add_word(_after(layer, parameter, True), word)


def capture_words(layer: Layer, body: Body, parameter: Parameter) -> None:
    ints = f"FTR_MPI_INTS({parameter.name}, {parameter.length})"
    statement = f"ftr_mpi_put_ints(thread, {layer.type_of(parameter.kind)}, {ints})"
    body.add_value(layer.field_of(parameter, False), layer.readable(parameter), statement)
    if parameter.mode == "inout":
        body.add_value(_after(layer, parameter, False), "!error", statement)


def capture_handles(layer: Layer, body: Body, parameter: Parameter) -> None:
    origin = f"FTR_MPI_{parameter.mode.upper()}" if parameter.mode in MAKING_MODES else None
    body.add_value(
        layer.field_of(parameter, False),
        layer.readable(parameter),
        f"ftr_mpi_put_handles(&call, &ftr_mpi_kind_{parameter.kind.name}, "
        f"{parameter.name}, {parameter.length}, {origin or 'FTR_MPI_SEEN'})",
    )


def _record(parameter: Parameter, condition: str, found: str) -> str:
    name = parameter.kind.name
    if condition:
        found = f"({condition}) ? {found} : ftr_mpi_kind_{name}.none"
    return f"struct ftr_mpi_{name} *{parameter.record} = (void *)({found});"


def capture_handle(layer: Layer, body: Body, parameter: Parameter) -> None:
    condition = layer.readable(parameter)
    value = f"*{parameter.name}" if parameter.is_indirect else parameter.name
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
    body.add_word(layer.field_of(parameter, True), word)
