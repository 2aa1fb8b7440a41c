"""Picks the solution out of an upload's files, and reads it with its documents."""

import hashlib
import io
import re
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePosixPath

from autograder.layout import Layout
from autograder.submission.documents import read_documents
from autograder.submission.listing import MB, PLACEHOLDER, Listing, Refused, list_upload, list_zip
from autograder.text import decode, printable

MAX_PROGRAM_BYTES = 20 * MB
MAX_ZIP_NESTING = 3
MAX_INNER_ZIP_BYTES = 50 * MB
DECLARES_ENCODING = re.compile(rb"(.*\n)?[ \t]*#.*coding[:=][ \t]*(?!utf)\w", re.IGNORECASE)


class SeveralSolutions(Refused):
    """The upload holds different solutions, and somebody must choose one."""


@dataclass(frozen=True)
class Submission:
    program: dict[str, bytes]  # by path from the solution's folder; an empty folder's ends in /
    documents: dict[str, bytes]  # by path in the upload, nearest to the solution first
    cut: dict[str, str] = field(default_factory=dict)  # the limit that a document is over
    notices: list[str] = field(default_factory=list)  # for the student
    renamed: dict[str, str] = field(default_factory=dict)  # the name that a file came under


def fingerprint(program: dict[str, bytes]) -> str:
    """Equal for two copies of the same code, however they were saved."""
    code = sorted((name, decode(data)) for name, data in program.items() if name.endswith(".py"))
    kept = [(name, text) for name, text in code if name != "check.py"]
    return hashlib.sha256(ascii(kept).encode()).hexdigest()


def read_submission(upload: Path, layout: Layout, starter_fingerprint: str = "") -> Submission:
    """The one solution in a folder or a zip."""
    with list_upload(upload) as outer:
        listing = with_inner_zips(outer, layout)
        moves = _misnamed(listing, layout.files)
        named = {moves.get(path, path): file for path, file in listing.items()}
        at_home = named if layout.roots(named) else layout.restored(named)
        root, files = _choose(at_home, layout, starter_fingerprint)
        program, notices = _program(files)
        renamed = {new.name: old.name for old, new in moves.items() if new.parent == root}
        notices += [
            f"There is no {new}, so {printable(old, 150)!r} was graded in its place. The name "
            f"costs nothing, but please change it to {new}."
            for new, old in renamed.items()
        ]
        return Submission(program, *read_documents(listing, root), notices, renamed)


def _misnamed(listing: Listing, names: tuple[str, ...]) -> dict[PurePosixPath, PurePosixPath]:
    """The proper path of each file that is the only candidate for a name that is missing.

    A download adds to a name, as in `name (1).py`, and people vary its case and punctuation.
    """

    def letters(name: str) -> str:
        return re.sub(r"[^a-z]", "", name.lower().replace(".py", ""))

    moves, code = {}, [path for path in listing if path.name.lower().endswith((".py", ".py.txt"))]
    for name in sorted(names, key=len, reverse=True):  # since one name may contain another
        near = [path for path in code if letters(name) in letters(path.name)]
        code = [path for path in code if letters(name) not in letters(path.name)]
        nearest = [path for path in near if letters(path.name) == letters(name)] or near
        if len(nearest) == 1 and nearest[0].name != name:
            moves[nearest[0]] = nearest[0].with_name(name)
    return moves


def with_inner_zips(listing: Listing, layout: Layout | None) -> Listing:
    """Open inner zips until a solution is found. A zip beside a solution is an old copy."""
    allowance = MAX_INNER_ZIP_BYTES
    for depth in range(MAX_ZIP_NESTING + 1):
        zips = [path for path in listing if path.suffix.lower() == ".zip"]
        if not zips or (layout and layout.roots(listing)):
            break
        if depth == MAX_ZIP_NESTING or len(zips) > 5:
            raise Refused("The upload has too many zips inside it. Hand in the files themselves.")
        for path in zips:
            data = listing.pop(path).read(allowance + 1)
            allowance -= len(data)
            if allowance < 0:
                raise Refused(f"Zips inside an upload may take {MAX_INNER_ZIP_BYTES // MB} MB.")
            listing |= list_zip(io.BytesIO(data), path)
    return listing


