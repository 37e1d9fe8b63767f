"""Writes a layer's structs as C, with the functions that put them member by member."""

from typing import Callable

from body import all_of, c_function, only_if
from grammar import Parameter, Spec, Struct
from kinds import Kind


def version_of(member: Parameter) -> str:
    """The version of the library that added the member, as a word of class VERSION."""
    major, minor = member.options.get("since", "1.0").split(".")
    return f"({major} << 16 | {minor})"


def _putter(struct: Struct, suffix: str = "") -> str:
    parameters = "struct ftr_thread *thread, const void *from, struct ftr_view view"
    return f"void ftr_put_{struct.name}{suffix}({parameters})"


def declarations(spec: Spec) -> str:
    """Structs that hold others by value come after them."""

    def depth(struct: Struct) -> int:
        kinds = [each.kind.name for each in struct.members]
        inner = [name.removeprefix("inline_") for name in kinds if name.startswith("inline_")]
        return 1 + max((depth(spec.structs[name]) for name in inner), default=0)

    text = ""
    for struct in sorted(spec.structs.values(), key=depth):
        members = "".join(f"    {member.declaration()};\n" for member in struct.members)
        text += f"\nstruct ftr_{struct.name} {{\n{members}}};\n"
        text += f"{_putter(struct)};\n{_putter(struct, '_members')};\n"
    return text


def putters(struct: Struct, type_of: Callable[[Kind], str]) -> str:
    lines = [f"const struct ftr_{struct.name} *s = from;", "(void)view;"]
    for member in struct.members:
        if "hidden" in member.options:
            continue
        put = member.capture().replace("VIEW", "view")
        if member.kind.put is None:
            put = f"ftr_put_word(thread, {type_of(member.kind)}, (uint64_t)({put}))"
        exists = f"view.version >= {version_of(member)}" if "since" in member.options else ""
        if "bit" in member.options:
            exists = all_of(exists, f"s->{struct.members[0].name} >> {member.options['bit']} & 1")
        lines += only_if(exists, [f'ftr_put_key(thread, "{member.name}");', f"{put};"])
    lines += [f"{each};" for each in struct.hooks["last"]]
    whole = [
        "if (!from)",
        "    return ftr_put_null(thread);",
        "ftr_put_map(thread);",
        f"ftr_put_{struct.name}_members(thread, from, view);",
        "ftr_put_end(thread);",
    ]
    return c_function(_putter(struct, "_members"), lines) + c_function(_putter(struct), whole)
