"""A Windows job object, whose processes are killed when its owner ends."""

import ctypes
import subprocess
import sys
from collections.abc import Sequence
from ctypes import wintypes
from typing import Any

import psutil

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

_CREATE_SUSPENDED = 0x4
_PROCESS_SET_QUOTA_AND_TERMINATE = 0x101
_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION on 64-bit Windows, of which we set one field."""

    _fields_ = (
        ("before", ctypes.c_byte * 16),
        ("flags", wintypes.DWORD),
        ("after", ctypes.c_byte * 124),
    )


class Group:
    def __init__(self) -> None:
        self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
        _kernel.SetInformationJobObject(
            self._job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )

    def start(self, command: str | Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
        # Suspended, so that it starts no child before it is in the job.
        flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        process = subprocess.Popen(command, creationflags=flags, **options)
        handle = wintypes.HANDLE(
            _kernel.OpenProcess(_PROCESS_SET_QUOTA_AND_TERMINATE, False, process.pid)
        )
        _kernel.AssignProcessToJobObject(self._job, handle)
        _kernel.CloseHandle(handle)
        psutil.Process(process.pid).resume()
        return process

    def kill(self) -> None:
        _kernel.CloseHandle(self._job)
