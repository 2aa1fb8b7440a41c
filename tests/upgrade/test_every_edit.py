"""The one promise: after random edits, each of them is in the result or in the list."""

import random
import re
from dataclasses import dataclass

import pytest

from coursepack.commands.upgrade import plan_upgrade
from coursepack.course import Course
from coursepack.system.files import write_files
from coursepack.system.release import read_sources, record_of, unpack
from coursepack.upgrade import report
from coursepack.upgrade.plan import list_what_regen_undid

OWN_FIGURES = {
    "1.0.0": [
        ("autograder/checks/guessing_game/remote.py", b"GUESSES = 6", b"GUESSES = 7"),
        ("reference_solution/guessing_game/guessing_game.py", b"int = 6", b"int = 7"),
    ],
    "1.1.0": [("course.yml", b"# rules: {max_guesses: 7}", b"rules: {max_guesses: 7}")],
}
NUMBER = r"\b(\d+|two|three|four|six|ten)\b"


@dataclass
class Edit:
    name: str
    mark: str = ""  # text that only this edit put in the course,
    gone: str = ""  # or a line that the file had once and has no more. With neither, it is deleted.

    def is_in(self, files):
        if self.name not in files:
            return not (self.mark or self.gone)
        text = files[self.name].decode()
        return self.mark in text if self.mark else bool(self.gone) and self.gone not in text

    def is_in_the_diffs(self, diffs):
        own = diffs.partition(f"+++ yours/{self.name}\n")[2].partition("\n--- released/")[0]
        sign, text = ("+", self.mark) if self.mark else ("-", self.gone)
        return any(line[0] == sign and text in line for line in own.splitlines())


def edit_at_random(files, name, chance):
    """Changes one file, in a way that leaves all earlier edits standing."""
    text, mark = files[name].decode(), str(chance.randrange(10**8, 10**9))
    lines = text.splitlines(keepends=True)
    free = [n for n, line in enumerate(lines) if line.strip() and not re.search(r"\d{9}", line)]
    at, kind = chance.choice(free), chance.choice(["number", "word", "line", "paragraph", "cut"])
    if kind == "cut" and text.count(lines[at].strip()) == 1:
        edit = Edit(name, gone=lines.pop(at).strip())
    elif kind in ("number", "word"):
        numbered = [n for n in free if re.search(NUMBER, lines[n])]
        at, word = (
            (chance.choice(numbered), NUMBER) if kind == "number" and numbered else (at, r"\S+")
        )
        start, end = chance.choice([*re.finditer(word, lines[at])]).span()
        lines[at], edit = lines[at][:start] + mark + lines[at][end:], Edit(name, mark)
    else:
        lines.insert(at + 1, f"\nOur remark {mark}.\n\n" if kind == "paragraph" else f"# {mark}\n")
        edit = Edit(name, mark)
    files[name] = "".join(lines).encode()
    return edit


def edit_folder(files, chance):
    texts = [n for n, data in files.items() if len(data) > 400 and not n.endswith(".png")]
    texts = [name for name in texts if name != "course.yml" and files[name].count(b"\n") > 9]
    # By top folder, or nearly all the edits would fall on the grader's many modules.
    tops = [
        chance.choice(texts).split("/")[0],
        "docs",
        "reference_solution",
        "starter",
        "templates",
    ]
    names = {chance.choice([n for n in texts if n.startswith(top)]) for top in tops * 4}
    edits = [
        edit_at_random(files, name, chance)
        for name in sorted(names)
        for _ in range(chance.randint(1, 4))
    ]
    deleted, added = chance.choice([n for n in texts if n not in names]), "docs/staff/figures.md"
    del files[deleted]
    if added not in files and added != deleted:  # the first release had no such page
        files[added] = b"123456789\n"
        edits.append(Edit(added, "123456789"))
    return [*edits, Edit(deleted)]


def lost(edits, result, summary, diffs):
    listed = summary.partition("Made anew")[2] or summary.partition("Not carried over")[2]
    return [
        edit
        for edit in edits
        if not edit.is_in(result)
        and not (f"  {edit.name}: " in listed and edit.is_in_the_diffs(diffs))
    ]


def edited_files(term, version, seed):
    files, chance = read_sources(term.root), random.Random(f"{version} {seed}")
    edits = edit_folder(files, chance)
    for name, old, new in OWN_FIGURES[version] if seed % 2 else []:
        if name in files:
            files[name] = files[name].replace(old, new)
    return files, edits


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("version", OWN_FIGURES)
def test_every_edit_is_in_the_merge_or_in_the_list(releases, version, seed):
    term = releases[version]
    files, edits = edited_files(term, version, seed)
    plan = plan_upgrade(Course(term.root), record_of(term.root), files)
    list_what_regen_undid(plan, None)
    summary = "\n".join(report.summary(plan))
    diffs = "\n".join(report.diffs(plan, unpack(record_of(term.root)), files))

    assert lost(edits, plan.result, summary, diffs) == []
    assert any(edit.is_in(plan.result) for edit in edits if edit.mark)  # listing all is no merge


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("version", OWN_FIGURES)
def test_and_so_it_is_after_the_whole_command(releases, version, seed, tmp_path):
    term = releases[version].copy(tmp_path / "term")
    files, edits = edited_files(term, version, seed)
    for name in read_sources(term.root).keys() - files.keys():
        (term.root / name).unlink()
    write_files(term.root, files)

    run = term.run("upgrade")

    assert run.returncode == 1, run.stderr
    [listing] = term.root.glob("upgrade-backups/*.txt")
    assert lost(edits, read_sources(term.root), run.stdout, listing.read_text()) == []
