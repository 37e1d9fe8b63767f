"""Prints the descriptors of generated layers as one C file: descriptors.py FOLDER...

The wrappers are left out, so the file needs no MPI. A constant whose value only a library's header
knows is given one here. Analyses look constants up by name, so any distinct value will do.
"""

import itertools
import re
import sys
from pathlib import Path

TABLE = r"^static const struct ftr_(?:constant|field) \w+\[\] = \{\n.*?^\};$"
DESCRIPTOR = r"\bstruct ftr_(type|function) (\w+) = \{[^\n]*\};$"
CONSTANT = r'\{"([^"]+)", \(uint64_t\)\((.*)\)\},'


def with_values(table):
    """Errors are positive and other constants negative, as analyses expect."""
    serial = itertools.count(1)

    def row(match):
        name, value = match.groups()
        if name == "MPI_SUCCESS":
            value = 0
        elif re.match(r"MPI_MODE_", name):
            value = 1 << next(serial)
        elif re.search(r"\b[A-Za-z_]", value):
            value = next(serial) * (1 if "_ERR" in name else -1)
        return f'{{"{name}", (uint64_t)({value})}},'

    return re.sub(CONSTANT, row, re.sub(r"^#.*\n", "", table, flags=re.M))


def main(folders):
    files = sorted(path for folder in folders for path in Path(folder).glob("*.c"))
    text = "".join(path.read_text() for path in files)
    found = list(re.finditer(DESCRIPTOR, text, re.M))
    types = [each[2] for each in found if each[1] == "type"]
    functions = [each[2] for each in found if each[1] == "function"]
    print('#include "descriptors.h"')
    print('#pragma GCC diagnostic ignored "-Wunused-const-variable"')
    print(*(f"extern struct ftr_type {name};" for name in types), sep="\n")
    print(*map(with_values, re.findall(TABLE, text, re.M | re.S)), sep="\n")
    print(*(each[0] for each in found), sep="\n")
    for kind, names in ("type", types), ("function", functions):
        pointers = "".join(f"&{name}, " for name in names)
        print(f"const struct ftr_{kind} *const known_{kind}s[] = {{{pointers}NULL}};")


if __name__ == "__main__":
    main(sys.argv[1:])
