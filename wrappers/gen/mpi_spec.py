"""Reads wrappers/spec/mpi into one Function for each MPI function, all its forms spelt out."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Iterator, Optional

from mpi_kinds import Kind, read_kinds
from spec import Row, read_blocks

PARAMETER = re.compile(
    r"(?P<name>\w+)(?::(?:(?P<mode>\w+)\.)?(?P<kind>\w+))?"
    r"(?:\[(?P<length>.+)\])?(?P<uses>(@\w+)*)"
)
MAKING_MODES = ("new", "shared", "lent")
OUTPUT_MODES = ("out", *MAKING_MODES)
MODES = ("in", "ref", "inout", "freed", "edited", *OUTPUT_MODES)
HOOK_MOMENTS = ("before", "after", "success")
FUNCTION_OPTIONS = (
    "roles nonblocking persistent hot fruitless returns variadic sends receives "
    "send_times recv_times send_elements recv_elements"
).split()
OBJECT_KINDS = ("comm", "win", "file")
BLOCK_TYPES = ("function", "parameters", "term", "route", "kind", "value", "handle")


@dataclass
class Parameter:
    name: str
    kind: Kind
    mode: str = "in"
    length: Optional[str] = None
    uses: list[str] = field(default_factory=list)
    when: Optional[str] = None  # it is significant only if this holds
    even_if: Optional[str] = None  # an output that is also set by a call that fails in this way
    only_large: bool = False

    @property
    def is_output(self) -> bool:
        return self.mode in OUTPUT_MODES

    @property
    def record(self) -> str:
        """The C variable that points to fitrace's record of this handle."""
        return f"{self.name}_record"

    def declaration(self, large: bool) -> str:
        kind = self.kind
        if kind.family == "value":
            c_type = (kind.out_type or "") if self.is_output else kind.c_type
            c_type += "*" if self.mode == "ref" else ""
        else:
            c_type = (large and kind.large_type) or kind.c_type
            if self.length or self.mode not in ("in", "edited"):
                c_type += "*" if c_type.endswith("*") else " *"
            if self.length and self.mode == "in" and kind.name != "request":
                c_type = f"const {c_type}"
        return c_type + self.name if c_type.endswith("*") else f"{c_type} {self.name}"


@dataclass
class Function:
    name: str
    block: Row
    roles: list[str]
    options: dict[str, str]
    parameters: list[Parameter]
    hooks: dict[str, list[str]]
    returns: Optional[Kind]  # None for an error code
    hot: bool = False
    large: bool = False
    route: Optional[str] = None

    @property
    def chapter(self) -> str:
        return Path(self.block.origin).stem

    @property
    def short_name(self) -> str:
        return self.name.removeprefix("MPI").removeprefix("_")

    def has(self, *roles: str) -> bool:
        """Whether it has any of these roles."""
        return any(role in self.roles for role in roles)

    def used_as(self, use: str) -> Optional[Parameter]:
        return next((each for each in self.parameters if use in each.uses), None)


