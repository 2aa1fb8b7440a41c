"""Which release a term folder is from, and what its files were before staff edited them."""

import hashlib
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from coursepack import __version__
from coursepack.errors import CourseError
from coursepack.system.files import Files, read_files

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the course as data. A checkout is the course.
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
# The wheel bundles the same list: see pyproject.toml.
SOURCES = ["course.yml", "mkdocs.yml", "autograder", "docs", "reference_solution", "starter"]
SOURCES += ["templates", "uml", "verification"]

RECORD = ".coursepack/release.zip"  # the released files, with the release as the zip's comment
JOURNAL = ".coursepack/upgrading.zip"  # there only while an upgrade is replacing files
FIRST_RECORD = PACKAGE / "upgrade" / "release-1.0.0.zip"  # that release's `init` wrote none
GITIGNORE = """\
/out/
/site/
__pycache__/
# Grades and students' work
/grades/
/class/
/*.csv
/*.zip
/scores*
*-reports*/
*-feedback/
*-marks*.csv
*-marks-history.jsonl
.*.lock
"""


@dataclass(frozen=True)
class Release:
    version: str
    code: str  # a digest of the package, which tells apart two commits with one version

    @classmethod
    def installed(cls) -> "Release":
        return cls(__version__, _digest(PACKAGE))

    @classmethod
    def of(cls, record: Path) -> "Release":
        with _opened(record) as archive:
            version, code = archive.comment.decode().split()
            return cls(".".join(str(int(part)) for part in version.split(".")), code)

    def refuse_if_newer(self, root: Path) -> None:
        mine, installed = ([*map(int, text.split("."))] for text in (self.version, __version__))
        if mine > installed:
            raise CourseError(
                f"{root} is from coursepack {self.version}, but {__version__} is installed. "
                "Install the newer one, and run `coursepack upgrade`."
            )


def require_current(root: Path) -> None:
    """The package runs the folder's own grader and pages, so the two must be of one release."""
    if root == BUNDLED:
        return
    if is_checkout(root):
        if _digest(root / "coursepack") != _digest(PACKAGE):
            raise CourseError(
                f"{root} is a checkout of another release than the installed coursepack. Use its "
                "own .venv/bin/coursepack, or `git pull` (`coursepack upgrade` is for term folders)"
            )
    elif (root / JOURNAL).exists():
        raise CourseError(f"an upgrade of {root} was stopped: run `coursepack upgrade` again")
    elif (record := record_of(root)) and (release := Release.of(record)) != Release.installed():
        release.refuse_if_newer(root)
        raise CourseError(
            f"{root} is from another release of coursepack ({release.version}) than the installed "
            "one: run `coursepack upgrade`, which keeps your edits and a backup"
        )


def is_checkout(root: Path) -> bool:
    return (root / "coursepack" / "cli.py").is_file() and (root / ".git").exists()


def record_of(root: Path) -> Path | None:
    """The record of the folder's release. There is none if the sources were copied by hand."""
    if (root / RECORD).is_file():
        return root / RECORD
    return FIRST_RECORD if (root / "autograder" / "transcript" / "parser.py").is_file() else None


def read_sources(root: Path) -> Files:
    """The course's files, without caches and hidden ones."""
    files = {}
    for source in SOURCES:
        if (root / source).is_file():
            files[source] = (root / source).read_bytes()
        files |= {f"{source}/{name}": data for name, data in read_files(root / source).items()}
    return files


def pack(files: Files, release: Release) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = f"{release.version} {release.code}".encode()
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unpack(record: Path) -> Files:
    with _opened(record) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@contextmanager
def _opened(record: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(record) as archive:
            yield archive
    except (zipfile.BadZipFile, ValueError):
        raise CourseError(f"{record} is damaged: put it back from git or a backup") from None


def _digest(package: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted([*package.glob("*.py"), *package.glob("*/*.py")], key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
