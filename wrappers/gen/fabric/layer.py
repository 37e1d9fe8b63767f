"""What libfabric's wrappers need beyond any layer's: most are slots in its objects' ops tables."""

from dataclasses import replace

from body import Body, c_function, only_if
from descriptors import constant_table
from fabric.hints import hint_table
from fabric.transfers import add_transfer_parts
from grammar import Function, Parameter, Spec
from kinds import Kind, stated_constants
from layer import Layer
from tables import Row

SIZED_ROLES = ("fi-send", "fi-receive", "fi-rma", "fi-register")


class FabricLayer(Layer):
    function_options = Layer.function_options + (
        "slot optional posts reads bytes reshapes when arg depth".split()
    )
    modes = ["in", "ref", "out", "filled"]
    record_type = "struct ftr_fid"

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        # A function with `when` is another name for the slot before it.
        self.slot_of: dict[str, Function] = {}
        for function in self.functions.values():
            if "when" not in function.options:
                slot = function
            function.hooks = slot.hooks
            self.slot_of[function.name] = slot

    def slots(self, table: Row) -> list[Function]:
        return [
            each for each in self.functions.values() if each.table is table and self._is_slot(each)
        ]

    def _is_slot(self, function: Function) -> bool:
        return self.slot_of[function.name] is function

    def exported(self) -> list[Function]:
        return list(filter(self._is_slot, super().exported()))

    def handles(self) -> list[Kind]:
        return [kind for kind in super().handles() if "tables" in kind.block.options]

    def forms(self, function: Function) -> list[Function]:
        """Adds the roles, uses and keys that follow from the options."""
        if "posts" in function.options:
            function.roles.insert(1, "fi-transfer")
            function.options.setdefault("returns", "ssize")
        for each in function.parameters:
            if each.is_indirect and function.has("fi-open"):
                each.uses = ["made"]
            elif each.name == "len" and function.has(*SIZED_ROLES):
                each.uses = ["bytes"]
        if function.table:
            function.parameters[0].uses = ["object"]
        if reads := function.option("reads"):
            keys = (
                f"entries:filled.{reads}@entries",
                "completes:filled.completes@completes",
                "unsure:filled.unsure",
            )
            function.keys += [self.spec.parameter(function.block, each) for each in keys]
        for key in function.keys:
            key.options.update(key="yes", even_if="true")
        return [function]

    def capture(self, body: Body, parameter: Parameter) -> None:
        """The object whose table holds the slot has been found already, as `self`."""
        if body.function.table and parameter is body.function.parameters[0]:
            put = parameter.kind.put and self.spec.kinds["self"].put
            parameter = replace(
                parameter, kind=replace(parameter.kind, word="self->handle.name", put=put)
            )
        super().capture(body, parameter)

    def add_parts(self, body: Body) -> None:
        function = body.function
        if function.table:
            first = self.slot_of[function.name].parameters[0].name
            body.lookups.append(f"struct ftr_fid *self = ftr_fid_of(kind, {first});")
        else:
            body.lookups.append("ftr_fabric_start(thread, target);")
        add_transfer_parts(body)

    def body(self, function: Function) -> Body:
        body = super().body(function)
        if function.option("reads") and function.option("hot"):
            for value in body.exit.values:
                value.condition = "ret > 0"
        return body

    def signature(self, function: Function) -> list[tuple[str, str]]:
        return super().signature(self.slot_of[function.name])

    def real_type(self, function: Function) -> str:
        return super().real_type(self.slot_of[function.name])

    def on_success(self, body: Body) -> list[str]:
        known = " && ftr_fid_is_known(self)" if body.function.table else ""
        return only_if(self.succeeded + known, body.hooks("success"))

    def view(self, function: Function) -> str:
        version = "self->api_version" if function.table else "FI_VERSION(1, target->version)"
        flags = "flags" if self.slot_of[function.name].named("flags") else "0"
        return f"(struct ftr_view){{{version}, {flags}}}"

    def statements(self, body: Body) -> list[str]:
        """Spells out ARG, the struct behind a control's argument."""
        struct, _, pointer = body.function.option("arg").rstrip(")").partition("(")
        arg = f"((const struct {struct} *){pointer or 'arg'})"
        return [line.replace("ARG", arg) for line in super().statements(body)]

    def caller_of(self, function: Function) -> str:
        """The detail is how many more inline functions than one stand before the slot."""
        return f"ftr_caller_with_detail(caller, {int(function.option('depth', '1')) - 1})"

    def recording(self, function: Function, extras: list[str]) -> tuple[str, str]:
        """Picks the name that the user wrote, and records under it."""
        text, choice = super().recording(function, extras)
        for variant in reversed(self.functions.values()):
            if variant is not function and self.slot_of[variant.name] is function:
                more, record = super().recording(variant, extras)
                record = record.replace("caller", self.caller_of(variant), 1)
                text += more
                choice = f"{variant.option('when')} ? {record}\n        : {choice}"
        return text, choice

    def _slot_wrapper(self, function: Function, table: str, index: int) -> str:
        text, record = self.recording(function, ["enum ftr_kind kind"])
        first = function.parameters[0]
        fid, real = f"(struct fid *){first.name}", self.real_type(function)
        lists = [kind.option("tables").split() for kind in self.handles()]
        position = next((each.index(table) for each in lists if table in each), -1)
        is_known = first.kind.is_handle and first.kind.put is None
        kind = f"FTR_KIND_{first.kind.name}" if is_known else f"ftr_shadow_kind({fid})"
        lines = [
            f"{real} real = ({real})ftr_real_slot({fid}, {position}, {index});",
            "struct ftr_caller caller = FTR_CALLER(0);",
            f"enum ftr_kind kind = {kind};",
        ]
        if function.option("reshapes"):
            closes = function.option("reshapes") == "closes"
            lift = "ftr_shadow_lift" if closes else "ftr_shadow_lift_unless_enabled"
            lines += [f"{lift}({fid}, kind);", f"int ret = {record};"]
            lines += only_if("ret == -FI_EBUSY" * closes, [f"ftr_shadow_apply({fid}, kind);"])
            lines.append("return ret;")
        else:
            lines.append(f"return {record};")
        parameters = ", ".join(function.declarations())
        head = f"static {self.return_type(function)} wrap_{function.name}({parameters})"
        return self.real_typedef(function) + text + c_function(head, lines)

    def calls(self) -> str:
        text, shapes = super().calls(), ""
        for table in self.spec.blocks("table"):
            slots = self.slots(table)
            text += "".join(
                self._slot_wrapper(each, table.words[1], index) for index, each in enumerate(slots)
            )
            required = sum(not each.option("optional") for each in slots)
            wrappers = ", ".join(f"(ftr_any_function)wrap_{each.name}" for each in slots)
            shapes += f"    {{{required}, {len(slots)}, {{{wrappers}}}}},\n"
        text += f"\nconst struct ftr_table_shape ftr_table_shapes[FTR_TABLES] = {{\n{shapes}}};\n"
        text += "\nconst struct ftr_fid_shape ftr_fid_shapes[FTR_KINDS] = {\n"
        for kind in self.handles():
            tables = [f"FTR_TABLE_{name}" for name in ["fid", *kind.option("tables").split()]]
            text += f"    {{{len(tables)}, {{{', '.join(tables)}}}}},\n"
        return text + "};\n"

    def header(self) -> str:
        tables = "".join(f"    FTR_TABLE_{each.words[1]},\n" for each in self.spec.blocks("table"))
        text = f"enum ftr_table {{\n{tables}    FTR_TABLES\n}};\n"
        text += "".join(f"{kind.c_type.rstrip(' *')};\n" for kind in self.handles())
        return super().header() + text + "void ftr_fi_use_names_of_version_2(void);\n"

    def types(self) -> str:
        """Some constants have other names in libfabric 2."""
        text, changes = super().types() + hint_table(self), []
        for kind in (each for each in self.kinds if each.constants):
            new = stated_constants(self.spec.kinds, kind.block, major="2")
            if new != kind.constants:
                table = f"{kind.name}_2"
                text += constant_table(table, new)
                changes.append(f"{self.prefix}{kind.name}.constants = {table};")
                changes.append(f"{self.prefix}{kind.name}.constant_count = FTR_COUNT({table});")
        return text + c_function("void ftr_fi_use_names_of_version_2(void)", changes)
