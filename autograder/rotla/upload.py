"""Where RotLA's solution lies in an upload."""

from pathlib import PurePosixPath

from autograder.submission.listing import Listing

PACKAGE = "rotla"
WANTED = f"a folder {PACKAGE} with your .py files in it"


def roots(listing: Listing) -> set[PurePosixPath]:
    """The folders from which the package could be imported."""
    code = [path for path in listing if path.suffix == ".py" and path.parent.name == PACKAGE]
    # A folder around the package may be called rotla too, so prefer one with a __main__.py.
    marked = [path for path in code if path.name == "__main__.py"]
    wrappers = {path.parent.parent for path in code}
    return {path.parent.parent for path in marked or code if path.parent not in wrappers}


def restored(listing: Listing) -> Listing:
    """Dragging a package's files into Gradescope loses their folder, so put it back.

    Files other than code may have lain inside the package or beside it, so they are in both.
    """
    folders = [path.parent for path in listing if path.name == "__main__.py"]
    if len(folders) != 1:
        return listing
    inside = {path: file for path, file in listing.items() if path.is_relative_to(folders[0])}
    moved = {folders[0] / PACKAGE / path.relative_to(folders[0]): inside[path] for path in inside}
    return {p: file for p, file in listing.items() if p not in inside or p.suffix != ".py"} | moved
