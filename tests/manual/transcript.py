"""transcript.py PAGE: runs the page's `console` blocks here, and compares what they show.

`...` stands for any text. A command that ends in `&` runs until the block ends, and meanwhile the
others are repeated until they match.
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

from pages import blocks

LIMIT = 120
VARYING = [
    (r"0x[0-9a-f]+", "HEX"),
    (r"\b\d[\d.,]* ?(ns|us|µs|ms|s|%)(?!\w)", "AMOUNT"),
    (r"\b(t|dur|span|repeat|id|in|pid|completes):? \[?\d+", r"\1 NUMBER"),
    (r"(?<!\.c:)\b\d[\d,.]+\d\b", "NUMBER"),
    (r"\b(pid |[a-z]+-)\d+\b(?!\.(yaml|journal))", r"\1NUMBER"),
    (rf"\b(node07|{re.escape(os.uname().nodename)})\b", "HOST"),
    (r"\s+", " "),
]


def steady(text):
    for expression, replacement in VARYING:
        text = re.sub(expression, replacement, text)
    return text.strip()


def matches(shown, printed):
    parts = [re.escape(part.strip()) for part in steady(shown).split("...")]
    return re.fullmatch(".*?".join(parts), steady(printed))


def start(command, **streams):
    return subprocess.Popen(["timeout", "-k", "5", str(LIMIT), "bash", "-c", command], text=True,
                            stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT, **streams)


def expect(command, shown, repeats):
    deadline = time.monotonic() + LIMIT
    while True:
        process = start(command, stdout=subprocess.PIPE)
        printed = process.communicate()[0]
        if matches(shown, printed) and (shown.strip() or process.returncode == 0):
            return
        if not repeats or time.monotonic() > deadline:
            sys.exit(f"$ {command}\n--- the page shows\n{shown}--- but it printed, with status "
                     f"{process.returncode}\n{printed}")
        time.sleep(0.5)


def play(block):
    assert block.startswith("$ "), f"this block begins with no command:\n{block}"
    jobs = []
    try:
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            command = re.sub(r"\s+# .*", "", command)
            if command.endswith("&"):
                jobs.append(start(command[:-1], stdout=subprocess.DEVNULL))
            else:
                expect(command, shown, bool(jobs))
    finally:
        for job in jobs:
            job.terminate()
            job.wait()


for transcript in blocks(Path(sys.argv[1]), "console"):
    play(transcript)
