"""Writes the C descriptors that src/format/schema.h declares."""

from dataclasses import dataclass, field
from typing import Optional, Sequence


@dataclass
class Field:
    name: str
    type: Optional[str]  # a C expression for a struct ftr_type *; None for a value
    at_exit: bool = False
    key: bool = False
    hidden: bool = False
    use: str = ""

    def initializer(self) -> str:
        chosen = {"EXIT": self.at_exit, "KEY": self.key, "HIDDEN": self.hidden}
        flags = " | ".join(f"FTR_FIELD_{name}" for name, on in chosen.items() if on)
        use = f'"{self.use}"' if self.use else "NULL"
        return f'{{"{self.name}", {self.type or "NULL"}, {flags or 0}, {use}, 0}}'


@dataclass
class Function:
    name: str
    roles: list[str]
    fields: list[Field] = field(default_factory=list)
    polls: bool = False
    query: bool = False
    tells_time: bool = False

    def count(self, at_exit: bool, words: bool) -> int:
        return sum(f.at_exit == at_exit and bool(f.type) == words for f in self.fields)


def _fields_array(symbol: str, fields: Sequence[Field]) -> str:
    rows = "".join(f"    {each.initializer()},\n" for each in fields)
    return f"static const struct ftr_field {symbol}_fields[] = {{\n{rows}}};\n"


def function_descriptor(symbol: str, function: Function) -> str:
    """Defines `const struct ftr_function SYMBOL`."""
    chosen = {
        "FTR_POLLS": function.polls,
        "FTR_QUERY": function.query,
        "FTR_ENTRY_VALUES": function.count(at_exit=False, words=False) > 0,
        "FTR_EXIT_VALUES": function.count(at_exit=True, words=False) > 0,
        "FTR_TELLS_TIME": function.tells_time,
    }
    traits = " | ".join(name for name, on in chosen.items() if on) or "0"
    entry_words = function.count(at_exit=False, words=True)
    exit_words = function.count(at_exit=True, words=True)
    return (
        (_fields_array(symbol, function.fields) if function.fields else "")
        + f"_Static_assert({max(entry_words, exit_words)} <= FTR_MAX_WORDS, "
        f'"{function.name} has too many words");\n'
        f'FTR_DESCRIPTOR const struct ftr_function {symbol} = {{"{function.name}", '
        f'"{" ".join(function.roles)}", {symbol + "_fields" if function.fields else "NULL"}, '
        f"{len(function.fields)}, {entry_words}, {exit_words}, {traits}, 0}};\n"
    )


def constant(name: str, value: Optional[str] = None, guard: Optional[str] = None) -> str:
    """One row of a constant table. `guard` is a preprocessor condition."""
    row = f'    {{"{name}", (uint64_t)({value or name})}},\n'
    return f"#if {guard}\n{row}#endif\n" if guard else row


def type_descriptor(
    symbol: str, name: str, kind: str, constants: Sequence[str] = (), fields: Sequence[Field] = ()
) -> str:
    """Defines `struct ftr_type SYMBOL` of class FTR_CLASS_<kind>, from rows of constant()."""
    text = ""
    members = f'.name = "{name}", .class = FTR_CLASS_{kind}'
    if constants:
        table = f"{symbol}_constants"
        text += f"static const struct ftr_constant {table}[] = {{\n{''.join(constants)}}};\n"
        members += f", .constants = {table}, .constant_count = FTR_COUNT({table})"
    if fields:
        text += _fields_array(symbol, fields)
        members += f", .fields = {symbol}_fields, .field_count = {len(fields)}"
    return f"{text}struct ftr_type {symbol} = {{{members}}};\n"
