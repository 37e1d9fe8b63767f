"""Writes the C of a layer. A library that needs more than its tables can say has a subclass."""

import re
from dataclasses import replace
from typing import Optional, Sequence

import descriptors
import structs
import stubs
from body import Body, all_of, c_function, only_if, word_if
from descriptors import Field
from grammar import Function, Parameter, Spec
from kinds import Kind
from roles import RoleTable

LAYER_OPTIONS = "prefix names returns succeeded header includes caller nested".split()


class Layer:
    function_options = ["roles", "returns", "hot", "query", "fruitless", "versions", "missing"]
    modes = ["in", "ref", "out", "filled", "new", "closed"]
    rare_storage = "static"  # of the wrappers that are not hot
    record_type = "struct ftr_handle"  # of each of handles()

    def __init__(self, spec: Spec) -> None:
        spec.layer.allow_options(*LAYER_OPTIONS)
        self.spec = spec
        self.name = spec.layer.words[1]
        self.prefix = spec.layer.options.get("prefix", f"ftr_{self.name}_")  # of its types
        self.succeeded = spec.layer.options.get("succeeded", "true")
        self.kinds = [kind for name, kind in spec.kinds.items() if name == kind.name]
        for kind in self.handles():
            if kind.word == "$":
                kind.word = f"ftr_object_name({self.factory_of(kind)}, (uintptr_t)$)"
        self.roles = RoleTable(self.name, spec.blocks("role", "use"))
        self.functions: dict[str, Function] = {}
        for listed in spec.functions:
            listed.block.allow_options(*self.function_options)
            for function in self.forms(listed):
                if self.functions.setdefault(function.name, function) is not function:
                    listed.block.fail(f"{function.name} is defined twice")

    def forms(self, function: Function) -> list[Function]:
        """The functions that one entry of the tables stands for."""
        return [function]

    # Types

    def type_of(self, kind: Kind) -> str:
        """A C expression for the struct ftr_type * of the kind's words."""
        if kind.has_own_type:
            return f"&{self.prefix}{kind.name}"
        return f"FTR_TYPE({kind.type})" if kind.type.isupper() else f"&{self.prefix}{kind.type}"

    def handles(self) -> list[Kind]:
        """The kinds of handle whose records the core keeps, in `ftr_factories`."""
        return [kind for kind in self.kinds if kind.is_handle]

    def factory_of(self, kind: Kind) -> str:
        return f"&ftr_factories[FTR_KIND_{kind.name}]"

    def type_declarations(self) -> str:
        names = [kind.name for kind in self.kinds if kind.has_own_type]
        names += [row.name for row in self.spec.rows]
        text = "".join(f"extern FTR_LOCAL struct ftr_type {self.prefix}{each};\n" for each in names)
        return text + structs.declarations(self.spec)

    def type_definition(self, kind: Kind) -> str:
        name = kind.name if kind.is_handle else self.spec.layer.options.get("names", "") + kind.name
        return descriptors.type_descriptor(self.prefix + kind.name, name, kind.type, kind.constants)

    def type_definitions(self) -> str:
        text = "".join(self.type_definition(kind) for kind in self.kinds if kind.has_own_type)
        for row in self.spec.rows:
            fields = [self.field_of(member, is_word=True) for member in row.members]
            text += descriptors.type_descriptor(
                self.prefix + row.name, row.name, "STRUCT", (), fields
            )
        return text + "".join(
            structs.putters(each, self.type_of) for each in self.spec.structs.values()
        )

    # What a wrapper captures

    def result(self, function: Function) -> Optional[Parameter]:
        returns = function.option("returns", self.spec.layer.options.get("returns", "void"))
        if returns == "void":
            return None
        ret = self.spec.parameter(function.block, f"ret:filled.{returns}")
        return replace(ret, options={"key": "yes", "even_if": "true"})

    def field_of(self, parameter: Parameter, is_word: bool) -> Field:
        return Field(
            parameter.name,
            self.type_of(parameter.kind) if is_word else None,
            at_exit=parameter.is_output,
            key="key" in parameter.options,
            hidden="hidden" in parameter.options,
            use=" ".join(parameter.uses),
        )

    def readable(self, parameter: Parameter) -> str:
        """The condition under which the parameter may be looked at."""
        even_if = parameter.options.get("even_if")
        is_set = f"{self.succeeded} || {even_if}" if even_if else self.succeeded
        needs_success = parameter.is_output and even_if != "true"
        is_pointer = parameter.is_indirect and not parameter.is_array
        pointer = parameter.source or parameter.name
        return all_of(
            is_set if needs_success else None, parameter.when, pointer if is_pointer else None
        )

    def capture(self, body: Body, parameter: Parameter) -> None:
        condition, put = self.readable(parameter), parameter.kind.put
        if parameter.is_array:
            body.function.block.fail(f"the array {parameter.name} needs a kind with `put`")
        if parameter.mode in ("new", "closed"):
            self._capture_lifetime(body, parameter)
        elif put is None:
            word = word_if(condition, f"(uint64_t)({parameter.capture()})")
            body.add_word(self.field_of(parameter, True), word)
        elif put:
            body.add_value(self.field_of(parameter, False), condition, parameter.capture())
        else:  # the value before it puts this one too
            body.fields.append(self.field_of(parameter, False))

    def _capture_lifetime(self, body: Body, parameter: Parameter) -> None:
        """A handle that the call makes or ends: see core/objects.h."""
        factory, name = self.factory_of(parameter.kind), parameter.name
        if parameter.kind not in self.handles():
            body.function.block.fail(f"{name} is {parameter.mode}, so its kind must be a handle")
        if parameter.mode == "new":
            parameter.uses.append("made")
            made = f"ftr_object_made(&call, {factory}, (uintptr_t)*{name})"
            body.results.append(
                f"uint64_t {name}_name = {word_if(self.readable(parameter), made)};"
            )
        else:
            parameter.uses.append("freed")
            record = parameter.record
            body.lookups.append(
                f"struct ftr_handle *{record} = ftr_handle_take({factory}, (uintptr_t){name}, 0);"
            )
            body.prepare.append(f"uint64_t {name}_name = {record} ? {record}->name : FTR_ABSENT;")
            body.cleanup.append(f"ftr_object_closed(thread, {record}, {self.succeeded});")
        body.add_word(self.field_of(parameter, True), f"{name}_name")

    def add_parts(self, body: Body) -> None:
        """Adds what follows from the function's roles and options, after its parameters."""

    def body(self, function: Function) -> Body:
        body = Body(function, fruitless=function.options.get("fruitless"))
        for parameter in function.parameters:
            if parameter.mode not in self.modes:
                function.block.fail(f"unknown mode {parameter.mode}; use {', '.join(self.modes)}")
            self.capture(body, parameter)
        self.add_parts(body)
        for key in filter(None, [*function.keys, self.result(function)]):
            self.capture(body, key)
        self.roles.check(body)
        return body

    # The wrapper

    def return_type(self, function: Function) -> str:
        result = self.result(function)
        return result.kind.c_type if result else "void"

    def signature(self, function: Function) -> list[tuple[str, str]]:
        """The declaration and the name of each argument that the real function takes."""
        return list(zip(function.declarations(), (each.name for each in function.parameters)))

    def invocation(self, function: Function) -> str:
        arguments = [name for _, name in self.signature(function)]
        if function.route:
            return f"{function.route}({', '.join(['real', *arguments])})"
        return f"real({', '.join(arguments)})"

    def enter(self, body: Body, statement: str) -> list[str]:
        words = ", ".join(body.entry.words) or 0
        return [*body.entry.puts(), f"const uint64_t entry[] = {{{words}}};", statement]

    def on_success(self, body: Body) -> list[str]:
        return only_if(self.succeeded, body.effects + body.hooks("success") + body.publish)

    def statements(self, body: Body) -> list[str]:
        """The steps of every wrapper. `real` and `caller` are in scope."""
        function = body.function
        hot = "_hot" if function.option("hot") else ""
        descriptor = f"&function_{function.name}"
        inlined = f"{descriptor}, " if hot else ""
        returns, invoke = self.return_type(function), self.invocation(function)
        return [
            "struct ftr_wrapped call;",
            f"if (!ftr_wrapped_begin{hot}(&call, &ftr_layer, {descriptor}, caller))",
            f"    return {invoke};",
            "FTR_UNUSED struct ftr_thread *thread = call.thread;",
            *body.lookups,
            *body.prepare,
            *body.hooks("before"),
            *self.enter(body, f"ftr_wrapped_enter{hot}(&call, {inlined}entry);"),
            *body.entered,
            f"{invoke};" if returns == "void" else f"{returns} ret = {invoke};",
            *body.hooks("after"),
            *body.outcome,
            f"bool fruitless = {body.fruitless or 'false'};",
            f"ftr_wrapped_returned{hot}(&call, fruitless);",
            *body.results,
            *body.hooks("always"),
            *self.on_success(body),
            *body.exit.puts(),
            f"const uint64_t results[] = {{{', '.join(body.exit.words) or 0}}};",
            *body.cleanup,
            *body.hooks("last"),
            f"ftr_wrapped_leave{hot}(&call, {inlined}results);",
            *["return ret;"] * (returns != "void"),
        ]

    def view(self, function: Function) -> str:
        """The struct ftr_view that VIEW stands for in the tables."""
        return "(struct ftr_view){target->version, 0}"

    def descriptor(self, body: Body) -> str:
        function = body.function
        chosen = {
            "FTR_POLLS": body.fruitless,
            "FTR_QUERY": function.has("query") or function.option("query"),
            "FTR_TELLS_TIME": function.option("returns") == "seconds",
        }
        traits = [name for name, on in chosen.items() if on]
        return descriptors.function_descriptor(function.name, function.roles, body.fields, traits)

    def recorder(self, function: Function, extras: list[str]) -> str:
        """The descriptor, and record_NAME(real, caller, extras, arguments)."""
        body = self.body(function)
        storage = "FTR_INLINE" if function.option("hot") else self.rare_storage
        own = [f"{self.real_type(function)} real", "struct ftr_caller caller", *extras]
        own += [declaration for declaration, _ in self.signature(function)]
        head = f"{storage} {self.return_type(function)} record_{function.name}({', '.join(own)})"
        lines = [line.replace("VIEW", self.view(function)) for line in self.statements(body)]
        return self.descriptor(body) + c_function(head, lines)

    def real_type(self, function: Function) -> str:
        return f"ftr_real_{function.name}"

    def real_typedef(self, function: Function, more: Sequence[str] = ()) -> str:
        parameters = ", ".join([*function.declarations(), *more]) or "void"
        return (
            f"typedef {self.return_type(function)} (*{self.real_type(function)})({parameters});\n"
        )

    def recording(self, function: Function, extras: list[str]) -> tuple[str, str]:
        """The definitions that record a call of the function, and the expression that does."""
        names = [re.split(r"\W", each)[-1] for each in extras]
        arguments = ["real", "caller", *names, *(name for _, name in self.signature(function))]
        return self.recorder(function, extras), f"record_{function.name}({', '.join(arguments)})"

    # Exported functions: see core/export.h

    def exported(self) -> list[Function]:
        return [each for each in self.functions.values() if not each.table]

    def export_wrapper(self, function: Function) -> str:
        for each in filter(None, [*function.parameters, self.result(function)]):
            is_struct = each.kind.name.startswith("inline_")
            if not each.is_indirect and (each.kind.type == "REAL" or is_struct):
                function.block.fail(f"a stub passes on integers and pointers, and not {each.name}")
        target = "const struct ftr_target *target"
        text, record = self.recording(function, [f"FTR_UNUSED {target}"])
        parameters = ", ".join([target, *function.declarations()])
        real = self.real_type(function)
        head = f"static {self.return_type(function)} wrap_{function.name}({parameters})"
        lines = [
            f"{real} real = ({real})target->real;",
            "struct ftr_caller caller = target->caller;",
            f"return {record};",
        ]
        return self.real_typedef(function) + text + c_function(head, lines)

    # The files

    def traits(self) -> str:
        """Defines `ftr_layer`, which wrappers hand to the core."""
        options = self.spec.layer.options
        caller = options.get("caller")
        hides_nested = str(options.get("nested") != "shown").lower()
        return (f"ftr_caller_classifier {caller};\n" if caller else "") + (
            f"FTR_UNUSED static const struct ftr_layer ftr_layer = "
            f"{{{caller or 'NULL'}, {hides_nested}}};\n"
        )

    def header(self) -> str:
        kinds = "".join(f"    FTR_KIND_{kind.name},\n" for kind in self.handles())
        return f"enum ftr_kind {{\n{kinds}    FTR_KINDS\n}};\n"

    def types(self) -> str:
        rows = "".join(
            f"    {{.type = {self.type_of(kind)}, .record_size = sizeof({self.record_type})}},\n"
            for kind in self.handles()
        )
        return f"struct ftr_factory ftr_factories[] = {{\n{rows}    {{0}},\n}};\n"

    def calls(self) -> str:
        rows = "".join(
            f'    {{"{each.name}", (ftr_any_function)wrap_{each.name}}},\n'
            for each in self.exported()
        )
        return "".join(map(self.export_wrapper, self.exported())) + (
            f"\nFTR_EXPORT const struct ftr_wrapper ftr_wrappers[] = {{\n{rows}    {{0}},\n}};\n"
        )

    def source_start(self) -> str:
        header = self.spec.layer.options.get("header", f"{self.name}/types.h")
        return f'#include "{header}"\n\n'

    def type_files(self) -> dict[str, str]:
        headers = ["core/call.h", "core/export.h", "core/objects.h"]
        headers += self.spec.layer.options.get("includes", "").split()
        start = "#pragma once\n\n" + "".join(f"#include <{each}>\n" for each in headers)
        return {
            "types.h": start + self.traits() + self.header() + self.type_declarations(),
            "types.c": self.source_start() + self.type_definitions() + self.types(),
        }

    def files(self) -> dict[str, str]:
        """The text of each output file. stubs.c is for libfitrace.so, the rest for the module."""
        return {
            **self.type_files(),
            "calls.c": self.source_start() + self.calls(),
            "stubs.c": stubs.source(self.name, self.exported()),
        }
