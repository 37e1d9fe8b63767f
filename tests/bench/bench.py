"""Measures fitrace beside its peers. Run it on an idle machine: make bench BENCH='send poll'."""

import argparse
import os
import re
import shutil
import sys
from pathlib import Path

import growth
import reading
import recording
from jobs import SCRATCH, Unavailable
from results import Plan

TABLE = recording.ROWS + reading.ROWS
GROUPS = {"table": TABLE, "scale": reading.SCALE_ROWS, "growth": growth.ROWS}
CHOICES = {row.__name__.replace("_", "-"): [row] for rows in GROUPS.values() for row in rows}
CHOICES.update(GROUPS)


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=str.lower, default=["table"],
                        help=f"any of {', '.join(CHOICES)}; the default is table")
    parser.add_argument("--rounds", type=int, default=5, help="how often to measure (default 5)")
    parser.add_argument("--size", type=float, default=1,
                        help="a factor for all sizes; targets apply at 1, the default")
    arguments = parser.parse_args()
    for name in arguments.rows:
        if name not in CHOICES:
            parser.error(f"there is no row {name}: choose from {', '.join(CHOICES)}")
    if arguments.rounds < 1 or not 0 < arguments.size <= 100:
        parser.error("--rounds must be at least 1, and --size above 0 and at most 100")
    return arguments


def main():
    arguments = parse_arguments()
    plan = Plan(arguments.rounds, arguments.size)
    processor = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())[1]
    print(f"{processor or os.uname().machine}, {os.cpu_count()} cores, load "
          f"{os.getloadavg()[0]:.1f}. Median and range of {plan.rounds} rounds.\n", flush=True)
    verdicts, broken = [], 0
    for row in (row for name in arguments.rows for row in CHOICES[name]):
        try:
            for result in row(plan):
                verdicts.append(result.met)
                print(result, flush=True)
        except Unavailable as reason:
            print(f"{row.__name__}: not measured: {reason}", flush=True)
        except AssertionError as reason:
            broken += 1
            print(f"{row.__name__}: BROKEN: {reason}", flush=True)
    print(f"\n{sum(verdicts)} of {len(verdicts)} targets met")
    if not broken:
        shutil.rmtree(SCRATCH, ignore_errors=True)
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
