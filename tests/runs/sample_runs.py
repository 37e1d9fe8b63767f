"""sample_runs.py FOLDER NAME:HOURS[:open]...: stand-ins for old runs, and for runs on another host.

Each is the sample of format 2, moved back by so many hours. With `open`, no rank has ended."""

import shutil
import struct
import sys
import time
from pathlib import Path

STATE, ANCHORS, HOST, PRESENCE, PRESENCE_SIZE = 28, (88, 104, 120), 184, 512, 72

for name, hours, *is_open in (word.split(":") for word in sys.argv[2:]):
    run = Path(sys.argv[1], name)
    shutil.copytree(Path(__file__).parent.parent / "record/format-2", run)
    then = time.time_ns() - round(float(hours) * 3600e9)
    (run / ".jobs").write_text(f"{1:016x} {1:016x} 0 0 {then // 10**9:x} 0\n")
    for path in run.glob("*.journal"):
        journal = bytearray(path.read_bytes())
        for anchor in ANCHORS:
            struct.pack_into("<q", journal, anchor + 8, then)
        struct.pack_into("<I", journal, STATE, not is_open)
        struct.pack_into("72s", journal, HOST, b"elsewhere")
        journal[PRESENCE:PRESENCE + PRESENCE_SIZE] = bytes(PRESENCE_SIZE)
        path.write_bytes(journal)
