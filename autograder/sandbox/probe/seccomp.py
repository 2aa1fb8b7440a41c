"""Limits a Linux process to the system calls that plain Python needs, through libseccomp."""

import ctypes
import errno
import os

ALLOW, FAIL = 0x7FFF0000, 0x00050000
EQUAL, MASKED_EQUAL = 4, 7
AF_UNIX, SOCK_STREAM = 1, 1
# The signals that Python may send to itself. SIGKILL is left out, so that a probe which dies of it
# is known to have been killed by the machine.
OWN_SIGNALS = (2, 4, 6, 7, 8, 11, 14, 15)
CLONE_THREAD = 0x10000
O_TRUNC, O_ACCMODE = 0o1000, 0o3

ALLOWED = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate
    fsync fdatasync umask brk mmap munmap mremap mprotect madvise futex set_robust_list rseq
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer
    select pselect6 poll ppoll epoll_create1 epoll_ctl epoll_wait epoll_pwait nanosleep
    clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage sysinfo uname
    getpid gettid getuid geteuid getgid getegid getrandom sched_yield sched_getaffinity
    exit exit_group flock sendto recvfrom getsockname
"""
# These fail as "not permitted", which the report can explain. Any other fails as "not
# implemented", so that the C library falls back from a new call to an older one.
REFUSED = """
    socket fork vfork execve execveat kill tkill ptrace setrlimit truncate
    chmod fchmod fchmodat chown fchown lchown fchownat symlink symlinkat link linkat
"""


class ArgumentTest(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("first", ctypes.c_uint64),
        ("second", ctypes.c_uint64),
    )


def load_library() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL("libseccomp.so.2")
    except OSError:
        return None


def restrict_calls(library: ctypes.CDLL) -> bool:
    """Whether the kernel now enforces the limits."""
    library.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(library.seccomp_init(FAIL | errno.ENOSYS))

    def add(action: int, name: str, *tests: tuple[int, ...]) -> None:
        number = library.seccomp_syscall_resolve_name(name.encode())
        conditions = (ArgumentTest * len(tests))(*(ArgumentTest(*test) for test in tests))
        library.seccomp_rule_add_array(rules, action, number, len(tests), conditions)

    for name in ALLOWED.split():
        add(ALLOW, name)
    for name in REFUSED.split():
        add(FAIL | errno.EPERM, name)
    for name, flags in (("open", 1), ("openat", 2)):
        # Before version 3, Landlock lets a file that is opened for reading be truncated.
        for mask, value in ((O_TRUNC, 0), (O_ACCMODE, 1), (O_ACCMODE, 2)):
            add(ALLOW, name, (flags, MASKED_EQUAL, mask, value))
    add(ALLOW, "clone", (0, MASKED_EQUAL, CLONE_THREAD, CLONE_THREAD))
    add(FAIL | errno.EPERM, "clone", (0, MASKED_EQUAL, CLONE_THREAD, 0))
    for number in OWN_SIGNALS:
        add(ALLOW, "tgkill", (0, EQUAL, os.getpid()), (2, EQUAL, number))
    # asyncio wakes itself through such a pair, which cannot be pointed anywhere else.
    add(ALLOW, "socketpair", (0, EQUAL, AF_UNIX), (1, MASKED_EQUAL, 0xF, SOCK_STREAM))
    add(ALLOW, "prlimit64", (2, EQUAL, 0))  # reading a limit, not setting one
    # Only harmless commands: others, such as F_SETOWN, can signal another process.
    for command in (0, 1, 2, 3, 4, 5, 6, 7, 1030):  # duplicate a descriptor; its flags and locks
        add(ALLOW, "fcntl", (1, EQUAL, command))
    for command in (0x5401, 0x5413, 0x5421, 0x5450, 0x5451):  # terminal queries; the same flags
        add(ALLOW, "ioctl", (1, EQUAL, command))
    enforced: bool = library.seccomp_load(rules) == 0
    return enforced
