"""Writes the wrappers of libfabric's functions, and the shapes of its ops tables."""

import re
from dataclasses import replace
from typing import Optional

from descriptors import Field, Function, function_descriptor
from fabric_spec import Call, Kind, Parameter, Spec, Table

RESULTS = {
    "int": Kind("int", "int", "&ftr_fi_ret"),
    "ssize": Kind("ssize", "ssize_t", "&ftr_fi_ret"),
}


def _result(spec: Spec, call: Call) -> Optional[Parameter]:
    returns = call.option("returns", "ssize" if call.option("posts") else "int")
    if returns in RESULTS:
        return Parameter("ret", RESULTS[returns], "ret", when="&")
    return None if returns == "void" else spec.parameter(call.row, f"&ret:{returns}")


def _bytes(call: Call) -> str:
    """The expression for the bytes that a call moves or registers."""
    message, vector = call.find("msg"), call.find("iov")
    if call.option("bytes") or not call.option("posts"):
        return call.option("bytes")
    if message and message.kind.name in ("fi_msg_atomic", "fi_msg_collective"):
        return "msg ? ftr_ioc_bytes(msg->msg_iov, msg->iov_count, msg->datatype) : 0"
    if message:
        return "msg ? ftr_iov_bytes(msg->msg_iov, msg->iov_count) : 0"
    if vector and vector.kind.name == "ioc":
        return "ftr_ioc_bytes(iov, count, datatype)"
    if vector:
        return "ftr_iov_bytes(iov, count)"
    return "ftr_datatype_bytes(datatype, count)" if call.find("datatype") else ""


def _peer(call: Call) -> str:
    if not call.option("posts") or "fi-collective" in call.option("roles"):
        return ""
    address = call.find("dest_addr", "src_addr")
    lookup = "ftr_source_peer" if call.option("posts") == "rx" else "ftr_peer"
    return f"{lookup}(self, {address.name if address else 'msg ? msg->addr : FI_ADDR_UNSPEC'})"


def _fruitless(call: Call) -> str:
    if call.option("reads"):
        return "ret == -FI_EAGAIN || ret == 0 || ret == -FI_ETIMEDOUT"
    return "ret == -FI_EAGAIN" if call.option("posts") else call.option("fruitless")


