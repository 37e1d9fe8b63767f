"""What the tables of any layer say. docs/adding-a-call.md describes the grammar."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator, Optional

from kinds import KIND_BLOCKS, Kind, read_kinds
from tables import Row, SpecError, read_blocks

PARAMETER = re.compile(
    r"(?P<name>\w+)(?::(?:(?P<mode>\w+)\.)?(?P<kind>\w+))?"
    r"(?:\[(?P<length>.+)\])?(?P<uses>(@\w+)*)(?:=(?P<source>.+))?"
)
MAKING_MODES = ("new", "shared", "lent")
OUTPUT_MODES = ("out", "filled", *MAKING_MODES)
DIRECT_MODES = ("in", "edited", "filled", "closed")  # the others pass a pointer to the value
HOOK_MOMENTS = ("before", "after", "always", "success", "last")
BLOCKS = (*KIND_BLOCKS, "layer", "row", "table", "function", "parameters", "term", "route",
          "role", "use")


@dataclass
class Parameter:
    """A function's parameter, a key beside them, or a struct's member."""

    name: str
    kind: Kind
    mode: str = "in"
    length: Optional[str] = None
    uses: list[str] = field(default_factory=list)
    source: Optional[str] = None  # the C expression that holds it, if that is not its name
    options: dict[str, str] = field(default_factory=dict)

    @property
    def is_output(self) -> bool:
        return self.mode in OUTPUT_MODES

    @property
    def is_indirect(self) -> bool:
        return self.mode not in DIRECT_MODES

    @property
    def is_array(self) -> bool:
        """True for an array of words or handles. A value's kind knows its own shape."""
        return bool(self.length) and self.kind.put is None and "%" not in self.kind.word

    @property
    def when(self) -> Optional[str]:
        """The condition under which it is significant."""
        return self.options.get("when")

    @property
    def record(self) -> str:
        """The C variable that points to fitrace's record of this handle."""
        return f"{self.name}_record"

    def capture(self) -> str:
        """The expression for its word, or the statement that puts its value."""
        source = self.source or self.name
        template = self.kind.word if self.kind.put is None else self.kind.put
        template = template.replace("%", self.length or self.kind.option("length"))
        return template.replace("$", f"(*{source})" if self.is_indirect else source)

    def declaration(self, large: bool = False) -> str:
        c_type = (large and self.kind.option("large")) or self.kind.c_type
        if self.mode == "filled":
            c_type = c_type.removeprefix("const ")
        if self.is_array or self.is_indirect:
            c_type += "*" if c_type.endswith("*") else " *"
        if self.is_array and self.mode == "in" and not self.kind.option("mutable"):
            c_type = f"const {c_type}"
        return c_type + self.name if c_type.endswith("*") else f"{c_type} {self.name}"


@dataclass
class Struct:
    name: str
    members: list[Parameter]
    hooks: dict[str, list[str]]


@dataclass
class Function:
    name: str
    block: Row
    roles: list[str]
    options: dict[str, str]
    parameters: list[Parameter]
    keys: list[Parameter]  # shown beside `args`
    hooks: dict[str, list[str]]
    table: Optional[Row]  # the ops table that has it as a slot; None if it is exported
    route: Optional[str] = None

    def option(self, name: str, default: str = "") -> str:
        return self.options.get(name, default)

    def has(self, *roles: str) -> bool:
        """Whether it has any of these roles."""
        return any(role in self.roles for role in roles)

    def named(self, *names: str) -> Optional[Parameter]:
        return next((each for each in self.parameters if each.name in names), None)

    def used_as(self, use: str) -> Optional[Parameter]:
        return next((each for each in self.parameters if use in each.uses), None)

    def declarations(self) -> list[str]:
        return [each.declaration("large" in self.options) for each in self.parameters]


class Spec:
    def __init__(self, folder: Path) -> None:
        self._blocks = read_blocks(folder)
        for block in self._blocks:
            if len(block.words) < 2 or block.words[0] not in BLOCKS:
                block.fail(f"a block begins with one of {', '.join(BLOCKS)}, and a name")
        if len(self.blocks("layer")) != 1:
            raise SpecError(f"{folder}: the tables need one `layer` block")
        self.layer = self.blocks("layer")[0]
        self.kinds = read_kinds(self._blocks)
        self._groups = {each.words[1]: each for each in self.blocks("parameters")}
        self._terms = {each.words[1]: each.words[-1] for each in self.blocks("term")}
        self._routes = {name: each for each in self.blocks("route") for name in each.words[2:]}
        self.structs = {each.words[1]: self._struct(each) for each in self.blocks("struct")}
        self.rows = [self._struct(each) for each in self.blocks("row")]
        self.functions = list(self._functions())
        for name, block in self._routes.items():
            block.fail(f"unknown function {name}")

    def blocks(self, *types: str) -> list[Row]:
        return [each for each in self._blocks if each.words[0] in types]

    def parameter(self, row: Row, word: str) -> Parameter:
        match = PARAMETER.fullmatch(word)
        if not match:
            row.fail(f"{word} is not NAME:MODE.KIND[LENGTH]@USE=SOURCE")
        kind, mode = match["kind"] or match["name"], match["mode"] or "in"
        if kind not in self.kinds:
            row.fail(f"unknown kind {kind}")
        length = match["length"] and self._expand(match["length"])
        uses = self.kinds[kind].option("use").split() + match["uses"].split("@")[1:]
        return Parameter(match["name"], self.kinds[kind], mode, length, uses, match["source"])

    def _expand(self, text: str) -> str:
        return re.sub(r"(?<![\w.>])\w+", lambda word: self._terms.get(word[0], word[0]), text)

    def _expanded(self, options: dict[str, str]) -> dict[str, str]:
        return {name: self._expand(text) for name, text in options.items()}

    def _parameters(self, block: Row, hooks: dict[str, list[str]]) -> Iterator[Parameter]:
        """Those of the block's rows. Rows that are hooks are added to `hooks`."""
        for row in block.rows:
            row.allow_options("when", "even_if", "only", "key", "since", "bit", "hidden")
            if len(row.words) == 2 and row.words[0] in HOOK_MOMENTS:
                hooks[row.words[0]].append(self._expand(row.words[1]))
                continue
            for word in row.words:
                if not word.startswith("+"):
                    found = [self.parameter(row, word)]
                elif word[1:] in self._groups:
                    found = list(self._parameters(self._groups[word[1:]], hooks))
                else:
                    row.fail(f"unknown parameters {word}")
                for each in found:
                    each.options.update(self._expanded(row.options))
                    yield each

    def _struct(self, block: Row) -> Struct:
        hooks: dict[str, list[str]] = defaultdict(list)
        members = list(self._parameters(block, hooks))
        for member in members:
            member.source = f"s->{member.name}"
        return Struct(block.words[1], members, hooks)

    def _functions(self) -> Iterator[Function]:
        """A `table` block holds the functions that follow it in its file."""
        table = None
        for block in self.blocks("table", "function"):
            if block.words[0] == "table":
                table = block
                continue
            if table and table.file != block.file:
                table = None
            for name in block.words[1:]:
                hooks: dict[str, list[str]] = defaultdict(list)
                listed = list(self._parameters(block, hooks))
                parameters = [each for each in listed if "key" not in each.options]
                keys = [each for each in listed if "key" in each.options]
                roles = [self.layer.words[1], *block.options.get("roles", "").split()]
                options = self._expanded(block.options)
                route = self._routes.pop(name).words[1] if name in self._routes else None
                yield Function(name, block, roles, options, parameters, keys, hooks, table, route)
