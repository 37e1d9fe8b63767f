"""The kinds of MPI parameter, from the `kind`, `value` and `handle` blocks."""

from dataclasses import dataclass, field
from typing import Optional

import descriptors
from spec import Row


@dataclass
class Constant:
    name: str
    guard: Optional[str]  # a preprocessor condition


@dataclass
class Kind:
    name: str
    family: str  # kind (a word), value or handle
    c_type: str
    large_type: Optional[str]
    out_type: Optional[str]
    word_class: str
    constants: list[Constant] = field(default_factory=list)

    @property
    def has_own_type(self) -> bool:
        return bool(self.constants)

    @property
    def descriptor(self) -> str:
        """A C expression for its struct ftr_type *."""
        return f"&ftr_mpi_type_{self.name}" if self.has_own_type else f"FTR_TYPE({self.word_class})"

    def word(self, value: str) -> str:
        """The C expression that turns a value of this kind into a word."""
        if self.word_class == "REAL":
            return f"ftr_mpi_real_word({value})"
        return f"(uintptr_t){value}" if self.word_class == "HEX" else f"(uint64_t){value}"

    def definition(self) -> str:
        """Defines its type, and for a handle the function that lists the predefined ones."""
        symbol = f"ftr_mpi_type_{self.name}"
        if self.family != "handle":
            rows = [descriptors.constant(each.name, guard=each.guard) for each in self.constants]
            return descriptors.type_descriptor(symbol, self.name, self.word_class, rows)
        rows, calls = [], ""
        for number, each in enumerate(self.constants, 1):
            rows.append(descriptors.constant(each.name, str(-number)))
            call = f"    ftr_mpi_predefine(thread, kind, {-number}, (uintptr_t){each.name});\n"
            calls += f"#if {each.guard}\n{call}#endif\n" if each.guard else call
        return (
            descriptors.type_descriptor(symbol, self.name, "HANDLE", rows)
            + f"{self.predefiner()}\n{{\n{calls}}}\n"
        )

    def predefiner(self) -> str:
        parameters = "struct ftr_thread *thread, struct ftr_mpi_kind *kind"
        return f"void ftr_mpi_predefine_{self.name}({parameters})"


def _constant(word: str) -> Constant:
    name = word.rstrip("?")
    guards = [None, f"defined({name}) || FTR_MPI_ABI", f"defined({name})"]
    return Constant(name, guards[min(len(word) - len(name), 2)])


def read_kinds(blocks: list[Row]) -> dict[str, Kind]:
    kinds = {}
    for block in blocks:
        if block.words[0] not in ("kind", "value", "handle"):
            continue
        block.allow_options("c", "large", "out", "class")
        if len(block.words) != 2 or "c" not in block.options:
            block.fail("a kind needs one name and c=TYPE")
        family, name = block.words
        if name in kinds:
            block.fail(f"{name} is defined twice")
        options = block.options
        kinds[name] = Kind(
            name,
            family,
            options["c"],
            options.get("large"),
            options.get("out"),
            options.get("class", "INT"),
            [_constant(word) for row in block.rows for word in row.words],
        )
    return kinds
