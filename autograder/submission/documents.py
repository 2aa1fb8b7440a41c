"""Picks the documents that belong to a solution out of an upload's files."""

import re
from pathlib import PurePosixPath

from autograder.submission.listing import MB, Listing

MAX_TEXT_BYTES = MB
MAX_DIAGRAM_BYTES = 10 * MB
MAX_DOCUMENT_BYTES = 30 * MB  # of all together
HEAD_BYTES = 1024  # enough to tell what kind of file it is
TEXT_SUFFIXES = {"", ".md", ".markdown", ".txt", ".rst", ".text", ".log", ".out"}
DIAGRAM_SOURCES = {".puml", ".plantuml", ".pu", ".uml", ".wsd", ".mmd", ".mermaid", ".dot", ".gv"}
DIAGRAM_SOURCES |= {".drawio", ".xml", ".svg", ".uxf", ".mdj", ".excalidraw", ".graphml", ".d2"}
PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".pdf"}
_FOR_DOCUMENTS = re.compile("(?i)doc|output|run|captur|diagram|uml|result|report|deliver")
_FOR_A_PROJECT = re.compile(r"(?i)\d|proj|assign|homework|\bhw|\blab|\bold")


def read_documents(
    listing: Listing, root: PurePosixPath
) -> tuple[dict[str, bytes], dict[str, str]]:
    """The documents, nearest to `root` first, and the limit at which any of them was cut."""
    paths = _ours(listing, root)
    documents, cut, allowance = dict.fromkeys(map(str, paths), b""), {}, MAX_DOCUMENT_BYTES
    for path in sorted(paths, key=lambda path: listing[path].size):
        most = MAX_TEXT_BYTES if path.suffix.lower() in TEXT_SUFFIXES else MAX_DIAGRAM_BYTES
        data = listing[path].read(max(min(most, allowance), HEAD_BYTES))
        if listing[path].size > most:
            cut[str(path)] = f"{most // MB} MB for such a file"
        elif listing[path].size > len(data) > 0:
            cut[str(path)] = f"{MAX_DOCUMENT_BYTES // MB} MB for all the documents"
        documents[str(path)], allowance = data, allowance - len(data)
    return documents, cut


def _ours(listing: Listing, root: PurePosixPath) -> list[PurePosixPath]:
    above = {root, *root.parents}

    def branch(path: PurePosixPath) -> tuple[int, PurePosixPath]:
        """How far above the solution the path branches off, and the folder that it takes."""
        shared = len(next(parent for parent in path.parents if parent in above).parts)
        return len(root.parts) - shared, PurePosixPath(*path.parts[: shared + 1])

    branches = {path: branch(path) for path in listing}
    # A folder with code that branches off above the nearest README belongs to another project.
    own_readme = min(
        (branches[p][0] for p in listing if p.parent in above and "readme" in p.name.lower()),
        default=len(root.parts),
    )
    other_projects = {
        folder
        for path, (height, folder) in branches.items()
        if height > 0
        and path.suffix in (".py", ".java")
        and not _FOR_DOCUMENTS.search(folder.name)
        and (
            height > own_readme or _FOR_A_PROJECT.search(folder.name) or "main" in path.stem.lower()
        )
    }
    suffixes = TEXT_SUFFIXES | DIAGRAM_SOURCES | PICTURES
    paths = [
        path
        for path, (_, folder) in branches.items()
        if path.suffix.lower() in suffixes and path.name[0] != "." and folder not in other_projects
    ]
    return sorted(paths, key=lambda path: (branches[path][0], len(path.parts)))
