"""Tries an upgrade on a copy: regenerates, grades each reference, and builds."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from coursepack.course import Course
from coursepack.system.files import Files, write_files
from coursepack.system.release import PACKAGE, SOURCES, read_sources
from coursepack.upgrade.plan import Plan, matches

NOT_LINKED = (*SOURCES, ".coursepack", ".git", "coursepack", "out", "site")
REGEN_READS = ("reference_solution/*", "templates/*", "uml/*", "verification/solutions/*")
CODE = ("autograder/*.py", "reference_solution/*.py", "uml/*.puml")
SITE = ("docs/*", "mkdocs.yml")
COULD_NOT = 2  # a command's exit status; 1 is a reference that ran, and lost points

Failures = dict[str, subprocess.CompletedProcess[str]]  # by their command


class Trial:
    def __init__(self, plan: Plan, course: Course, folder: Path) -> None:
        """`folder` is where the upgrade of `course` is tried."""
        self._plan, self._course, self._folder = plan, course, folder
        self._has_figures = any(map(course.set_figures, course.programs))
        self._regenerated: Files | None = None

    def run(self) -> Files | None:
        """Lists what fails. Gives the files as regen left them, if it had to run."""
        plan = self._plan
        if not (self._has_figures or plan.own()):
            return None
        try:
            failures = self._try()
            if any(run.returncode == COULD_NOT for run in failures.values()):
                failures = self._try_without_merged_files(failures)
        finally:
            shutil.rmtree(self._folder, ignore_errors=True)
        for command, run in failures.items():
            plan.listed[f"`coursepack {command}`"].append(f"fails until you mend it:\n{_said(run)}")
        return self._regenerated

    def _try_without_merged_files(self, failures: Failures) -> Failures:
        """A merge with no clash can still fail, as when the release renamed what an edit uses."""
        plan = self._plan
        command, run = next(each for each in failures.items() if each[1].returncode == COULD_NOT)
        if command == "build":  # pages that merged cleanly keep the staff's text
            suspects = [n for n in plan.own(SITE) if n in plan.listed or n not in plan.result]
        elif command == "regen":
            suspects = [name for name in plan.own(CODE) if matches(name, REGEN_READS)]
            suspects = suspects or plan.own(CODE)
        else:
            working = {name for name in self._course.programs if _grade(name) not in failures}
            suspects = [name for name in plan.own(CODE) if working.isdisjoint(name.split("/"))]
        if not (released := {name: plan.new[name] for name in suspects if name in plan.new}):
            return failures
        merged, regenerated = dict(plan.result), self._regenerated
        plan.result |= released
        if command in (remaining := self._try()):  # they were not the cause
            plan.result, self._regenerated = merged, regenerated
            return failures
        which = "this edit" if len(released) == 1 else "this edit or another that is listed so"
        for name in released:
            plan.leave_out(name, f"{which} stops `coursepack {command}`")
        plan.listed[f"`coursepack {command}`"].append(f"with those edits, it said:\n{_said(run)}")
        return remaining

    def _try(self) -> Failures:
        plan = self._plan
        shutil.rmtree(self._folder, ignore_errors=True)
        write_files(self._folder, plan.result)
        for path in self._course.root.iterdir():
            if path.name not in NOT_LINKED:  # mkdocs.yml may name a theme's folder or a hook
                (self._folder / path.name).symlink_to(path)
        self._regenerated = None
        if self._has_figures or plan.own(REGEN_READS):
            if (run := self._coursepack("regen")).returncode:
                return {"regen": run}
            self._regenerated = read_sources(self._folder)
        programs = self._course.programs if self._has_figures or plan.own(CODE) else []
        commands = [*map(_grade, programs), "build"]
        runs = {command: self._coursepack(command) for command in commands}
        return {command: run for command, run in runs.items() if run.returncode}

    def _coursepack(self, command: str) -> subprocess.CompletedProcess[str]:
        wait = ", which can take a few minutes" if command == "regen" else ""
        print(f"Trying `coursepack {command}` on a copy{wait}...", flush=True)
        run = subprocess.run(
            [sys.executable, "-P", "-Xutf8", "-m", "coursepack", *command.split()],
            cwd=self._folder,
            env=os.environ | {"PYTHONPATH": str(PACKAGE.parent)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        run.stdout = run.stdout.replace(f"{self._folder}{os.sep}", "")
        return run


def _grade(assignment: str) -> str:
    return f"grade {assignment} reference_solution/{assignment}"


def _said(run: subprocess.CompletedProcess[str]) -> str:
    return "\n".join(f"      {line}".rstrip() for line in run.stdout.strip().splitlines()[-12:])
