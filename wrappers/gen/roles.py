"""Refuses a role or a use that neither wrappers/core/roles.spec nor the layer itself lists."""

from difflib import get_close_matches
from pathlib import Path

from body import Body
from tables import Row, read_blocks

TABLE_FOLDER = Path(__file__).parent.parent / "core"


class RoleTable:
    def __init__(self, layer: str, own: list[Row]) -> None:
        """A layer's own name is the first role of each of its functions."""
        self.known: dict[str, set[str]] = {"role": {layer}, "use": set()}
        for block in read_blocks(TABLE_FOLDER) + own:
            self.known[block.words[0]].update(word for row in block.rows for word in row.words)

    def check(self, body: Body) -> None:
        uses = [use for each in body.fields for use in each.use.split()]
        for what, words in (("role", body.function.roles), ("use", uses)):
            for word in (each for each in words if each not in self.known[what]):
                near = get_close_matches(word, self.known[what], n=1)
                advice = f"did you mean {near[0]}?" if near else "add it to core/roles.spec"
                body.function.block.fail(f"unknown {what} {word}; {advice}")
