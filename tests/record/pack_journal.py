"""Packs a journal as fuzz_reader.c wants it: pack_journal.py JOURNAL > SEED"""

import struct
import sys

HEADER_FIELDS = 512  # bytes in struct ftr_header

with open(sys.argv[1], "rb") as file:
    journal = file.read()
header_size, chunk_size = struct.unpack_from("<II", journal, 12)
sys.stdout.buffer.write(journal[:HEADER_FIELDS])
for start in range(header_size, len(journal), chunk_size):
    used, = struct.unpack_from("<I", journal, start + 16)
    sys.stdout.buffer.write(journal[start:start + used])
