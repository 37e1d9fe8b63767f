"""Writes libfabric's constants, structs and object classes as C."""

from descriptors import Field, constant, type_descriptor
from fabric_spec import MAJORS, Constants, Parameter, Spec, Struct

HINT_STRUCTS = ("fabric_attr", "ep_attr", "", "domain_attr", "tx_attr", "rx_attr")
# These go with another member, or are no hints.
NOT_HINTS = ("next", "src_addrlen", "dest_addrlen", "auth_key_size", "api_version")


def _version(member: Parameter) -> str:
    return f"FI_VERSION({member.options.get('since', '1.0').replace('.', ', ')})"


def _in_order_of_need(spec: Spec) -> list[Struct]:
    """Structs that hold others by value come after them."""

    def depth(struct: Struct) -> int:
        inner = [m.kind.name for m in struct.members if m.kind.c == f"struct ftr_{m.kind.name}"]
        return 1 + max((depth(spec.structs[name]) for name in inner), default=0)

    return sorted(spec.structs.values(), key=depth)


def _putter(struct: Struct, suffix: str) -> str:
    return (
        f"void ftr_put_{struct.name}{suffix}(struct ftr_thread *thread, const void *from, "
        "struct ftr_view view)"
    )


def header(spec: Spec) -> str:
    text = '#pragma once\n\n#include "record/values.h"\n#include <rdma/fabric.h>\n\n'
    text += "struct ftr_view {\n    uint32_t version;\n    uint64_t flags;\n};\n\n"
    text += "enum ftr_kind {\n" + "".join(f"    FTR_KIND_{name},\n" for name in spec.objects)
    text += "    FTR_KINDS\n};\n\nenum ftr_table {\n"
    text += "".join(f"    FTR_TABLE_{table.name},\n" for table in spec.tables)
    text += "    FTR_TABLES\n};\n\n"
    text += "#define FTR_EACH_KIND(X) " + " ".join(f"X({name})" for name in spec.objects) + "\n\n"
    text += "".join(f"struct fid_{name};\n" for name in spec.objects if name != "fid")
    names = [*spec.constants, *spec.objects, *(row.name for row in spec.rows), "info"]
    text += "".join(f"extern struct ftr_type ftr_fi_{name};\n" for name in names)
    for struct in _in_order_of_need(spec):
        members = "".join(f"    {member.declaration()};\n" for member in struct.members)
        text += f"\nstruct ftr_{struct.name} {{\n{members}}};\n"
        text += f"{_putter(struct, '')};\n{_putter(struct, '_members')};\n"
    return text + "\nvoid ftr_fi_use_names_of_version_2(void);\n"


def _rows(constants: Constants, major: str) -> list[str]:
    return [constant(name, f"{value}LL") for name, value in constants.values[major]]


def _constants(spec: Spec) -> str:
    text = changes = ""
    for name, each in spec.constants.items():
        old, new = (_rows(each, major) for major in MAJORS)
        text += type_descriptor(f"ftr_fi_{name}", f"fi_{name}", each.word_class, old)
        if new != old:
            text += f"static const struct ftr_constant {name}_2[] = {{\n{''.join(new)}}};\n"
            changes += f"    ftr_fi_{name}.constants = {name}_2;\n"
            changes += f"    ftr_fi_{name}.constant_count = FTR_COUNT({name}_2);\n"
    return f"{text}\nvoid ftr_fi_use_names_of_version_2(void)\n{{\n{changes}}}\n"


def _struct(struct: Struct) -> str:
    body = ""
    for member in struct.members:
        if "hidden" in member.options:
            continue
        capture = member.capture().replace("VIEW", "view")
        if member.kind.type:
            capture = f"ftr_put_word(thread, {member.kind.type}, (uint64_t)({capture}))"
        line = f'ftr_put_key(thread, "{member.name}"), {capture};\n'
        guard = f"if (view.version >= {_version(member)}) " if "since" in member.options else ""
        body += f"    {guard}{line}"
    body += "".join(f"    {extra};\n" for extra in struct.extras)
    return (
        f"\n{_putter(struct, '_members')}\n{{\n"
        f"    const struct ftr_{struct.name} *s = from;\n    (void)view;\n{body}}}\n"
        f"\n{_putter(struct, '')}\n{{\n"
        f"    ftr_put_members(thread, ftr_put_{struct.name}_members, from, view);\n}}\n"
    )


def _hints(spec: Spec) -> str:
    """The members of fi_info that can be relaxed, those that pick a provider first."""
    rows = ""
    for part in HINT_STRUCTS:
        struct = spec.structs[f"fi_{part or 'info'}"]
        for member in struct.members:
            if member.name in NOT_HINTS or member.name in HINT_STRUCTS:
                continue
            rows += (
                f'    {{"{part + "->" if part else ""}{member.name}", '
                f"{f'offsetof(struct fi_info, {part})' if part else 0}, "
                f"offsetof(struct ftr_{struct.name}, {member.name}), sizeof({member.kind.c}), "
                f"{_version(member)}, {member.kind.type or 'NULL'}, "
                f"{str(member.kind.name == 'string').lower()}}},\n"
            )
    return f"\nconst struct ftr_hint ftr_hints[] = {{\n{rows}    {{0}},\n}};\n"


def source(spec: Spec) -> str:
    text = '#include "fabric/hooks.h"\n\n' + _constants(spec)
    for name in [*spec.objects, "info"]:
        text += type_descriptor(f"ftr_fi_{name}", name, "HANDLE")
    for row in spec.rows:
        fields = [Field(member.name, member.kind.type) for member in row.members]
        text += type_descriptor(f"ftr_fi_{row.name}", row.name, "STRUCT", fields=fields)
    return text + "".join(map(_struct, spec.structs.values())) + _hints(spec)