class Wrapper:
    """Records one call. `slot` is the call whose signature it has: itself, unless a variant."""

    def __init__(self, spec: Spec, call: Call, slot: Call, exported: bool) -> None:
        self.call, self.slot, self.exported = call, slot, exported
        self.result = _result(spec, call)
        self.shown: list[tuple[Field, Parameter]] = []
        for index, each in enumerate(call.parameters):
            use = each.kind.use
            if index == 0 and not exported:
                own = replace(each.kind, word="self->handle.name", put=spec.kinds["self"].put)
                each, use = replace(each, kind=own), "object"
            elif each.indirect and "fi-open" in call.option("roles"):
                use = "made"
            elif each.name == "len" and re.search(r"fi-(send|rec|rma|reg)", call.option("roles")):
                use = "bytes"
            self._show(each, use=use)
        if _bytes(call):
            self._show(spec.parameter(call.row, "bytes:u64"), use="bytes", hidden=True)
        if _peer(call):
            label = Kind("peer", "", "FTR_TYPE(LABEL)")
            self._show(Parameter("peer", label, "peer"), use="peer", key=True)
        for each in call.keys:
            always = replace(each, when="&") if each.when else each
            self._show(always, use=each.options.get("use", ""), key=True)
        if self.result:
            self._show(self.result, key=True)

    def _show(
        self, what: Parameter, use: str = "", key: bool = False, hidden: bool = False
    ) -> None:
        shown = Field(what.name, what.kind.type, bool(what.when), key, hidden, use)
        self.shown.append((shown, what))

    def descriptor(self) -> str:
        call = self.call
        roles = ["fabric", *["fi-transfer"] * bool(call.option("posts"))]
        function = Function(
            call.name,
            roles + call.option("roles").split(),
            [field for field, _ in self.shown],
            polls=bool(_fruitless(call)),
            query=bool(call.option("query")),
        )
        return function_descriptor(f"{call.name}_function", function, "FTR_FABRIC_FUNCTION")

    def _captures(self, at_exit: bool) -> tuple[list[str], str]:
        """The statements that put one phase's values, and the array of its words."""
        puts, words = [], []
        for field, what in self.shown:
            if field.at_exit != at_exit:
                continue
            guards = ["ret >= 0"] * (what.when == ">") + [what.source] * what.indirect
            guard, capture = " && ".join(guards), what.capture()
            if field.type:
                word = f"(uint64_t)({capture})"
                words.append(f"{guard} ? {word} : FTR_ABSENT" if guard else word)
            elif capture:
                otherwise = f"if ({guard}) {capture}; else ftr_put_null(thread)"
                puts.append(f"{otherwise if guard else capture};")
        return puts, f"(uint64_t[]){{{', '.join(words) or 0}}}"

    def _posting(self) -> tuple[list[str], list[str]]:
        call = self.call
        if call.option("posts") not in ("tx", "rx"):
            return [], []
        side = f"&self->ep.{call.option('posts')}"
        context = "context" if call.find("context") else "msg ? msg->context : NULL"
        flags = "flags" if call.find("flags") else f"({side})->op_flags"
        peer = "peer" if _peer(call) else "FTR_ABSENT"
        return (
            [
                f"struct ftr_posting posting = ftr_posting({side}, {context}, {flags}, {peer});",
                "ftr_before_post(call, &posting);",
            ],
            ["ftr_after_post(call, &posting, ret);"],
        )

    def body(self) -> list[str]:
        call, hooks = self.call, self.call.hooks
        hot = "_hot" if call.option("hot") else ""
        function = f"&{call.name}_function"
        inline = f"{function}, " if hot else ""
        real = f"real({', '.join(each.name for each in self.slot.parameters)})"
        entry_puts, entry_words = self._captures(at_exit=False)
        exit_puts, exit_words = self._captures(at_exit=True)
        before_post, after_post = self._posting()
        keep_errno = [] if hot else ["int saved_errno = errno;"]
        reset_errno = [] if hot else ["errno = saved_errno;"]

        lines = [
            "struct ftr_thread *thread = ftr_thread_acquire();",
            f"struct ftr_site *site = ftr_fabric_site(thread, {function}, caller, "
            f"{call.option('depth', '1')});",
            "if (!site)",
            f"    return {real};",
            *keep_errno,
        ]
        if self.exported:
            lines.append("ftr_library_meet(thread, via);")
        else:
            first = self.slot.parameters[0]
            kind = f"FTR_KIND_{first.kind.name}" if first.kind.is_object else "kind"
            lines.append(f"struct ftr_object *self = ftr_object_of({kind}, {first.name});")
        lines += [f"uint64_t bytes = {_bytes(call)};"] * bool(_bytes(call))
        lines += [f"uint64_t peer = {_peer(call)};"] * bool(_peer(call))
        lines += ["bool unsure = false;"] * bool(call.option("reads"))
        lines += entry_puts
        lines.append(f"struct ftr_call call = ftr_enter{hot}(thread, site, {inline}{entry_words});")
        lines += [f"{hooks['before']};"] if "before" in hooks else []
        lines += before_post + reset_errno
        lines.append(f"{self.result.declaration()} = {real};" if self.result else f"{real};")
        lines += [line.replace("int ", "") for line in keep_errno]
        lines.append(f"ftr_returned{hot}(thread, call, {_fruitless(call) or 'false'});")
        lines += after_post
        lines += [f"{hooks['always']};"] if "always" in hooks else []
        if "after" in hooks:
            known = "" if self.exported else " && ftr_object_is_known(self)"
            lines += [f"if (ret >= 0{known})", f"    {hooks['after']};"]
        if call.option("reads") and hot:
            lines += ["if (ret > 0) {", *(f"    {put}" for put in exit_puts), "}"]
        else:
            lines += exit_puts
        lines.append(f"const uint64_t *exit_words = {exit_words};")
        lines += [f"{hooks['last']};"] if "last" in hooks else []
        lines.append(f"ftr_leave{hot}(thread, call, {inline}exit_words);")
        lines += reset_errno + ["return ret;"] * bool(self.result)
        return [self._expand(line) for line in lines]

    def _expand(self, line: str) -> str:
        version = "FI_VERSION(1, via->abi)" if self.exported else "self->api_version"
        flags = "flags" if self.slot.find("flags") else "0"
        struct, _, pointer = self.call.option("arg").rstrip(")").partition("(")
        line = line.replace("ARG", f"((const struct {struct} *){pointer or 'arg'})")
        return line.replace("VIEW", f"(struct ftr_view){{{version}, {flags}}}")


