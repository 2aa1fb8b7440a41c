"""That a build's results are whole, wherever it is stopped."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from coursepack.system.files import write_files
from coursepack.system.folders import replacing
from coursepack.system.signals import signals_interrupt

KILLED = """
import os, pathlib, sys
from coursepack.system.folders import replacing
from coursepack.system.files import write_files
real, calls = pathlib.Path.rename, iter(range(int(sys.argv[2])))
pathlib.Path.rename = lambda *paths: real(*paths) if next(calls, None) is not None else os._exit(9)
with replacing(pathlib.Path(sys.argv[1])) as draft:
    write_files(draft, {"site/page": b"new", "staff-site/solution": b"new"})
"""
OLD = {"site/page": b"old", "staff-site/solution": b"old", "notes.txt": b"the staff's"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_in_the_last_step_waits_for_it(tmp_path, monkeypatch, stop):
    write_files(tmp_path, OLD)
    real = Path.rename
    monkeypatch.setattr(Path, "rename", lambda *paths: (real(*paths), signal.raise_signal(stop)))
    with pytest.raises(KeyboardInterrupt), signals_interrupt(), replacing(tmp_path) as draft:
        write_files(draft, {"site/page": b"new"})
    assert contents(tmp_path) == OLD | {"site/page": b"new"}


@pytest.mark.parametrize("renames", range(4))
def test_the_next_build_clears_up_after_a_killed_one_even_if_it_fails(tmp_path, renames):
    write_files(tmp_path, OLD)
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path, str(renames)]).returncode == 9
    write_files(tmp_path, {".building-x1y2/site/solution": b"left by release 1.0.0"})
    with pytest.raises(ZeroDivisionError), replacing(tmp_path):
        raise ZeroDivisionError
    assert contents(tmp_path).keys() == OLD.keys()
    assert not list(tmp_path.glob(".*"))
