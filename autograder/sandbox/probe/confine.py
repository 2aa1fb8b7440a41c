"""Takes away what a submission could cheat with. docs/staff/security.md has the reasoning."""

import os
import sys

from autograder.sandbox.probe import MEMORY_BYTES, OPEN_FILES

CPU_SECONDS = 100  # only for a probe that outlives the grader


def confine(folder: str, user: int | None, file_bytes: int) -> list[str]:
    """Confine this process for good, as far as the machine allows. Returns what is missing."""
    gaps = _set_limits(file_bytes)
    if sys.platform != "linux":
        return ["confinement needs Linux"]
    try:
        from autograder.sandbox.probe import landlock, seccomp
    except ImportError:
        gaps.append("this Python has no ctypes, which Landlock and seccomp need")
        _become(user)
        return gaps
    library = seccomp.load_library()
    if not landlock.restrict_files(folder):
        reach = "read and change your files" if user is None else "read what any user can"
        gaps.append(f"the kernel has no Landlock, so a submission can {reach}")
    _become(user)
    landlock.die_with_parent()
    if not (library and seccomp.restrict_calls(library)):
        gaps.append(
            "seccomp is unavailable (is libseccomp2 installed?), so a submission can use the "
            "network and start or signal processes"
        )
    return gaps


def _become(user: int | None) -> None:
    if user is not None and sys.platform != "win32":
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)


def _set_limits(file_bytes: int) -> list[str]:
    if sys.platform == "win32":
        return []
    import resource

    limits = {"FSIZE": file_bytes, "NOFILE": OPEN_FILES, "CPU": CPU_SECONDS, "CORE": 0}
    if sys.platform == "linux":  # elsewhere memory_watchdog.py sets the limit
        limits["AS"] = MEMORY_BYTES
    gaps = []
    for name, value in limits.items():
        limit = getattr(resource, f"RLIMIT_{name}")
        ceiling = resource.getrlimit(limit)[1]
        value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        try:
            resource.setrlimit(limit, (value, value))
        except (OSError, ValueError):
            gaps.append(f"RLIMIT_{name} cannot be set")
    return gaps
