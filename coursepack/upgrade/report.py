"""Tells staff what became of their edits."""

from collections.abc import Iterator
from difflib import unified_diff

from autograder.text import decode
from coursepack.system.files import Files
from coursepack.upgrade.plan import Plan


def summary(plan: Plan) -> Iterator[str]:
    sections = {
        "Carried over:": {n: notes for n, notes in plan.carried.items() if n not in plan.listed},
        "Made anew by regen:": {name: ["yours is in the backup"] for name in plan.remade},
        "Not carried over, or needing a look:": plan.listed,
    }
    for heading, notes in sections.items():
        if notes:
            yield f"\n{heading}"
            yield from (f"  {name}: {note}" for name in sorted(notes) for note in notes[name])


def diffs(plan: Plan, base: Files, staff: Files) -> Iterator[str]:
    """What staff had done to the files that were not carried, against the release that they had."""
    for name in [*sorted(plan.listed), *plan.remade]:
        before, after = (decode(files.get(name, b"")) for files in (base, staff))
        if "\0" not in before + after:
            titles = f"released/{name}", f"yours/{name}"
            yield from unified_diff(before.splitlines(), after.splitlines(), *titles, lineterm="")
