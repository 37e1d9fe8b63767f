"""rehost.py JOURNAL HOST SECONDS [RATE]: rewrites a header, as laid out in docs/journal.md."""

import struct
import sys

TICK_NS, ANCHORS, HOST = 64, (88, 104, 120), 184

path, host, seconds, rate = (*sys.argv[1:], "1")[:4]
with open(path, "r+b") as file:
    header = bytearray(file.read(512))
    tick_ns, = struct.unpack_from("<Q", header, TICK_NS)
    struct.pack_into("<Q", header, TICK_NS, round(tick_ns * float(rate)))
    start, = struct.unpack_from("<q", header, ANCHORS[0] + 8)
    for anchor in ANCHORS:
        wall, = struct.unpack_from("<q", header, anchor + 8)
        moved = start + round(float(seconds) * 1e9) + round((wall - start) * float(rate))
        struct.pack_into("<q", header, anchor + 8, moved)
    struct.pack_into("72s", header, HOST, host.encode())
    file.seek(0)
    file.write(header)
