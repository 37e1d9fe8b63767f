"""Fails on a dependency that runs the wrong way or in a circle: dependencies.py SOURCE BUILD

It follows the includes of the source tree, and the symbols that its compiled files use of each
other: two files that call each other through one shared header are a circle too.
"""

import re
import subprocess
import sys
from pathlib import Path

# What each folder may use besides itself. It may also use what those may.
MAY_USE = {
    "src/base": [],
    "src/format": ["src/base"],
    "src/record": ["src/format"],
    "src/read": ["src/format"],
    "src/live": ["src/record", "src/read"],
    "src/analyse": ["src/read"],
    "src/postmortem": ["src/read"],
    "src/export": ["src/analyse"],
    "src/pack": ["src/analyse"],
    "src/cli": ["src/export", "src/pack", "src/postmortem"],
    "wrappers/core": ["src/record"],
}
LAYER_MAY_USE = ["wrappers/core"]


def folder_of(file):
    return "/".join(file.split("/")[:2])


def allowed(folder):
    return {folder}.union(*map(allowed, MAY_USE.get(folder, LAYER_MAY_USE)))


def files_in(top, pattern):
    return sorted([*top.glob(f"src/**/{pattern}"), *top.glob(f"wrappers/**/{pattern}")])


def read_includes(source):
    """Maps each file to those that it includes. Generated headers are not in the tree."""
    includes = {}
    for path in files_in(source, "*.[chS]"):
        names = re.findall(r'^\s*#\s*include "(.+)"', path.read_text(), re.M)
        places = (f"{root}/{name}" for name in names for root in ("src", "wrappers"))
        includes[str(path.relative_to(source))] = {
            each: "includes" for each in places if (source / each).exists()
        }
    return includes


def read_uses(source, build):
    """Maps each compiled file to those whose symbols it uses, with one such symbol."""
    defined, needed = {}, {}
    for path in files_in(build, "*.o"):
        stem = path.relative_to(build).with_name(path.stem.rpartition("-")[2])
        file = next((f"{stem}.{end}" for end in "cS" if (source / f"{stem}.{end}").exists()), None)
        if not file or path.name.startswith("tests_"):
            continue
        listing = subprocess.check_output(["nm", "-gP", path], text=True)
        for symbol, kind in re.findall(r"^(ftr_\w+) (\w)", listing, re.M):
            if kind == "U":
                needed.setdefault(file, set()).add(symbol)
            else:
                defined[symbol] = file
    return {
        file: {defined[each]: f"uses {each} of" for each in sorted(symbols) if each in defined}
        for file, symbols in needed.items()
    }


def shortest_circle(graph, start):
    ways, seen = [[start]], set()
    for way in ways:
        for other in graph.get(way[-1], ()):
            if other == start and len(way) > 1:
                return [*way, start]
            if other not in seen:
                seen.add(other)
                ways.append([*way, other])
    return None


def faults(graph):
    for file, others in graph.items():
        for other, how in others.items():
            if folder_of(other) not in allowed(folder_of(file)):
                yield f"the wrong way: {file} {how} {other}"
    circles = filter(None, (shortest_circle(graph, file) for file in graph))
    for circle in {frozenset(each): each for each in circles}.values():
        steps = (f"{graph[file][other]} {other}" for file, other in zip(circle, circle[1:]))
        yield f"a circle: {circle[0]} {', which '.join(steps)}"


def main(source, build):
    graphs = read_includes(source), read_uses(source, build)
    if not all(graphs):
        return f"no source files in {source}, or no compiled ones in {build}"
    return "\n".join(fault for graph in graphs for fault in faults(graph)) or None


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
