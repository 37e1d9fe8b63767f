"""Writes the C descriptors that src/format/schema.h declares."""

from dataclasses import dataclass
from typing import Optional, Sequence

from kinds import Constant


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


def _fields_array(symbol: str, fields: Sequence[Field]) -> str:
    rows = "".join(f"    {each.initializer()},\n" for each in fields)
    return f"static const struct ftr_field {symbol}_fields[] = {{\n{rows}}};\n"


def function_descriptor(name: str, roles: list[str], fields: list[Field], traits: list[str]) -> str:
    """Defines `const struct ftr_function function_NAME`."""
    symbol = f"function_{name}"
    values = {"FTR_EXIT_VALUES" if f.at_exit else "FTR_ENTRY_VALUES" for f in fields if not f.type}
    words = [each.at_exit for each in fields if each.type]
    entry_words, exit_words = words.count(False), words.count(True)
    return (
        (_fields_array(symbol, fields) if fields else "")
        + f"_Static_assert({max(entry_words, exit_words)} <= FTR_MAX_WORDS, "
        f'"{name} has too many words");\n'
        f'FTR_DESCRIPTOR const struct ftr_function {symbol} = {{"{name}", "{" ".join(roles)}", '
        f'{symbol + "_fields" if fields else "NULL"}, {len(fields)}, {entry_words}, {exit_words}, '
        f"{' | '.join(traits + sorted(values)) or 0}, 0}};\n"
    )


def constant_table(symbol: str, constants: Sequence[Constant]) -> str:
    rows = ""
    for each in constants:
        value = each.name if each.value is None else f"{each.value}LL"
        row = f'    {{"{each.name}", (uint64_t)({value})}},\n'
        rows += f"#if {each.guard}\n{row}#endif\n" if each.guard else row
    return f"static const struct ftr_constant {symbol}[] = {{\n{rows}}};\n"


def type_descriptor(
    symbol: str, name: str, kind: str, constants: Sequence[Constant], fields: Sequence[Field] = ()
) -> str:
    """Defines `struct ftr_type SYMBOL` of class FTR_CLASS_<kind>."""
    text = ""
    members = f'.name = "{name}", .class = FTR_CLASS_{kind}'
    if constants:
        table = f"{symbol}_constants"
        text += constant_table(table, constants)
        members += f", .constants = {table}, .constant_count = FTR_COUNT({table})"
    if fields:
        text += _fields_array(symbol, fields)
        members += f", .fields = {symbol}_fields, .field_count = {len(fields)}"
    return f"{text}struct ftr_type {symbol} = {{{members}}};\n"
