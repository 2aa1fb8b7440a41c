"""Changes the term folder itself: the backup first, and then all of the files or none."""

import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from coursepack.errors import CourseError
from coursepack.system.files import DRAFT, Files, write_atomically
from coursepack.system.release import JOURNAL, Release, pack, unpack
from coursepack.system.signals import signals_held

BACKUPS = "upgrade-backups"


def back_up(root: Path) -> Path:
    """Copy the whole folder, and return where to."""
    backups = root / BACKUPS
    backups.mkdir(exist_ok=True)
    (backups / ".gitignore").write_text("*\n")
    partial = backups / ".partial"
    shutil.rmtree(partial, ignore_errors=True)

    def left_out(folder: str, names: list[str]) -> list[str]:
        paths = (Path(folder, name) for name in names)
        return [path.name for path in paths if path == backups or not _is_worth_keeping(path)]

    try:
        shutil.copytree(root, partial, symlinks=True, ignore=left_out)
    except shutil.Error as error:
        source, _, reason = error.args[0][0]
        reason = reason.partition("] ")[2].partition(":")[0] or reason
        raise CourseError(f"nothing was changed: could not back up {source}: {reason}") from None
    else:
        stamp = f"{datetime.now():%Y-%m-%d-%H%M%S}"
        names = (stamp, *(f"{stamp}-{n}" for n in range(2, 100)))
        return partial.rename(next(backups / n for n in names if not (backups / n).exists()))
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def replace_files(root: Path, old: Files, new: Files) -> None:
    """If this is stopped, the journal lets `roll_back` put the old files back."""
    names = [name for name in old.keys() | new.keys() if old.get(name) != new.get(name)]
    sides = {"old": old, "new": new}
    journal = {
        f"{side}/{n}": files[n] for side, files in sides.items() for n in names if n in files
    }
    with signals_held():
        write_atomically(root / JOURNAL, pack(journal, Release.installed()))
        _change(root, old, new)
        (root / JOURNAL).unlink()


def roll_back(root: Path) -> None:
    """Undo an upgrade that was stopped halfway, if there was one."""
    journal = unpack(root / JOURNAL) if (root / JOURNAL).exists() else {}
    old, new = (
        {name[4:]: data for name, data in journal.items() if name.startswith(side)}
        for side in ("old/", "new/")
    )
    for folder in {(root / name).parent for name in (JOURNAL, *new)}:
        for draft in folder.glob(f"{DRAFT}*"):
            draft.unlink()
    _change(root, new, old)
    (root / JOURNAL).unlink(missing_ok=True)


def _change(root: Path, before: Files, after: Files) -> None:
    """A file that is not as `before` has it was edited meanwhile, and is left alone."""
    # Removals come first, since a module may have become a package of the same name.
    for name in sorted(before.keys() | after.keys(), key=lambda name: (name in after, name)):
        path = root / name
        present = path.read_bytes() if path.is_file() else None
        if present != before.get(name) or present == after.get(name):
            continue
        if name in after:
            write_atomically(path, after[name])
        else:
            path.unlink()
            shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)
            with suppress(OSError):  # unless the folder is now empty
                os.removedirs(path.parent)


def _is_worth_keeping(path: Path) -> bool:
    """All but virtual environments, which do not survive a move, and sockets and pipes."""
    return (
        path.is_symlink() or path.is_file() or path.is_dir() and not (path / "pyvenv.cfg").exists()
    )
