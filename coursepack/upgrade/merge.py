"""Three-way merges, by `git merge-file`.

`base` is a text as it was released, `staff` is their edit of it, and `new` is the next release's.
A clash is a place that both changed.
"""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from coursepack.errors import CourseError

MARKER_SIZE = 61  # so long that no line of a course is taken for one of git's markers
CLASH = re.compile(
    "".join(rf"^[{sign}]{{{MARKER_SIZE}}}[^\n]*\n(.*?)" for sign in "<|=")
    + rf"^>{{{MARKER_SIZE}}}[^\n]*\n",
    re.MULTILINE | re.DOTALL,
)


class Clash(NamedTuple):
    staff: str
    base: str
    new: str


def merge_strictly(base: str, staff: str, new: str) -> str | None:
    """None if there is a clash, or staff added lines right beside ones that the release changed."""
    merged = _git_merge_file(base, staff, new)
    return None if CLASH.search(merged) else merged


def merge_text(base: str, staff: str, new: str) -> str | None:
    """None if there is a clash, since half of an edit may be worse than none of it."""
    parts = list(_merge_lines(base, staff, new))
    texts = [part for part in parts if isinstance(part, str)]
    return "".join(texts) if texts == parts else None


def merge_page(base: str, staff: str, new: str) -> tuple[str, list[Clash]]:
    """The merged page, and its clashes. There it has the release's text and staff's additions."""
    page, clashes = "", []
    for part in _merge_lines(base, staff, new):
        if isinstance(part, str):
            page += part
        elif (merged := _merge_words(part)) is not None:
            page += merged
        else:
            page += _with_own_paragraphs(part)
            clashes.append(part)
    return page, clashes


def _merge_lines(base: str, staff: str, new: str) -> Iterator[str | Clash]:
    """The merged text in pieces. Unlike git, it lets staff add lines beside changed ones."""
    pieces = CLASH.split(_git_merge_file(base, staff, new))
    yield pieces[0]
    for start in range(1, len(pieces), 4):
        clash = Clash(*pieces[start : start + 3])
        if clash.staff.startswith(clash.base):
            yield clash.new + clash.staff.removeprefix(clash.base)
        elif f"\n{clash.staff}".endswith(f"\n{clash.base}"):
            yield clash.staff.removesuffix(clash.base) + clash.new
        else:
            yield clash
        yield pieces[start + 3]


def _merge_words(clash: Clash) -> str | None:
    """Prose is wrapped anew after any edit, so its lines clash where its words do not."""
    base, staff, new = (
        "\n".join(re.findall(r" *[^ \r]+| +|\r", text.replace("\n", "\r")))
        for text in (clash.base, clash.staff, clash.new)
    )
    merged = merge_strictly(base, staff, new)
    return merged and merged.replace("\n", "").replace("\r", "\n")


def _with_own_paragraphs(clash: Clash) -> str:
    """The release's side, and the paragraphs on staff's side that are no edit of a released one."""
    released = clash.base.split("\n\n")

    def own(text: str) -> str:
        paragraphs = (paragraph.strip("\n") for paragraph in text.split("\n\n"))
        return "".join(f"\n{p}\n\n" for p in paragraphs if p and not get_close_matches(p, released))

    # Text between two {% ... %} may be for staff alone, so it is never moved out from there.
    first, *rest = re.split(r"(?m)^.*\{%.*\n", clash.staff)
    return own(first) + clash.new + own(rest[-1]) if rest else clash.new + own(first)


def _git_merge_file(base: str, staff: str, new: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        sides = {"staff": staff, "base": base, "new": new}
        for name, text in sides.items():
            ended = text if text.endswith("\n") or not text else f"{text}\n"
            Path(folder, name).write_bytes(ended.encode())
        options = "--stdout", "--diff3", f"--marker-size={MARKER_SIZE}"
        run = subprocess.run(
            ["git", "merge-file", *options, *sides], cwd=folder, capture_output=True
        )
    if run.returncode not in range(128):  # up to there, it counts the clashes
        raise CourseError(f"git merge-file failed: {run.stderr.decode(errors='replace').strip()}")
    return run.stdout.decode()