def _function(head: str, lines: list[str]) -> str:
    return f"\n{head}\n{{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"


def _slot(spec: Spec, table: Table, index: int) -> str:
    """The function in a slot: it picks the name that the user wrote, and records under it."""
    slot, exported = table.calls[index], table is spec.exports
    result = _result(spec, slot)
    returns = result.kind.c if result else "void"
    declared = [each.declaration() for each in slot.parameters]
    names = [each.name for each in slot.parameters]
    text = f"\ntypedef {returns} {slot.name}_type({', '.join(declared) or 'void'});\n"
    extra = "const struct ftr_via *via" if exported else "FTR_UNUSED enum ftr_kind kind"
    passed = ", ".join(["real", "caller", "via" if exported else "kind", *names])
    choice = ""
    for call in [*slot.variants, slot]:
        wrapper = Wrapper(spec, call, slot, exported)
        own = ", ".join([f"{slot.name}_type *real", "struct ftr_caller caller", extra, *declared])
        storage = "FTR_INLINE" if call.option("hot") else "static"
        text += wrapper.descriptor()
        text += _function(f"{storage} {returns} record_{call.name}({own})", wrapper.body())
        record = f"record_{call.name}({passed})"
        choice += record if call is slot else f"{call.option('when')} ? {record}\n        : "

    if exported:
        declared.insert(0, "const struct ftr_via *via")
        lines = [f"{slot.name}_type *real = ({slot.name}_type *)via->real;"]
        lines.append("struct ftr_caller caller = via->caller;")
    else:
        fid, first = f"(struct fid *){names[0]}", slot.parameters[0].kind
        after_fid = (tables.index(table.name) for tables in spec.objects.values()
                     if table.name in tables)
        position = next(after_fid, -1)
        lines = [
            f"{slot.name}_type *real = "
            f"({slot.name}_type *)ftr_real_slot({fid}, {position}, {index});",
            "struct ftr_caller caller = FTR_CALLER();",
            "enum ftr_kind kind = "
            + (f"FTR_KIND_{first.name};" if first.is_object else f"ftr_shadow_kind({fid});"),
        ]
    if slot.option("reshapes"):
        closes = slot.option("reshapes") == "closes"
        survives = "ret == -FI_EBUSY" if closes else "true"
        lift = "ftr_shadow_lift" if closes else "ftr_shadow_lift_unless_enabled"
        lines += [f"{lift}({fid}, kind);", f"int ret = {choice};"]
        lines += [f"if ({survives})", f"    ftr_shadow_apply({fid}, kind);", "return ret;"]
    else:
        lines.append(f"return {choice};")
    return text + _function(f"static {returns} wrap_{slot.name}({', '.join(declared)})", lines)


def source(spec: Spec) -> str:
    text = '#include "fabric/hooks.h"\n#include "fabric/wrap.h"\n'
    for table in [spec.exports, *spec.tables]:
        text += "".join(_slot(spec, table, index) for index in range(len(table.calls)))
    text += "\nFTR_EXPORT const struct ftr_fabric_export ftr_fabric_exports[] = {\n"
    for call in spec.exports.calls:
        text += f'    {{"{call.name}", (ftr_any_function)wrap_{call.name}}},\n'
    text += "    {0},\n};\n\nconst struct ftr_table_shape ftr_table_shapes[FTR_TABLES] = {\n"
    for table in spec.tables:
        required = sum(not call.option("optional") for call in table.calls)
        wrappers = ", ".join(f"(ftr_any_function)wrap_{call.name}" for call in table.calls)
        text += f"    {{{required}, {len(table.calls)}, {{{wrappers}}}}},\n"
    text += "};\n\nconst struct ftr_object_shape ftr_object_shapes[FTR_KINDS] = {\n"
    for tables in spec.objects.values():
        listed = ", ".join(f"FTR_TABLE_{name}" for name in ["fid", *tables])
        text += f"    {{{len(tables) + 1}, {{{listed}}}}},\n"
    return text + "};\n"
