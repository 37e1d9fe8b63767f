"""Writes the stubs that stand in libfitrace.so for a library's exported functions."""

from grammar import Function


def _stubs_of(function: Function) -> str:
    """One stub, or one for each of the function's symbol versions."""
    # For a function with no parameter, a register that nobody reads stands in for one.
    names = [f"a{index}" for index in range(len(function.parameters) or 1)]
    parameters = ", ".join(f"uintptr_t {name}" for name in names)
    common = ", ".join([function.name, function.option("missing", "0"), f"({parameters})", *names])
    versioned = "".join(
        f'FTR_VERSIONED_STUB("{version}", {version.rpartition(".")[2]}, {common})\n'
        for version in function.option("versions").split()
    )
    return versioned or f"FTR_STUB({common})\n"


def source(layer: str, functions: list[Function]) -> str:
    module = f'static struct ftr_stub_module module = {{.name = "{layer}"}};\n'
    return f'#include "core/front/stub.h"\n\n{module}' + "".join(map(_stubs_of, functions))
