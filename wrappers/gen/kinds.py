"""The kinds of parameter, from the `kind`, `enum`, `flags`, `handle` and `struct` blocks."""

from dataclasses import dataclass, field
from typing import Optional

from tables import Row

KIND_BLOCKS = ("kind", "enum", "flags", "handle", "struct")
KIND_OPTIONS = "c large type word put length use aliases negates tables mutable".split()
DEFAULT_C = {"enum": "int", "flags": "uint64_t"}
DEFAULT_CLASS = {"flags": "FLAGS", "handle": "HANDLE"}


@dataclass
class Constant:
    name: str
    value: Optional[int] = None  # None if the library's header defines it
    guard: Optional[str] = None  # a preprocessor condition


@dataclass
class Kind:
    """How a parameter is captured: as one word, or as a value that `put` writes."""

    name: str
    block: Row
    c_type: str
    type: str = "INT"  # a class of word, or the kind whose type it shares
    word: str = "$"
    put: Optional[str] = None
    constants: list[Constant] = field(default_factory=list)

    @property
    def is_handle(self) -> bool:
        return self.block.words[0] == "handle"

    @property
    def has_own_type(self) -> bool:
        return self.is_handle or bool(self.constants)

    def option(self, name: str) -> str:
        return self.block.options.get(name, "")


def _header_constant(word: str) -> Constant:
    """NAME? is missing from older headers, and NAME?? also from MPI's standard ABI."""
    name = word.rstrip("?")
    guards = [None, f"defined({name}) || FTR_MPI_ABI", f"defined({name})"]
    return Constant(name, guard=guards[min(len(word) - len(name), 2)])


def stated_constants(kinds: dict[str, Kind], block: Row, major: str = "1") -> list[Constant]:
    """The constants of an `enum` or `flags` block, in one major version of the library."""
    if "negates" in block.options:
        positive = stated_constants(kinds, kinds[block.options["negates"]].block, major)
        return [Constant(f"-{each.name}", -(each.value or 0)) for each in positive]
    is_flags = block.words[0] == "flags"
    constants, number = [], 0
    for row in block.rows:
        row.allow_options("major")
        for word in row.words if row.options.get("major", major) == major else []:
            if word.startswith("@"):
                constants += stated_constants(kinds, kinds[word[1:]].block, major)
                continue
            name, _, given = word.partition(":")
            number = int(given, 0) if given else number
            constants.append(Constant(name, 1 << number if is_flags else number))
            number += 1
    return sorted(constants, key=lambda each: each.value or 0) if is_flags else constants


def _kinds_of_struct(block: Row) -> list[Kind]:
    """A pointer to the struct, and as inline_NAME the struct itself."""
    name = block.words[1]
    put = f"ftr_put_{name}(thread, $, VIEW)"
    return [
        Kind(name, block, f"struct ftr_{name} *", put=put),
        Kind(f"inline_{name}", block, f"struct ftr_{name}", put=put.replace("$", "&$")),
    ]


def _kind(kinds: dict[str, Kind], block: Row) -> Kind:
    block.allow_options(*KIND_OPTIONS)
    what, name, options = block.words[0], block.words[1], block.options
    c_type = options.get("c") or DEFAULT_C.get(what) or block.fail(f"{name} needs c=TYPE")
    word_type = options.get("type", DEFAULT_CLASS.get(what, "INT"))
    kind = Kind(name, block, c_type, word_type, options.get("word", "$"), options.get("put"))
    if what in ("enum", "flags"):
        kind.constants = stated_constants(kinds, block)
    else:
        kind.constants = [_header_constant(word) for row in block.rows for word in row.words]
    return kind


def read_kinds(blocks: list[Row]) -> dict[str, Kind]:
    """By name, and also by each of their aliases."""
    kinds: dict[str, Kind] = {}
    for block in (each for each in blocks if each.words[0] in KIND_BLOCKS):
        is_struct = block.words[0] == "struct"
        for kind in _kinds_of_struct(block) if is_struct else [_kind(kinds, block)]:
            for name in [kind.name, *kind.option("aliases").split()]:
                if name in kinds:
                    block.fail(f"{name} is defined twice")
                kinds[name] = kind
    return kinds
