"""Generates a layer's C from its tables: generate.py SPEC_FOLDER OUTPUT_FOLDER.

With --list in place of the output folder, it prints each function with its roles instead.
"""

import sys
from pathlib import Path

from fabric.layer import FabricLayer
from grammar import Spec
from layer import Layer
from mpi.layer import MpiLayer
from tables import SpecError
from ucx.layer import UcxLayer

SUBCLASSES: dict[str, type[Layer]] = {"mpi": MpiLayer, "fabric": FabricLayer, "ucx": UcxLayer}


def load(folder: Path) -> Layer:
    spec = Spec(folder)
    return SUBCLASSES.get(spec.layer.words[1], Layer)(spec)


def write_files(layer: Layer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, code in layer.files().items():
        text = f"/* Generated from the tables of the {layer.name} layer. */\n{code}"
        path = folder / name
        # An untouched file is not compiled again.
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")
    # This one is always written, so that make can tell when the generator last ran.
    names = "".join(f'"{name}",\n' for name in sorted(layer.functions))
    (folder / "names.inc").write_text(names, encoding="utf-8")


def main(spec_folder: str, output: str) -> None:
    layer = load(Path(spec_folder))
    if output != "--list":
        write_files(layer, Path(output))
        return
    for name, function in sorted(layer.functions.items()):
        print(f"{name}({', '.join(function.declarations())}): {' '.join(function.roles)}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except SpecError as error:
        sys.exit(str(error))
