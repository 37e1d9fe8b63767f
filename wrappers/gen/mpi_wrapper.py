"""Writes the C of one MPI wrapper: its descriptor, its body and its two entry points."""

import descriptors
from descriptors import Field
from mpi_body import Body
from mpi_parameters import capture
from mpi_requests import capture_request, capture_status
from mpi_roles import add_role_parts
from mpi_spec import Function

DOORS = ("public", "profiling")

# MPI_Pcontrol's further arguments mean something to other tools only. Five fill the registers.
VARIADIC = [f"extra{number}" for number in range(5)]


def return_type(function: Function) -> str:
    return function.returns.c_type if function.returns else "int"


def declarations(function: Function) -> list[str]:
    return [each.declaration(function.large) for each in function.parameters]


def _extras(function: Function) -> list[str]:
    return VARIADIC if "variadic" in function.options else []


def _signature(function: Function) -> list[str]:
    return declarations(function) + [f"void *{name}" for name in _extras(function)]


def _arguments(function: Function) -> list[str]:
    return [each.name for each in function.parameters] + _extras(function)


def entry_prototype(function: Function, door: str) -> str:
    parameters = ", ".join(_signature(function)) or "void"
    return f"{return_type(function)} ftr_mpi_{door}_{function.short_name}({parameters})"


def build_body(function: Function) -> Body:
    body = Body(function, fruitless=function.options.get("fruitless"))
    for parameter in function.parameters:
        if parameter.kind.name == "request":
            capture_request(body, parameter)
        elif parameter.kind.name == "status" and parameter.is_output:
            capture_status(body, parameter)
        else:
            capture(body, parameter)
    add_role_parts(body)
    if function.returns:
        result = Field("ret", function.returns.descriptor, at_exit=True, key=True)
        body.add_word(result, function.returns.word("ret"))
    else:
        result = Field("ret", "&ftr_mpi_type_error", at_exit=True, key=True, use="error")
        body.add_word(result, "(uint64_t)error")
    return body


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _on_success(body: Body) -> list[str]:
    hooks = [f"{each};" for each in body.function.hooks["success"]]
    made = body.function.used_as("made")
    if hooks and made:
        hooks = [f"if ({made.record}->handle.fresh) {{", *_indented(hooks), "}"]
    lines = body.effects + hooks + body.publish
    return ["if (!error) {", *_indented(lines), "}"] if lines else []


def _after_the_call(body: Body, suffix: str) -> list[str]:
    function = body.function
    fruitless = f"!outcome && ({body.fruitless})" if body.fruitless else "false"
    lines = [f"bool fruitless = {fruitless};", f"ftr_mpi_returned{suffix}(&call, fruitless);"]
    if function.name.startswith("MPI_T_"):
        lines.append("int error = ret;")
    elif not function.returns:
        # These succeed by running the handler.
        raises = function.name.endswith("_call_errhandler")
        code = "ret" if raises else "ftr_mpi_outcome(&call, ret)"
        lines.insert(0, f"int outcome = {code};")
        lines.append("int error = FTR_LIKELY(!outcome) ? 0 : ftr_mpi_failed(thread, outcome);")
    return [
        *lines,
        *body.results,
        *_on_success(body),
        *body.exit.puts(),
        f"const uint64_t results[] = {{{', '.join(body.exit.words)}}};",
        *body.cleanup,
    ]


def _entry(body: Body, enter: str) -> list[str]:
    function, puts = body.function, body.entry.puts()
    words = f"const uint64_t entry[] = {{{', '.join(body.entry.words) or 0}}};"
    if not (function.hot and function.has("test") and puts):
        return [*puts, words, enter]
    again = f"ftr_mpi_test_again(&call, &function_{function.short_name}, wait, entry)"
    return [words, f"if (!{again}) {{", *_indented([*puts, enter]), "}"]


def _statements(body: Body) -> list[str]:
    function = body.function
    name, arguments = function.short_name, _arguments(function)
    suffix = "_hot" if function.hot else ""
    invoke = f"real({', '.join(arguments)})"
    if function.route:
        invoke = f"{function.route}({', '.join(['real', *arguments])})"
    descriptor = f"&function_{name}, " if function.hot else ""
    return [
        f"ftr_mpi_fn_{function.name} real = ftr_mpi_real_{name}[ftr_mpi_door_of(caller)];",
        "struct ftr_mpi_call call;",
        f"if (!ftr_mpi_begin{suffix}(&call, &function_{name}, caller))",
        f"    return {invoke};",
        "struct ftr_thread *thread __attribute__((unused)) = call.thread;",
        *body.lookups,
        *body.prepare,
        *(f"{each};" for each in function.hooks["before"]),
        *_entry(body, f"ftr_mpi_enter{suffix}(&call, {descriptor}entry);"),
        f"{return_type(function)} ret = {invoke};",
        *(f"{each};" for each in function.hooks["after"]),
        *_after_the_call(body, suffix),
        f"ftr_mpi_leave{suffix}(&call, {descriptor}results);",
        "return ret;",
    ]


def wrapper(function: Function) -> str:
    body = build_body(function)
    name = function.short_name
    described = descriptors.Function(
        function.name,
        function.roles,
        body.fields,
        polls=bool(body.fruitless),
        query=function.has("query"),
        tells_time=function.returns is not None and function.returns.name == "seconds",
    )
    storage = "FTR_INLINE" if function.hot else "FTR_MPI_COLD static"
    parameters = ", ".join([*_signature(function), "struct ftr_mpi_caller caller"])
    text = descriptors.function_descriptor(f"function_{name}", described)
    text += f"{storage} {return_type(function)} wrap_{name}({parameters})\n{{\n"
    text += "\n".join(_indented(_statements(body))) + "\n}\n"
    for door in DOORS:
        arguments = ", ".join([*_arguments(function), f"FTR_MPI_CALLER(FTR_MPI_{door.upper()})"])
        text += "" if function.hot else "FTR_MPI_COLD "
        text += f"{entry_prototype(function, door)}\n{{\n    return wrap_{name}({arguments});\n}}\n"
    return text
