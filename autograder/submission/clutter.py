"""Which files of an upload are ignored, such as editors' folders and virtual environments."""

from typing import TypeVar

Place = tuple[str, ...]  # a path, step by step
Entry = TypeVar("Entry")

FOLDERS = {"__macosx", "__pycache__", "site-packages", "node_modules", "autograder"}
FILES = {".ds_store", "thumbs.db", "desktop.ini", "checks.pyz"}
# Only an environment's own folders are skipped, since `python -m venv .` makes the project one.
ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
ENVIRONMENT_FOLDERS = {"bin", "lib", "lib64", "libs", "include", "scripts", "share", "etc", "man"}
ENVIRONMENT_FOLDERS |= {"conda-meta", "dlls", "library", "pkgs", "ssl", "tcl", "tools"}


def is_clutter(name: str, is_folder: bool, in_environment: bool = False) -> bool:
    """Hidden folders belong to tools. A hidden file may be one that the program reads."""
    name = name.lower()
    if not is_folder:
        return name in FILES or name.startswith("._")
    return name[0] == "." or name in FOLDERS or (in_environment and name in ENVIRONMENT_FOLDERS)


def without_clutter(entries: dict[Place, Entry | None], deepest: int) -> dict[Place, Entry | None]:
    """None stands for a folder. One that held only clutter stays, empty."""
    environments = {
        place[:depth]
        for place in entries
        for depth, name in enumerate(place[: deepest + 1])
        if name in ENVIRONMENT_MARKS
    }
    kept: dict[Place, Entry | None] = {}
    for place, entry in entries.items():
        for depth, name in enumerate(place[: deepest + 1]):
            is_folder = entry is None or depth < len(place) - 1
            if is_clutter(name, is_folder, place[:depth] in environments):
                kept.setdefault(place[:depth], None)
                break
        else:
            kept[place] = entry
    return kept
