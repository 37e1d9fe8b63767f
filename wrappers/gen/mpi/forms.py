"""Spells out the nonblocking, persistent and large-count forms of an MPI function."""

from dataclasses import replace
from typing import Iterator

from grammar import MAKING_MODES, Function, Parameter
from kinds import Kind
from mpi.roles import OBJECT_KINDS


def _without(options: dict[str, str], name: str) -> dict[str, str]:
    return {key: value for key, value in options.items() if key != name}


def _modes(plain: Function, kinds: dict[str, Kind]) -> Iterator[Function]:
    yield plain
    for role in ("nonblocking", "persistent"):
        if role not in plain.options:
            continue
        parameters = [each for each in plain.parameters if each.kind.name != "status"]
        if role == "persistent" and plain.has("collective"):
            parameters.append(Parameter("info", kinds["info"]))
        parameters.append(Parameter("request", kinds["request"], "new"))
        options = plain.options if role == "nonblocking" else _without(plain.options, "hot")
        name, roles = plain.options[role], [*plain.roles, role]
        yield replace(plain, name=name, roles=roles, parameters=parameters, options=options)


def _sizes(form: Function) -> Iterator[Function]:
    yield replace(form, parameters=[each for each in form.parameters if "only" not in each.options])
    if any(each.kind.option("large") for each in form.parameters):
        options = {**_without(form.options, "hot"), "large": "yes"}
        yield replace(form, name=f"{form.name}_c", options=options)


def _with_implied_words(function: Function) -> Function:
    """Adds the roles and uses that follow from the kinds and modes of the parameters."""
    roles = [*function.roles, "local"] if function.has("query") else list(function.roles)
    parameters = [replace(each, uses=list(each.uses)) for each in function.parameters]
    objects = set(OBJECT_KINDS)
    for each in parameters:
        kind = each.kind.name
        if kind == "request":
            each.uses.append("requests" if each.length else "request")
        elif kind == "status" and each.is_output:
            each.uses.append("statuses" if each.length else "status")
        elif kind == "message":
            continue
        elif each.mode in MAKING_MODES:
            each.uses.append("made")
            roles += [] if each.mode == "lent" or "constructor" in roles else ["constructor"]
        elif each.mode == "freed":
            each.uses.append("freed")
            roles.append("free")
        if kind in objects and not each.is_output:
            each.uses.append(kind)
            objects.remove(kind)
    return replace(function, roles=roles, parameters=parameters)


def forms_of(plain: Function, kinds: dict[str, Kind]) -> list[Function]:
    return [_with_implied_words(sized) for form in _modes(plain, kinds) for sized in _sizes(form)]
