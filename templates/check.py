"""Check your work as the grader will: python check.py (add --help for the options).

The checks are in checks.pyz, which is a zip. You need not read or change either file.
"""

import os
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit("This course needs Python 3.10 or later. This is Python " + sys.version.split()[0])

# Off the path, so that a file of yours cannot stand in for one that the checks import.
HERE = os.path.dirname(os.path.realpath(__file__))  # noqa: PTH120
if __name__ == "__main__":
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != HERE]


def complain(message):
    sys.stderr.write(message + "\n")  # not `print`, so that Python 2 can parse this file
    return 2


def run_unoptimised():
    """The checks need their docstrings and assertions, which PYTHONOPTIMIZE and -O remove."""
    import signal
    import subprocess

    os.environ.pop("PYTHONOPTIMIZE", None)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the other process to handle
    return subprocess.call([sys.executable, *sys.argv])


def unpack(packed, temporary):
    """Unpack once, into your cache, since Python is slow to run what is in a zip."""
    import hashlib
    import tempfile
    import zipfile
    from pathlib import Path

    with zipfile.ZipFile(packed) as checks:
        try:
            cache = os.getenv("LOCALAPPDATA") or os.getenv("XDG_CACHE_HOME")
            digest = hashlib.sha256(packed.read_bytes()).hexdigest()[:16]
            folder = Path(cache or Path.home() / ".cache", "coursepack", "checks", digest).resolve()
            for name in checks.namelist():
                path = folder / name  # no `:=`, which an old Python could not parse either
                if not path.exists():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    draft = path.with_name(str(os.getpid()))  # so that no file is ever half there
                    draft.write_bytes(checks.read(name))
                    draft.replace(path)
        except (OSError, RuntimeError):
            folder = Path(temporary.enter_context(tempfile.TemporaryDirectory())).resolve()
            checks.extractall(folder)
    return folder


def is_damaged(packed):
    import zipfile

    try:
        with zipfile.ZipFile(packed) as checks:
            return checks.testzip() is not None
    except Exception:  # damage can raise nearly anything, depending on where it is
        return True


def main():
    import contextlib
    from pathlib import Path

    if sys.flags.optimize:
        return run_unoptimised()
    packed = Path(HERE, "checks.pyz")
    if not packed.is_file():
        return complain(
            "check.py needs checks.pyz beside it, and that is missing. Extract the whole starter, "
            "or copy the file from a new download."
        )
    with contextlib.ExitStack() as temporary:
        try:
            folder = unpack(packed, temporary)
        except Exception as error:
            if not is_damaged(packed):
                return complain("Could not unpack checks.pyz: " + str(error))
            return complain(
                "checks.pyz is damaged. Git can do that, by changing its line endings. Copy "
                "checks.pyz and .gitattributes from a new download of the starter."
            )
        sys.path[:0] = [str(folder), str(folder / "packages")]
        sys.dont_write_bytecode = False
        from autograder import local

        return local.main(Path(HERE))


if __name__ == "__main__":
    sys.exit(main())
