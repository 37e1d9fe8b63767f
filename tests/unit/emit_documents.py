"""Holds seeded random documents from the emitter to YAML 1.1, YAML 1.2 and JSON parsers."""

import json
import random
import subprocess
import sys

import yaml

TRICKY = ["", "y", "No", "ON", "null", "~", "true", "1.10", "0x10", "1e3", "1_000", "0o7", "-",
          "- a", "a: b", "a #b", "<<", "=", "---", "2001-01-01", "12:30", "*a", "&a", "!a", "%a",
          "@a", "'", "-FI_EAGAIN", "-1", ".inf", "-e1", " a ", "[", "}", ",", "?",
          "k" * 1100, "\U0001f600"]
CHARACTERS = "\t\n\r\x01\x1b\x7f\x85\xa0\u2028\u2029\ufeff\uffff\u202e\"\\ :#aZ9_-\xe9"


def text(chance):
    if chance.random() < 0.5:
        return chance.choice(TRICKY)
    return "".join(chance.choices(CHARACTERS, k=chance.randrange(8)))


def value(chance, depth, steps):
    def step(letter, argument=""):
        steps.append(f"{letter} {str(argument).encode().hex()}\n")
        return argument

    kind = chance.choice("mmllsnirb0" if depth < 5 else "snirb0")
    if kind in "ml":
        step(kind, chance.choice("bbf"))
        size = chance.randrange(5)
        if kind == "l":
            made = [value(chance, depth + 1, steps) for _ in range(size)]
        else:
            keys = dict.fromkeys(text(chance) for _ in range(size))
            made = {step("k", key): value(chance, depth + 1, steps) for key in keys}
        step("e")
        return made
    return step(kind, {
        "s": text(chance),
        "n": text(chance),
        "i": chance.randrange(-2 ** 63, 2 ** 63) >> chance.randrange(64),
        "r": chance.choice([0.0, 1e22, 1e-7, 100.0, chance.random(), chance.random() * 1e300]),
        "b": chance.random() < 0.5,
        "0": None,
    }[kind])


def output(command, given):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def main(emitter):
    for seed in range(10):
        chance = random.Random(seed)
        steps = ["l 62\n"]
        wanted = [value(chance, 0, steps) for _ in range(60)]
        script = "".join(steps + ["e \n"]).encode()
        as_yaml = output([emitter, "yaml"], script)
        readings = {
            "JSON": json.loads(output([emitter, "json"], script)),
            "YAML 1.1": yaml.safe_load(as_yaml),
            "YAML 1.2": json.loads(output(["fy-tool", "--yaml-1.2", "-m", "json", "-"], as_yaml)),
        }
        for name, read in readings.items():
            assert len(read) == len(wanted), (seed, name)
            for got, each in zip(read, wanted):
                assert repr(got) == repr(each), (seed, name, got, each)


main(sys.argv[1])
