"""Generates the MPI backend's C: mpi.py SPEC_FOLDER OUTPUT_FOLDER.

The output does not depend on any MPI's header. `mpi.py SPEC_FOLDER --list`
prints each function with its roles and parameters instead.
"""

import sys
from pathlib import Path

from mpi_spec import Function, Tables
from mpi_wrapper import DOORS, declarations, entry_prototype, return_type, wrapper
from spec import SpecError

BANNER = "/* Generated from wrappers/spec/mpi by wrappers/gen/mpi.py. */\n"


def _prototypes(function: Function) -> str:
    pointer = f"ftr_mpi_fn_{function.name}"
    parameters = declarations(function)
    variadic = ["..."] if "variadic" in function.options else []
    text = (
        f"typedef {return_type(function)} (*{pointer})"
        f"({', '.join(parameters + variadic) or 'void'});\n"
        f"extern FTR_MPI_LOCAL {pointer} ftr_mpi_real_{function.short_name}[FTR_MPI_DOORS];\n"
    )
    if function.route:
        text += f"int {function.route}({', '.join([f'{pointer} real', *parameters])});\n"
    return text


def _header(tables: Tables, functions: list[Function]) -> str:
    text = "#pragma once\n\nstruct ftr_thread;\nstruct ftr_mpi_kind;\n"
    for kind in tables.kinds.values():
        if kind.has_own_type:
            text += f"extern FTR_MPI_LOCAL struct ftr_type ftr_mpi_type_{kind.name};\n"
        if kind.family == "handle":
            text += f"{kind.predefiner()};\n"
    text += "".join(map(_prototypes, functions))
    return text + (
        f"enum {{ FTR_MPI_FUNCTION_COUNT = {len(functions)} }};\n"
        "extern const struct ftr_mpi_entry ftr_mpi_entries[FTR_MPI_FUNCTION_COUNT];\n"
    )


def _tables(tables: Tables, functions: list[Function]) -> str:
    text = '#include "mpi/handles.h"\n\n'
    text += "".join(kind.definition() for kind in tables.kinds.values() if kind.has_own_type)
    rows = ""
    for function in functions:
        name = function.short_name
        text += f"ftr_mpi_fn_{function.name} ftr_mpi_real_{name}[FTR_MPI_DOORS];\n"
        text += "".join(f"{entry_prototype(function, door)};\n" for door in DOORS)
        wrappers = ", ".join(f"(ftr_mpi_code)ftr_mpi_{door}_{name}" for door in DOORS)
        rows += f'    {{"{function.name}", {{{wrappers}}}, (ftr_mpi_code *)ftr_mpi_real_{name}}},\n'
    return f"{text}const struct ftr_mpi_entry ftr_mpi_entries[] = {{\n{rows}}};\n"


def generate(tables: Tables) -> dict[str, str]:
    """Returns the text of each output file."""
    functions = [tables.functions[name] for name in sorted(tables.functions)]
    files = {
        "functions.h": _header(tables, functions),
        "functions.inc": "".join(f"FTR_MPI_FUNCTION({each.name})\n" for each in functions),
        "tables.c": _tables(tables, functions),
    }
    for function in tables.functions.values():
        name = "frequent.c" if function.hot else f"{function.chapter}.c"
        head = ('#include "mpi/wrapper_hot.h"\n' if function.hot
                else '#define FTR_RARE_CODE\n#include "mpi/wrapper.h"\n')
        files[name] = files.get(name, head) + "\n" + wrapper(function)
    return files


def _list(tables: Tables) -> None:
    for name, function in sorted(tables.functions.items()):
        parameters = ", ".join(declarations(function))
        print(f"{name}({parameters}): {' '.join(function.roles)}")


def main(arguments: list[str]) -> int:
    if len(arguments) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    try:
        tables = Tables(Path(arguments[0]))
        files = generate(tables)
    except SpecError as error:
        print(error, file=sys.stderr)
        return 1
    if arguments[1] == "--list":
        _list(tables)
        return 0
    folder = Path(arguments[1])
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        # An untouched file is not compiled again.
        path = folder / name
        if not path.exists() or path.read_text(encoding="utf-8") != BANNER + text:
            path.write_text(BANNER + text, encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
