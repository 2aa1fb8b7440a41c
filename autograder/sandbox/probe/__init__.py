"""The only code that shares a process with a submission. Standard library only.

It runs the student's code and reports what happened. It holds no expected value and no secret,
so a submission that takes it over learns nothing.
"""

from enum import Enum

# The probe's exit statuses.
CHANNEL_BROKEN = 86
OUT_OF_MEMORY = 87

MB = 2**20
MEMORY_BYTES = 256 * MB
FILE_BYTES = 8 * MB  # how far a file may outgrow the largest one that was handed in
OPEN_FILES = 64


class StopKind(str, Enum):
    """Why the grader stopped a submission. Any other kind of crash is an exception of its own."""

    INTERFACE = "InterfaceError"
    ENDLESS_GAME = "EndlessGame"
    INPUT_WANTED = "InputWanted"
    LONG_OUTPUT = "LongOutput"  # more than the probe keeps of one run
    FLOOD = "Flood"  # so much that the code was stopped while it printed
    TIMEOUT = "Timeout"
    TOO_SLOW = "Slow"
    DISK_FULL = "DiskFull"
    EXITED = "Exited"
    KILLED = "Killed"
    GARBLED = "Garbled"
