"""Holds the findings to a program's comments.

`@error NAME: TEXT` or `@warning NAME: TEXT` marks the line of a fault, and `@call NAME` each other
line that its finding names. A NAME that begins with mpi4 needs that version of the standard.
"""

import os
import re


def hold(path, found, version):
    faults, lines = {}, {}
    with open(path) as source:
        for number, line in enumerate(source, 1):
            mark = re.search(r"@(call|error|warning) ([-\w]+)(?:: (.*?)(?: \*/)?$)?", line)
            if mark and (version >= "4" or not mark[2].startswith("mpi4")):
                lines.setdefault(mark[2], set()).add(f"{os.path.basename(path)}:{number}")
                if mark[1] != "call":
                    faults[mark[2]] = mark[1], mark[3]
    found = [one for one in found if one["severity"] != "note"]
    shown = "\n".join(f"{one['severity']} {one['sites']}: {one['message']}" for one in found)
    for name, (severity, text) in faults.items():
        assert any(lines[name] <= set(one["sites"]) and one["severity"] == severity
                   and one["kind"] in ("buffer-race", "buffer-bounds") and one["ranks"] == [0]
                   and text in one["message"] for one in found), f"{name} is missed in:\n{shown}"
    for one in found:
        if re.search("(read|wrote to) a buffer", one["message"]):
            assert one["sites"][0] in one["message"].splitlines()[0], one
    assert len(found) == len(faults), f"there are too many findings:\n{shown}"
