"""Opening a log to alter it."""

import zstandard

from arena.v1 import log_pb2


def unpack(data):
    return log_pb2.Log.FromString(zstandard.decompress(data))