class Tables:
    def __init__(self, folder: Path) -> None:
        blocks = read_blocks(folder)
        for block in blocks:
            if len(block.words) < 2 or block.words[0] not in BLOCK_TYPES:
                block.fail(f"a block begins with one of {', '.join(BLOCK_TYPES)}, and a name")
        self.kinds = read_kinds(blocks)
        self._groups = {each.words[1]: each for each in blocks if each.words[0] == "parameters"}
        self._terms = {each.words[1]: each.words[-1] for each in blocks if each.words[0] == "term"}
        self.functions: dict[str, Function] = {}
        for block in blocks:
            if block.words[0] == "function":
                self._add_functions(block)
        for block in blocks:
            if block.words[0] == "route":
                self._add_route(block)

    def _expand(self, text: str) -> str:
        return re.sub(r"(?<![\w.>])\w+", lambda word: self._terms.get(word[0], word[0]), text)

    def _parameter(self, row: Row, word: str) -> Parameter:
        match = PARAMETER.fullmatch(word)
        if not match:
            row.fail(f"{word} is not NAME:MODE.KIND[LENGTH]@USE")
        kind, mode = match["kind"] or match["name"], match["mode"] or "in"
        if kind not in self.kinds:
            row.fail(f"unknown kind {kind}")
        if mode not in MODES:
            row.fail(f"unknown mode {mode}")
        length = match["length"] and self._expand(match["length"])
        uses = match["uses"].split("@")[1:]
        return Parameter(match["name"], self.kinds[kind], mode, length, uses)

    def _parameters(self, rows: list[Row], hooks: dict[str, list[str]]) -> Iterator[Parameter]:
        for row in rows:
            row.allow_options("when", "even_if", "only")
            if len(row.words) == 2 and row.words[0] in HOOK_MOMENTS:
                hooks[row.words[0]].append(self._expand(row.words[1]))
                continue
            for word in row.words:
                if not word.startswith("+"):
                    found = [self._parameter(row, word)]
                elif word[1:] in self._groups:
                    found = list(self._parameters(self._groups[word[1:]].rows, hooks))
                else:
                    row.fail(f"unknown parameters {word}")
                for each in found:
                    each.when = self._expand(row.options.get("when", "")) or each.when
                    each.even_if = row.options.get("even_if", each.even_if)
                    each.only_large |= row.options.get("only") == "large"
                    yield each

    def _add_functions(self, block: Row) -> None:
        block.allow_options(*FUNCTION_OPTIONS)
        options = {name: self._expand(text) for name, text in block.options.items()}
        for name in block.words[1:]:
            hooks: dict[str, list[str]] = {moment: [] for moment in HOOK_MOMENTS}
            parameters = list(self._parameters(block.rows, hooks))
            roles = ["mpi", *options.get("roles", "").split()]
            returns = self.kinds[options["returns"]] if "returns" in options else None
            plain = Function(name, block, roles, options, parameters, hooks, returns)
            plain.hot = "hot" in options
            for form in self._forms(plain):
                for sized in _sizes(form):
                    if sized.name in self.functions:
                        block.fail(f"{sized.name} is defined twice")
                    self.functions[sized.name] = _with_implied_words(sized)

    def _forms(self, plain: Function) -> Iterator[Function]:
        yield plain
        for role in ("nonblocking", "persistent"):
            if role not in plain.options:
                continue
            parameters = [each for each in plain.parameters if each.kind.name != "status"]
            if role == "persistent" and plain.has("collective"):
                parameters.append(Parameter("info", self.kinds["info"]))
            parameters.append(Parameter("request", self.kinds["request"], "new"))
            yield replace(
                plain,
                name=plain.options[role],
                roles=[*plain.roles, role],
                parameters=parameters,
                hot=plain.hot and role == "nonblocking",
            )

    def _add_route(self, block: Row) -> None:
        for name in block.words[2:]:
            if name not in self.functions:
                block.fail(f"unknown function {name}")
            self.functions[name].route = block.words[1]


def _sizes(form: Function) -> Iterator[Function]:
    yield replace(form, parameters=[each for each in form.parameters if not each.only_large])
    if any(each.kind.large_type for each in form.parameters):
        yield replace(form, name=f"{form.name}_c", large=True, hot=False)


def _with_implied_words(function: Function) -> Function:
    """Adds the roles and uses that follow from the kinds and modes of the parameters."""
    roles = [*function.roles, "local"] if function.has("query") else list(function.roles)
    parameters = [replace(each, uses=list(each.uses)) for each in function.parameters]
    objects = set(OBJECT_KINDS)
    for each in parameters:
        kind = each.kind.name
        if kind == "request":
            each.uses.append("requests" if each.length else "request")
        elif kind == "status" and each.is_output:
            each.uses.append("statuses" if each.length else "status")
        elif kind == "message":
            continue
        elif each.mode in MAKING_MODES:
            each.uses.append("made")
            roles += [] if each.mode == "lent" or "constructor" in roles else ["constructor"]
        elif each.mode == "freed":
            each.uses.append("freed")
            roles.append("free")
        if kind in objects and not each.is_output:
            each.uses.append(kind)
            objects.remove(kind)
    return replace(function, roles=roles, parameters=parameters)


def function_names(folder: Path) -> list[str]:
    return sorted(Tables(folder).functions)
