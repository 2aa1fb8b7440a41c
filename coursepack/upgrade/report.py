"""Tells staff what became of their edits."""

from collections.abc import Iterator
from difflib import unified_diff

from autograder.text import decode
from coursepack.system.files import Files
from coursepack.upgrade.plan import Plan


def summary(plan: Plan) -> Iterator[str]:
    sections = {
        "Carried over:": {
            name: notes for name, notes in plan.kept.items() if name not in plan.doubts
        },
        "Not carried over, or needing a look:": plan.doubts,
    }
    for heading, notes in sections.items():
        if notes:
            yield f"\n{heading}"
            yield from (f"  {name}: {note}" for name in sorted(notes) for note in notes[name])


def edits(base: Files, staff: Files, names: list[str]) -> Iterator[str]:
    """What staff had done to these files, as a diff against the release that they had."""
    for name in names:
        before, after = (files.get(name, b"") for files in (base, staff))
        if b"\0" not in before + after:
            lines = (decode(data).splitlines() for data in (before, after))
            yield from unified_diff(
                next(lines), next(lines), f"released/{name}", f"yours/{name}", lineterm=""
            )
