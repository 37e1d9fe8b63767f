"""What MPI's wrappers need beyond any layer's. The output depends on no MPI's header."""

from dataclasses import replace
from typing import Optional

import descriptors
from body import Body, c_function, only_if
from grammar import Function, Parameter
from kinds import Constant, Kind
from layer import Layer
from mpi import check, handles, requests
from mpi.forms import forms_of
from mpi.roles import add_role_parts

ENTRY_POINTS = ("public", "profiling")

# MPI_Pcontrol's further arguments mean something to other tools only. Five fill the registers.
VARIADIC = [(f"void *extra{number}", f"extra{number}") for number in range(5)]


def _short_name(function: Function) -> str:
    return function.name.removeprefix("MPI").removeprefix("_")


def _predefined_values(kind: Kind) -> str:
    return f"uint64_t ftr_mpi_predefined_{kind.name}(size_t index)"


class MpiLayer(Layer):
    function_options = (
        "roles returns hot fruitless nonblocking persistent variadic sends receives "
        "send_times recv_times send_elements recv_elements"
    ).split()
    modes = "in ref out filled inout new shared lent freed edited".split()
    rare_storage = "FTR_COLD static"

    def forms(self, function: Function) -> list[Function]:
        return forms_of(function, self.spec.kinds)

    def type_definition(self, kind: Kind) -> str:
        """A predefined handle is named by its position, and its value is learnt at run time."""
        if not kind.is_handle:
            return super().type_definition(kind)
        rows = [Constant(each.name, -number) for number, each in enumerate(kind.constants, 1)]
        lines = []
        for index, each in enumerate(kind.constants):
            found = only_if(f"index == {index}", [f"return (uintptr_t){each.name};"])
            lines += [f"#if {each.guard}", *found, "#endif"] if each.guard else found
        described = descriptors.type_descriptor(self.prefix + kind.name, kind.name, "HANDLE", rows)
        return described + c_function(_predefined_values(kind), [*lines, "return FTR_ABSENT;"])

    def result(self, function: Function) -> Optional[Parameter]:
        """An error code is recorded as its class."""
        result = super().result(function)
        if result and "returns" not in function.options:
            return replace(result, source="error", uses=["error"])
        return result

    def capture(self, body: Body, parameter: Parameter) -> None:
        kind = parameter.kind
        if kind.name == "request":
            requests.capture_request(body, parameter)
        elif kind.name == "status" and parameter.is_output:
            requests.capture_status(body, parameter)
        elif kind.is_handle:
            capture = handles.capture_handles if parameter.is_array else handles.capture_handle
            capture(self, body, parameter)
        elif parameter.is_array:
            handles.capture_words(self, body, parameter)
        else:
            super().capture(body, parameter)
            if parameter.mode == "inout":
                handles.capture_word_after(self, body, parameter)

    def add_parts(self, body: Body) -> None:
        add_role_parts(body)
        name = body.function.name
        if name.startswith("MPI_T_"):
            body.outcome.append("int error = ret;")
        elif "returns" not in body.function.options:
            # These succeed by running the handler.
            code = "ret" if name.endswith("_call_errhandler") else "ftr_mpi_outcome(&call, ret)"
            body.outcome.append(f"int outcome = {code};")
            failed = "int error = FTR_LIKELY(!outcome) ? 0 : ftr_mpi_failed(thread, outcome);"
            body.results.insert(0, failed)
            body.fruitless = body.fruitless and f"!outcome && ({body.fruitless})"

    def signature(self, function: Function) -> list[tuple[str, str]]:
        return super().signature(function) + VARIADIC * ("variadic" in function.options)

    def enter(self, body: Body, statement: str) -> list[str]:
        """A test of the same requests as last time need not put them again."""
        function = body.function
        *puts, words, statement = super().enter(body, statement)
        if not (function.option("hot") and function.has("test") and puts):
            return [*puts, words, statement]
        again = f"ftr_mpi_test_again(&call, &function_{function.name}, wait, entry)"
        return [words, *only_if(f"!{again}", [*puts, statement])]

    def on_success(self, body: Body) -> list[str]:
        """A constructor's hooks run only if its handle is new."""
        made = body.function.used_as("made")
        hooks = only_if(f"{made.record}->handle.fresh" if made else "", body.hooks("success"))
        return only_if(self.succeeded, body.effects + hooks + body.publish)

    def _entry_prototype(self, function: Function, entry: str) -> str:
        parameters = ", ".join(declaration for declaration, _ in self.signature(function)) or "void"
        return f"{self.return_type(function)} ftr_mpi_{entry}_{_short_name(function)}({parameters})"

    def _wrapper(self, function: Function) -> str:
        text, record = self.recording(function, [])
        for entry in ENTRY_POINTS:
            number = f"FTR_MPI_{entry.upper()}"
            real = f"ftr_mpi_real_{_short_name(function)}[{number}]"
            cold = "" if function.option("hot") else "FTR_COLD "
            text += c_function(
                cold + self._entry_prototype(function, entry),
                [
                    f"{self.real_type(function)} real = {real};",
                    f"struct ftr_caller caller = FTR_CALLER({number});",
                    f"return {record};",
                ],
            )
        return text

    def _real_array(self, function: Function) -> str:
        name = f"ftr_mpi_real_{_short_name(function)}"
        return f"{self.real_type(function)} {name}[FTR_MPI_ENTRY_POINTS];\n"

    def _checks(self) -> str:
        """Each checking function keeps the real one whose place it takes."""
        text, installs = f'{self.source_start()}#include "mpi/check/call.h"\n', []
        for function in self._sorted():
            if not (lines := check.statements(function)):
                continue
            name, real = _short_name(function), self.real_type(function)
            parameters = function.declarations()
            names = [each.name for each in function.parameters]
            text += f"\nstatic {real} real_{name}[FTR_MPI_ENTRY_POINTS];\n"
            head = f"static int check_{name}({', '.join([*parameters, f'{real} real'])})"
            text += c_function(f"__attribute__((noinline)) {head}", lines)
            for entry in ENTRY_POINTS:
                slot = f"{name}[FTR_MPI_{entry.upper()}]"
                arguments = ", ".join([*names, f"real_{slot}"])
                head = f"static int {entry}_{name}({', '.join(parameters) or 'void'})"
                text += c_function(head, [f"return check_{name}({arguments});"])
                taken = f"(real_{slot} = ftr_mpi_real_{slot})"
                installs += only_if(taken, [f"ftr_mpi_real_{slot} = {entry}_{name};"])
        return text + c_function("void ftr_check_install(void)", installs)

    def _sorted(self) -> list[Function]:
        return [self.functions[name] for name in sorted(self.functions)]

    def header(self) -> str:
        text = "".join(f"{_predefined_values(kind)};\n" for kind in self.handles())
        for function in self._sorted():
            text += self.real_typedef(function, ["..."] * ("variadic" in function.options))
            text += f"extern FTR_LOCAL {self._real_array(function)}"
            if function.route:
                parameters = [f"{self.real_type(function)} real", *function.declarations()]
                text += f"int {function.route}({', '.join(parameters)});\n"
        return text + (
            f"enum {{ FTR_MPI_FUNCTION_COUNT = {len(self.functions)} }};\n"
            "extern const struct ftr_mpi_entry ftr_mpi_entries[FTR_MPI_FUNCTION_COUNT];\n"
        )

    def types(self) -> str:
        text = rows = ""
        for function in self._sorted():
            name = _short_name(function)
            text += self._real_array(function)
            text += "".join(f"{self._entry_prototype(function, each)};\n" for each in ENTRY_POINTS)
            wrappers = ", ".join(
                f"(ftr_any_function)ftr_mpi_{each}_{name}" for each in ENTRY_POINTS
            )
            real = f"(ftr_any_function *)ftr_mpi_real_{name}"
            rows += f'    {{"{function.name}", {{{wrappers}}}, {real}}},\n'
        return f"{text}const struct ftr_mpi_entry ftr_mpi_entries[] = {{\n{rows}}};\n"

    def files(self) -> dict[str, str]:
        """Trampolines take the place of stubs.c, and the calls are split to build in parallel."""
        files = self.type_files()
        files["checks.c"] = self._checks()
        files["functions.inc"] = "".join(
            f"FTR_MPI_FUNCTION({each.name})\n" for each in self._sorted()
        )
        for function in self.functions.values():
            is_hot = function.option("hot")
            name = "frequent.c" if is_hot else f"{function.block.file}.c"
            start = (
                self.source_start() if is_hot else f"#define FTR_RARE_CODE\n{self.source_start()}"
            )
            files[name] = files.get(name, start) + "\n" + self._wrapper(function)
        return files
