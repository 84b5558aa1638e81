"""Opening a log to alter it."""

import zstandard

from arena.v1 import log_pb2


def unpack(data):
    return log_pb2.Log.FromString(zstandard.decompress(data))


def field(number, content):
    """A protobuf field with any bytes in it."""
    size, length = len(content), bytearray()
    while size >= 0x80:
        size, low = divmod(size, 0x80)
        length.append(0x80 | low)
    return bytes([number << 3 | 2, *length, size]) + content
