"""Reads wrappers/spec/fabric. docs/libfabric.md describes the tables."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Optional

from spec import Row, read_blocks

MAJORS = ("1", "2")
TOKEN = re.compile(r"([&>]?)(\*?)(\w+)(?::(\w+)(?:\((.*)\)(?==|$))?)?(?:=(.*))?")


@dataclass
class Kind:
    name: str
    c: str
    type: Optional[str] = None  # a C expression for its struct ftr_type *; None for a value
    word: str = "$"
    put: str = ""
    use: str = ""
    is_object: bool = False


@dataclass
class Parameter:
    """A function's parameter, a key beside them, or a struct's member."""

    name: str
    kind: Kind
    source: str  # the C expression that holds it
    argument: str = ""
    when: str = ""  # "": before the call; ">": after it succeeded; "&": after it in any case
    indirect: bool = False
    options: dict[str, str] = field(default_factory=dict)

    def declaration(self) -> str:
        space = "" if self.kind.c.endswith("*") else " "
        return f"{self.kind.c}{space}{'*' * self.indirect}{self.name}"

    def capture(self) -> str:
        """A word's expression, or the statement that puts a value."""
        template = self.kind.word if self.kind.type else self.kind.put
        source = f"(*{self.source})" if self.indirect else self.source
        return template.replace("$", source).replace("%", self.argument)


@dataclass
class Constants:
    name: str
    word_class: str
    values: dict[str, list[tuple[str, int]]]  # by libfabric's major version


@dataclass
class Struct:
    name: str
    members: list[Parameter]
    extras: list[str]


@dataclass
class Call:
    name: str
    row: Row
    parameters: list[Parameter] = field(default_factory=list)
    keys: list[Parameter] = field(default_factory=list)
    hooks: dict[str, str] = field(default_factory=dict)
    variants: list["Call"] = field(default_factory=list)  # other names for the same slot

    def option(self, name: str, default: str = "") -> str:
        return self.row.options.get(name, default)

    def find(self, *names: str) -> Optional[Parameter]:
        return next((each for each in self.parameters if each.name in names), None)


@dataclass
class Table:
    name: str
    struct: str
    calls: list[Call] = field(default_factory=list)


def type_expression(name: str) -> str:
    return f"FTR_TYPE({name})" if name.isupper() else f"&ftr_fi_{name}"


class Spec:
    def __init__(self, folder: Path) -> None:
        self.kinds: dict[str, Kind] = {}
        self.constants: dict[str, Constants] = {}
        self.objects: dict[str, list[str]] = {}
        self.rows: list[Struct] = []
        self.structs: dict[str, Struct] = {}
        self.tables: list[Table] = []
        self.exports = Table("exports", "")
        blocks = read_blocks(folder)
        for block in blocks:
            self._declare(block)
        table = self.exports
        for block in blocks:
            what = block.words[0]
            if what == "row":
                self.rows.append(self._struct(block))
            elif what == "struct":
                self.structs[block.words[1]] = self._struct(block)
            elif what == "exports":
                table = self.exports
            elif what == "table":
                table = Table(block.words[1], block.words[2])
                self.tables.append(table)
            elif what == "call":
                self._add_call(table, block)

    def _declare(self, block: Row) -> None:
        what, name, options = block.words[0], "".join(block.words[1:2]), block.options
        if what == "kind":
            block.allow_options("c", "type", "word", "put", "use", "aliases")
            word_type = type_expression(options["type"]) if "type" in options else None
            kind = Kind(name, options["c"], word_type, options.get("word", "$"))
            kind.put, kind.use = options.get("put", ""), options.get("use", "")
            self.kinds.update(dict.fromkeys([name, *options.get("aliases", "").split()], kind))
        elif what in ("enum", "flags"):
            block.allow_options("c", "class", "negates")
            values = {major: self._values(block, major) for major in MAJORS}
            word_class = options.get("class", "INT" if what == "enum" else "FLAGS")
            self.constants[name] = Constants(name, word_class, values)
            c_type = options.get("c", "int" if what == "enum" else "uint64_t")
            self.kinds[name] = Kind(name, c_type, type_expression(name))
        elif what == "struct":
            put = f"ftr_put_{name}(thread, $, VIEW)"
            self.kinds[name] = Kind(name, f"struct ftr_{name} *", put=put)
            inline = Kind(name, f"struct ftr_{name}", put=put.replace("$", "&$"))
            self.kinds[f"inline_{name}"] = inline
        elif what == "object":
            self.objects[name] = block.words[2:]
            word = f"ftr_object_name(FTR_KIND_{name}, $)"
            kind = Kind(name, f"struct fid_{name} *", type_expression(name), word, is_object=True)
            self.kinds.setdefault(name, kind)
        elif what not in ("row", "exports", "table", "call"):
            block.fail(f"unknown block {what}")

    def _values(self, block: Row, major: str) -> list[tuple[str, int]]:
        if "negates" in block.options:
            positive = self.constants[block.options["negates"]].values[major]
            return [(f"-{name}", -value) for name, value in positive]
        values, number = [], 0
        for row in block.rows:
            row.allow_options("major")
            for word in row.words if row.options.get("major", major) == major else []:
                if word.startswith("@"):
                    values += self.constants[word[1:]].values[major]
                    continue
                name, _, given = word.partition(":")
                number = int(given, 0) if given else number
                values.append((name, 1 << number if block.words[0] == "flags" else number))
                number += 1
        return sorted(values, key=lambda pair: pair[1]) if block.words[0] == "flags" else values

    def parameter(self, row: Row, token: str, prefix: str = "") -> Parameter:
        match = TOKEN.fullmatch(token)
        if not match:
            row.fail(f"cannot read {token}")
        when, star, name, kind, argument, source = match.groups("")
        if (kind or name) not in self.kinds:
            row.fail(f"{token} has no known kind")
        return Parameter(
            name,
            self.kinds[kind or name],
            source or prefix + name,
            argument,
            when or (">" if star else ""),
            bool(star),
            row.options,
        )

    def _struct(self, block: Row) -> Struct:
        struct = Struct(block.words[1], [], [])
        for row in block.rows:
            row.allow_options("since", "hidden")
            if row.words[0] == ".extra":
                struct.extras.append(row.words[1])
            else:
                struct.members += [self.parameter(row, word, "s->") for word in row.words]
        return struct

    def _add_call(self, table: Table, block: Row) -> None:
        block.allow_options(
            *"slot optional returns roles hot query fruitless posts reads bytes".split(),
            *"reshapes when arg depth".split(),
        )
        call = Call(block.words[1], block)
        for row in block.rows:
            first = row.words[0]
            if first == ".key":
                call.keys.append(self.parameter(row, row.words[1]))
            elif first in (".before", ".after", ".always", ".last"):
                call.hooks[first[1:]] = row.words[1]
            else:
                call.parameters += [self.parameter(row, word) for word in row.words]
        if "reads" in block.options:
            for token, use in (
                (f">entries:{block.options['reads']}", "entries"),
                (">completes", "completes"),
                (">unsure", ""),
            ):
                call.keys.append(replace(self.parameter(block, token), options={"use": use}))
        if "when" in block.options:
            call.hooks = table.calls[-1].hooks
            table.calls[-1].variants.append(call)
        else:
            table.calls.append(call)
