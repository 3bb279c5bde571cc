"""How records follow one another in a file: a length, its complement, and the bytes.

The complement tells a length that was altered from a file that was cut short.
"""

import struct

from bulbous_p2p.crypto.hashing import Domain

STORED = Domain("bulbous/1/")
"""Of checksums and derived keys. It is no protocol's, and must stay as it is for stored files."""

_LENGTH = struct.Struct(">HH")
OVERHEAD = _LENGTH.size


def framed(record: bytes) -> bytes:
    return _LENGTH.pack(len(record), len(record) ^ 0xFFFF) + record


def end_of_record(data: bytes, start: int) -> int | None:
    """Where the record framed at `start` ends: past the data if it is torn, None if it is junk."""
    if start + OVERHEAD > len(data):
        return start + OVERHEAD
    length, complement = _LENGTH.unpack_from(data, start)
    return start + OVERHEAD + length if length ^ complement == 0xFFFF else None
