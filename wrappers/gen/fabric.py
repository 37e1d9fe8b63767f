"""Generates the libfabric module's C: fabric.py SPEC_FOLDER OUTPUT_FILE."""

import sys
from pathlib import Path

import fabric_calls
import fabric_types
from fabric_spec import Spec
from spec import SpecError

WRITERS = {
    "fabric_types.h": fabric_types.header,
    "fabric_types.c": fabric_types.source,
    "fabric_calls.c": fabric_calls.source,
}


def main(folder: Path, output: Path) -> None:
    try:
        text = WRITERS[output.name](Spec(folder))
    except SpecError as error:
        sys.exit(str(error))
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(f"/* Generated from wrappers/spec/fabric. */\n{text}", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
