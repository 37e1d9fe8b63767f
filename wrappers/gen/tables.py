"""Reads the lines of the tables in a layer's spec folder. grammar.py gives them their meaning.

A table is a run of blocks. A block is one line in column 0, and the indented
rows under it. Every line is a few bare words, then `key=value` options. Quotes
hold a value with spaces, `#` starts a comment, and a backslash at the end of a
line continues it.
"""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator, NoReturn


class SpecError(Exception):
    """A fault in a table; the text starts with its file and line."""


@dataclass
class Row:
    origin: str
    words: list[str]
    options: dict[str, str]
    rows: list["Row"] = field(default_factory=list)

    @property
    def file(self) -> str:
        """The name of its table, without folder or suffix."""
        return Path(self.origin).stem

    def fail(self, message: str) -> NoReturn:
        raise SpecError(f"{self.origin}: {message}")

    def allow_options(self, *names: str) -> None:
        for name in self.options:
            if name not in names:
                self.fail(f"unknown option {name}")


def _joined_lines(path: Path) -> Iterator[tuple[int, str]]:
    pending = ""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.endswith("\\"):
            pending += line[:-1]
        else:
            yield number, pending + line
            pending = ""


def _parse_row(origin: str, line: str) -> Row:
    row = Row(origin, [], {})
    try:
        tokens = shlex.split(line, comments=True)
    except ValueError as error:
        row.fail(str(error))
    for token in tokens:
        option = re.fullmatch(r"(\w+)=(.*)", token)
        if option:
            row.options[option[1]] = option[2]
        else:
            row.words.append(token)
    return row


def read_blocks(folder: Path) -> list[Row]:
    """Returns the blocks of every *.spec in the folder, files in order of name."""
    blocks: list[Row] = []
    for path in sorted(folder.glob("*.spec")):
        first = len(blocks)
        for number, line in _joined_lines(path):
            row = _parse_row(f"{path}:{number}", line)
            if not row.words and not row.options:
                continue
            if not line[0].isspace():
                blocks.append(row)
            elif len(blocks) == first:
                row.fail("an indented row needs a block above it")
            else:
                blocks[-1].rows.append(row)
    return blocks
