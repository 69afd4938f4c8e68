"""How a save's records are encoded as bytes, with a length and a checksum, and read back.

Each record is the msgpack array `[size, ~size, body, checksum]`.

The size is given twice so that a damaged one cannot pass for a write that was cut short, which
would throw every later record away. The checksum is text so that no whole record ends in a zero
byte, and a tail that a crash filled with zeros is just one more cut.
"""

import struct
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Final

import msgpack
import msgspec

from nineTox.chronicle.errors import BadRecord
from nineTox.chronicle.records import Header, LogRecord

MAX_RECORD_BYTES: Final = 4 * 2**20
MAX_SAVE_BYTES: Final = 64 * 2**20

OPENING: Final = b"\x94\xce"  # msgpack for an array of four that starts with a 32-bit number
_UINT32_TAG: Final = 0xCE
_HEAD: Final = struct.Struct(">2sIBI")
_CHECKSUM_TAG: Final = b"\xb0"  # msgpack's tag for a string of 16 bytes
_TRAILER_SIZE: Final = 17  # that tag and the checksum
_NOT_MSGPACK: Final = "it is not msgpack that a save may hold"


def _head(size: int) -> bytes:
    return _HEAD.pack(OPENING, size, _UINT32_TAG, size ^ 0xFFFF_FFFF)


def _checksum(previous: bytes, body: bytes) -> bytes:
    return blake2b(previous + body, digest_size=8).hexdigest().encode()


def framed(bodies: Iterable[bytes], checksum: bytes = b"") -> tuple[bytes, bytes]:
    """Frame record bodies for writing. Returns their bytes and the last one's checksum.

    Checksums are chained, and `checksum` is that of the record before these.
    """
    parts: list[bytes] = []
    for body in bodies:
        checksum = _checksum(checksum, body)
        parts += (_head(len(body)), body, _CHECKSUM_TAG, checksum)
    return b"".join(parts), checksum


def packed(record: Header | LogRecord) -> bytes:
    """A record's body: the record as msgpack. Raises `BadRecord` if it cannot be encoded."""
    try:
        body: bytes = msgpack.packb(msgspec.to_builtins(record))
    except (ValueError, TypeError, OverflowError):
        raise BadRecord(_NOT_MSGPACK) from None
    return body


def unpacked(body: bytes) -> object:
    """A record's body as plain values. Raises `BadRecord` if it cannot be decoded."""
    try:
        return msgpack.unpackb(body)
    except msgpack.StackError:
        raise BadRecord("it is nested too deeply") from None
    except (ValueError, TypeError, OverflowError):
        raise BadRecord(_NOT_MSGPACK) from None


class Frames:
    """Iterates over the bodies of a save's whole records, raising `BadRecord` at a damaged one."""

    def __init__(self, data: bytes) -> None:
        self._data = data.rstrip(b"\0")
        self.end = 0  # the offset just past the last whole record read so far
        self.checksum = b""

    def __iter__(self) -> Iterator[bytes]:
        data = self._data
        while len(head := data[self.end : self.end + _HEAD.size]) == _HEAD.size:
            size = _HEAD.unpack(head)[1]
            if head != _head(size):
                raise BadRecord("its length cannot be read")
            if size > MAX_RECORD_BYTES:
                raise BadRecord(f"it is past the limit of {MAX_RECORD_BYTES >> 20} MB")
            start = self.end + _HEAD.size
            end = start + size + _TRAILER_SIZE
            if end > len(data):
                return
            body = data[start : start + size]
            checksum = _checksum(self.checksum, body)
            if data[start + size : end] != _CHECKSUM_TAG + checksum:
                raise BadRecord("its checksum is wrong")
            self.end, self.checksum = end, checksum
            yield body
        if not OPENING.startswith(head[: len(OPENING)]):
            raise BadRecord("it does not begin as a record does")
