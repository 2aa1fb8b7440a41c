"""Tries an upgrade on a copy, and takes back whatever of the staff's would break the course."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from coursepack.config.schema import load_config
from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.system.files import Files, write_files
from coursepack.system.release import PACKAGE, SOURCES, read_sources
from coursepack.upgrade.plan import CODE, Plan, is_generated
from coursepack.upgrade.repairs import repair_site

NOT_LINKED = (*SOURCES, ".coursepack", ".git", "coursepack", "out", "site")
REGEN_READS = ("reference_solution/", "templates/", "uml/")


class Trial:
    def __init__(self, plan: Plan, root: Path, folder: Path) -> None:
        """`folder` is where the course at `root` is tried."""
        self._plan, self._root, self._folder = plan, root, folder
        self._config = load_config(root / "course.yml", plan.files["course.yml"])
        self._regen_read: Files = {}
        self._regen_wrote: Files = {}

    def run(self, has_figures: bool) -> None:
        """Change the plan until the course regenerates, grades and builds."""
        plan = self._plan
        try:
            while problem := self._regenerate(has_figures) or self._grading_problem():
                self._take_back_code(problem)
            files = read_sources(self._folder)
            for name in plan.files.keys() - files.keys() - plan.base.keys() - plan.new.keys():
                plan.drop(name, "regen removes a starter's module that the reference lacks")
            plan.files = files
            tried = []
            while problem := self._failure("build"):
                tried.append(dict(plan.files))
                repair_site(plan, problem)
                if plan.files in tried:  # nothing is left to try, or one repair undid another
                    raise _hopeless(problem)
                self._lay_out(plan.files)
        finally:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _regenerate(self, has_figures: bool) -> str | None:
        """Lay the plan out, with all that follows from it. Gives the problem, if there is one."""
        files = self._plan.files
        inputs = {name: data for name, data in files.items() if name.startswith(REGEN_READS)}
        if inputs == self._regen_read:  # which spares playing all those games again
            self._lay_out(files | self._regen_wrote)
            return None
        self._lay_out(files | {n: d for n, d in self._regen_wrote.items() if is_generated(n)})
        if has_figures or self._carries(*REGEN_READS):
            if problem := self._failure("regen"):
                return problem
            after = read_sources(self._folder)
            self._regen_read = inputs
            self._regen_wrote = {n: data for n, data in after.items() if data != files.get(n)}
        return None

    def _carries(self, *prefixes: str) -> bool:
        return any(name.startswith(prefixes) for name in self._plan.carried)

    def _lay_out(self, files: Files) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        write_files(self._folder, files)
        for path in self._root.iterdir():
            if path.name not in NOT_LINKED:  # mkdocs.yml may name a theme's folder or a hook
                (self._folder / path.name).symlink_to(path)

    def _grading_problem(self) -> str | None:
        plan = self._plan
        course = Course(self._folder)
        course.config = self._config
        for assignment in course.programs:
            if not (course.set_figures(assignment) or self._carries(*CODE)):
                continue
            report = self._folder / ".results.json"
            report.unlink(missing_ok=True)
            reference = course.reference(assignment)
            run = self._coursepack("grade", assignment, str(reference), f"--json={report}")
            if not report.exists():
                return self._told(run.stderr)
            results = json.loads(report.read_bytes())
            if results["extra_data"]["grader_fault"]:
                return self._told(f"{run.stdout}\n{run.stderr}")
            failed = [test["number"] for test in results["tests"] if test["status"] == "failed"]
            loss = f"the reference solution fails {', '.join(failed)}"
            # Half of a change of behaviour would fail every correct program.
            lost = [name for name in plan.doubts if name in plan.base and _is_module(name)]
            if failed and lost and any(map(_is_module, self._edited_code())):
                return loss
            name = reference.relative_to(self._folder).as_posix()
            plan.doubts.pop(name, None)
            if failed:
                plan.doubt(name, f"{loss}: see `coursepack grade {assignment} {name}`")
        return None

    def _edited_code(self) -> list[str]:
        plan = self._plan
        return [n for n in plan.carried if n.startswith((*CODE, "uml/")) and n in plan.new]

    def _take_back_code(self, problem: str) -> None:
        plan = self._plan
        code = [name for name in plan.carried if name.startswith((*CODE, "uml/"))]
        named = [name for name in code if name.removeprefix("autograder/") in problem]
        edited = self._edited_code()
        edited_modules, modules = ([*filter(_is_module, names)] for names in (edited, code))
        if not (suspects := named or edited_modules or modules or edited):
            raise _hopeless(problem)
        errors = re.findall(r"\w+(?:Error|Exception)\b.*", problem)
        reason = (errors or problem.strip().splitlines())[-1]
        for name in suspects:
            plan.drop(name, f"left out, because with it the course does not work: {reason}")

    def _failure(self, command: str) -> str | None:
        run = self._coursepack(command)
        return self._told(run.stderr or run.stdout) or "it failed" if run.returncode else None

    def _coursepack(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        wait = ", which can take a few minutes" if arguments == ("regen",) else ""
        print(f"Trying `coursepack {' '.join(arguments[:2])}` on a copy{wait}...", flush=True)
        return subprocess.run(
            [sys.executable, "-P", "-Xutf8", "-m", "coursepack", *arguments],
            cwd=self._folder,
            env=os.environ | {"PYTHONPATH": str(PACKAGE.parent)},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )

    def _told(self, output: str) -> str:
        return re.sub(r"^coursepack \w+: ", "", output.replace(f"{self._folder}{os.sep}", ""))


def _is_module(name: str) -> bool:
    return name.startswith(CODE) and name.endswith(".py")


def _hopeless(problem: str) -> CourseError:
    last = problem.strip().splitlines()[-1]
    return CourseError(f"nothing was changed, because the upgraded course would not work: {last}")
