"""The parts of one wrapper, filled by its parameters and roles, in the order in which they run."""

from dataclasses import dataclass, field
from typing import Optional

from descriptors import Field
from grammar import Function, Parameter


def all_of(*conditions: Optional[str]) -> str:
    """The C condition that holds if all do; empty if there is none."""
    return " && ".join(f"({each})" if "||" in each else each for each in conditions if each)


def word_if(condition: Optional[str], word: str) -> str:
    return f"({condition}) ? {word} : FTR_ABSENT" if condition else word


def indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def only_if(condition: str, lines: list[str]) -> list[str]:
    return [f"if ({condition}) {{", *indented(lines), "}"] if condition and lines else lines


def c_function(head: str, lines: list[str]) -> str:
    return "\n".join(["", head, "{", *indented(lines), "}", ""])


@dataclass
class Value:
    condition: str
    statement: str  # puts it


@dataclass
class Phase:
    words: list[str] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)

    def puts(self) -> list[str]:
        """Values that are left off the end count as null, so only inner ones need an `else`."""
        conditions = {value.condition for value in self.values}
        if len(conditions) == 1:
            return only_if(conditions.pop(), [f"{value.statement};" for value in self.values])
        lines = []
        for value in self.values:
            lines += only_if(value.condition, [f"{value.statement};"])
            if value.condition and value is not self.values[-1]:
                lines += ["else", "    ftr_put_null(thread);"]
        return lines


@dataclass
class Body:
    function: Function
    fields: list[Field] = field(default_factory=list)
    lookups: list[str] = field(default_factory=list)  # may not depend on each other
    prepare: list[str] = field(default_factory=list)
    entry: Phase = field(default_factory=Phase)
    entered: list[str] = field(default_factory=list)  # may use the call's id
    fruitless: Optional[str] = None
    outcome: list[str] = field(default_factory=list)  # make sense of the result
    results: list[str] = field(default_factory=list)  # make records for the outputs
    effects: list[str] = field(default_factory=list)  # run on success only, before the hooks
    publish: list[str] = field(default_factory=list)  # run on success only, after the hooks
    exit: Phase = field(default_factory=Phase)
    cleanup: list[str] = field(default_factory=list)

    def add_word(self, described: Field, word: str) -> None:
        self.fields.append(described)
        (self.exit if described.at_exit else self.entry).words.append(word)

    def add_value(self, described: Field, condition: Optional[str], statement: str) -> None:
        self.fields.append(described)
        (self.exit if described.at_exit else self.entry).values.append(
            Value(condition or "", statement)
        )

    def hooks(self, moment: str) -> list[str]:
        return [f"{each};" for each in self.function.hooks[moment]]

    def require(self, use: str) -> Parameter:
        found = self.function.used_as(use)
        if not found:
            self.function.block.fail(f"the roles of {self.function.name} need a @{use}")
        return found
