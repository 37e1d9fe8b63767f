"""Loads traces for tests. As a program, runs the assertions on standard input with these names."""

import glob
import json
import linecache
import os
import re
import subprocess
import sys
import traceback
from collections import Counter

import yaml

LATEST = "fitrace.data/latest"


def matches(value, pattern):
    """A mapping matches by the keys it names, a function by its answer, the rest by equality."""
    if callable(pattern):
        return bool(pattern(value))
    if isinstance(pattern, dict):
        return isinstance(value, dict) and all(
            matches(value.get(key), wanted) for key, wanted in pattern.items())
    return value == pattern


def expect(value, pattern):
    assert matches(value, pattern), f"expected {pattern!r}\n     got {value!r}"


class Trace(list):
    """Items as dicts. A keyword narrows by that key; `in_` stands for `in`."""

    def where(self, **keys):
        pattern = {key.rstrip("_"): wanted for key, wanted in keys.items()}
        return Trace(item for item in self if matches(item, pattern))

    def calls(self, name=bool, **keys):
        return self.where(call=name, **keys)

    def events(self, name=bool, **keys):
        return self.where(event=name, **keys)

    def call(self, name, **keys):
        return only(self.calls(name, **keys), keys, self.calls(name))

    def event(self, name, **keys):
        return only(self.events(name, **keys), keys, self.events(name))

    def inside(self, call):
        return self.calls(rank=call["rank"], in_=call["id"])

    def names(self):
        return [item["call"] for item in self.calls()]

    def counts(self):
        """Calls by name, with folded items counted in full."""
        counts = Counter()
        for item in self.calls():
            counts[item["call"]] += item.get("repeat", 1)
        return counts


def only(found, keys, candidates):
    shown = "\n".join(map(repr, candidates[:10]))
    assert len(found) == 1, f"{len(found)} items match {keys!r}, not one, among:\n{shown}"
    return found[0]


def is_mpis_own_ucx(item):
    if "call" in item:
        return item["call"].startswith("ucp_") and "in" in item
    return item.get("event") == "handle" and str(item.get("name")).startswith("ucp_")


def trace_of(items):
    """MPICH runs on UCX, which only a test that sets TEST_UCX=1 wants to see."""
    keeps_ucx = os.environ.get("TEST_UCX") == "1"
    return Trace(item for item in items if keeps_ucx or not is_mpis_own_ucx(item))


def parse(text):
    return trace_of(yaml.load(text, Loader=yaml.CSafeLoader) or [])


def load(path):
    with open(path, "rb") as file:
        return parse(file.read())


def rank(number, run=LATEST):
    """The live YAML of one rank."""
    trace = load(f"{run}/rank-{number}.yaml")
    assert trace, f"rank {number} has an empty trace"
    return trace


def processes(run=LATEST):
    """The live YAML of every process of a run."""
    traces = [load(path) for path in sorted(glob.glob(f"{run}/**/*.yaml", recursive=True))]
    assert traces, f"{run} has no trace"
    return traces


def fitrace(*arguments):
    """The command's output. Status 1 means findings, so it is not a failure."""
    done = subprocess.run(["fitrace", *arguments], stdout=subprocess.PIPE, timeout=120)
    fine = (0, 1) if arguments[0] in ("diagnose", "diff") else (0,)
    assert done.returncode in fine, f"fitrace {arguments} ended with {done.returncode}"
    return done.stdout.decode()


def merged(*arguments):
    """All ranks from the journals. It reads JSON, so it is much faster, and hex is a string."""
    return trace_of(map(json.loads, fitrace("yaml", "--format", "json", *arguments).splitlines()))


def findings(*arguments):
    return json.loads(fitrace("diagnose", "--format", "json", *arguments))["findings"]


def line_of(source, text):
    """name.c:LINE of the first line that holds text. The source is here or beside the bats file."""
    if not os.path.exists(source):
        source = os.path.join(os.path.dirname(os.environ["BATS_TEST_FILENAME"]), source)
    with open(source) as file:
        numbers = [number for number, line in enumerate(file, 1) if text in line]
    assert numbers, f"no {text!r} in {source}"
    return f"{os.path.basename(source)}:{numbers[0]}"


def like(expression):
    """A pattern for strings that match a regular expression in full."""
    return lambda value: isinstance(value, str) and re.fullmatch(expression, value)


def shape(value):
    """Equal for items that differ only in their numbers."""
    return re.sub(r"\d+", "0", json.dumps(value))


def validate(trace):
    """Holds the items of a trace from merged() to the published schema, one of each shape."""
    import jsonschema
    with open(f"{os.environ['SOURCE']}/docs/trace-item.schema.json") as file:
        schema = json.load(file)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    assert trace, "the trace is empty"
    for item in {shape(item): item for item in trace}.values():
        error = jsonschema.exceptions.best_match(validator.iter_errors(item))
        assert not error, f"{error.message}, at {list(error.absolute_path)} in {item}"


def run_assertions(text):
    assert text.strip(), "check was given nothing on standard input"
    linecache.cache["check"] = (len(text), None, text.splitlines(True), "check")
    try:
        exec(compile(text, "check", "exec"), dict(globals()))
    except Exception:
        sys.exit(traceback.format_exc())


if __name__ == "__main__":
    run_assertions(sys.stdin.read())