def _choose(
    listing: Listing, layout: Layout, starter_fingerprint: str
) -> tuple[PurePosixPath, Listing]:
    """The solution's folder, and its files by their paths from there."""
    roots = sorted(layout.roots(listing), key=lambda root: (len(root.parts), root))
    if not roots:
        raise Refused(_nothing_to_grade(listing, layout.wanted))
    distinct: dict[str, tuple[PurePosixPath, Listing]] = {}
    for root in roots[:10]:
        inner = [other for other in roots if other != root and other.is_relative_to(root)][:10]
        files = {
            path.relative_to(root): file
            for path, file in listing.items()
            if path.is_relative_to(root) and not any(map(path.is_relative_to, inner))
        }
        distinct.setdefault(fingerprint(_code(files)) if roots[1:] else "", (root, files))
        if len(distinct) > 1:
            distinct.pop(starter_fingerprint, None)  # a spare copy of the starter is no solution
        if len(distinct) > 1:
            places = " and ".join(f"'{printable(str(place))}/'" for place, _ in distinct.values())
            raise SeveralSolutions(
                f"Found two solutions, in {places}, and cannot tell which to grade. "
                f"Remove one and submit again.\n{_found(listing)}"
            )
    return next(iter(distinct.values()))


def _code(files: Listing) -> dict[str, bytes]:
    code = {str(path): file for path, file in files.items() if path.suffix == ".py"}
    if sum(file.size for file in code.values()) > MAX_PROGRAM_BYTES:
        raise Refused(f"The solution's code is over the limit of {MAX_PROGRAM_BYTES // MB} MB.")
    return {name: _as_python(file.read(file.size)) for name, file in code.items()}


def _program(files: Listing) -> tuple[dict[str, bytes], list[str]]:
    """The files that fit the limit, smallest first, since a program seldom reads its largest."""
    program, left_out = _code(files), []
    room = MAX_PROGRAM_BYTES - sum(map(len, program.values()))
    for path, file in sorted(files.items(), key=lambda item: item[1].size):
        if file is PLACEHOLDER:
            program[f"{path.parent}/"] = b""
        elif path.suffix != ".py" and file.size > max(room, 0):
            left_out.append(printable(str(path), 100))
        elif path.suffix != ".py":
            program[str(path)], room = file.read(file.size), room - file.size
    notice = (
        f"The solution's folder is over the limit of {MAX_PROGRAM_BYTES // MB} MB, so your program "
        f"ran without its largest files: {', '.join(left_out[:-6:-1])}"
        f"{f' and {len(left_out) - 5:,} more' if len(left_out) > 5 else ''}."
    )
    return dict(sorted(program.items())), [notice] if left_out else []


def _as_python(data: bytes) -> bytes:
    """Source as UTF-8, unless it declares another encoding. No codec that it names is run here."""
    if b"\0" not in data and DECLARES_ENCODING.match(data[:400]):
        return data
    return decode(data).encode()


def _nothing_to_grade(listing: Listing, wanted: str) -> str:
    if all(file is PLACEHOLDER for file in listing.values()):
        return f"The upload is empty (links are not followed). It needs {wanted}."
    message = f"Could not find {wanted}. Name it exactly so, in lower case."
    if any(path.suffix.lower() in (".java", ".class", ".jar") for path in listing):
        message += " The upload has Java files, and this course is in Python."
    return f"{message}\n{_found(listing)}"


def _found(listing: Listing) -> str:
    names = (f"{p.parent}/" if file is PLACEHOLDER else str(p) for p, file in listing.items())
    lines = [f"  {printable(name, 150)!r}" for name in islice(names, 30)]
    more = [f"  and {len(listing) - 30:,} more"] if len(listing) > 30 else []
    return "\n".join(["The upload holds:", *lines, *more])
