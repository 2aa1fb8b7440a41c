"""Renders diagrams with a real, local PlantUML, and installs one if the machine has none."""

import os
import re
import shutil
import subprocess
from functools import cache, partial

from autograder.conda import install_packages
from coursepack.errors import CourseError
from coursepack.system.cache import cached
from coursepack.system.conda import install_once

OLDEST_YEAR = 2024  # older releases draw their errors as pictures and report success
VERSION = "1.2026.5"
OPTIONS = ("-pipe", "-tsvg", "-charset", "UTF-8", "-nometadata")


class DiagramError(CourseError):
    """PlantUML rejected a diagram. `line` counts from 1 in the source that `render` was given."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"diagram line {line}: {problem}")
        self.line = line
        self.problem = problem


def render(source: str) -> str:
    """The diagram as SVG. One that was drawn before is read back without starting PlantUML."""
    return cached("diagrams", (VERSION, OPTIONS, source), lambda: _draw(source).encode()).decode()


def tool_path() -> str:
    """A value for PATH under which a recent `plantuml` and its `java` and `javac` are found."""
    path = os.environ.get("PATH", os.defpath)
    if _has_recent_plantuml(path):
        return path
    install = partial(install_packages, [f"plantuml =={VERSION}"])
    remedy = f"Try again, or put Graphviz and a `plantuml` from {OLDEST_YEAR} or later on PATH"
    prefix = install_once(f"plantuml-{VERSION}", install, remedy)
    return os.pathsep.join([str(prefix / "bin"), path])


def _draw(source: str) -> str:
    # PlantUML draws nothing, and says nothing, when the two markers are left out.
    added_lines = 0 if "@start" in source else 1
    text = f"@startuml\n{source}\n@enduml\n" if added_lines else source
    result = _plantuml(tool_path(), *OPTIONS, text=text)
    if error := re.search(r"^ERROR\n(\d+)\n(.*)", result.stderr, re.MULTILINE):
        skipped = text[: text.index("@start")].count("\n")
        line = max(1, skipped + int(error[1]) + 1 - added_lines)
        shown = "".join(source.splitlines()[line - 1 : line]).strip()
        raise DiagramError(line, f"{error[2]}: {shown}")
    if re.search("Cannot find Graphviz|Dot Executable|An error has occurr?ed", result.stdout):
        raise DiagramError(1, "PlantUML could not lay it out: is Graphviz's `dot` installed?")
    if result.returncode or result.stdout.count("<svg") != 1:
        reason = " ".join(result.stderr.split())[:300]
        raise DiagramError(1, reason or "expected one diagram, from @startuml to @enduml")
    return result.stdout


def _plantuml(path: str, *options: str, text: str = "") -> subprocess.CompletedProcess[str]:
    settings = {
        "PATH": path,
        # No files and no network: a picture then depends only on the text that it is cached by.
        "PLANTUML_SECURITY_PROFILE": "SANDBOX",
        "JAVA_TOOL_OPTIONS": "-Djava.awt.headless=true -XX:TieredStopAtLevel=1",
    }
    result = subprocess.run(
        [shutil.which("plantuml", path=path) or "plantuml", *options],
        input=text,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | settings,
        check=False,
    )
    result.stderr = re.sub(r"Picked up JAVA_TOOL_OPTIONS.*\n", "", result.stderr)
    return result


@cache
def _has_recent_plantuml(path: str) -> bool:
    if not shutil.which("plantuml", path=path):
        return False
    version = re.search(r"PlantUML version 1\.(\d{4})", _plantuml(path, "-version").stdout)
    return version is not None and int(version[1]) >= OLDEST_YEAR
