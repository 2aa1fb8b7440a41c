"""Where an assignment's solution lies among an upload's files."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TypeVar

from autograder.text import listed

File = TypeVar("File")


@dataclass(frozen=True)
class Layout:
    files: tuple[str, ...] = ()  # at the top. They are graded even if a name is not quite right.
    packages: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()  # files that show the first package, or without one the top

    @classmethod
    def of(cls, paths: Collection[str]) -> "Layout":
        """That of a solution with these Python files."""
        files = tuple(path for path in paths if "/" not in path)
        packages = tuple(dict.fromkeys(path.split("/")[0] for path in paths if "/" in path))
        inside = (PurePosixPath(path) for path in paths if "/" in path)
        marks = tuple(path.name for path in inside if str(path.parent) == packages[0])
        return cls(files, packages, tuple(m for m in marks if m != "__init__.py") or marks or files)

    @property
    def modules(self) -> list[str]:
        """What can be imported from the top."""
        return [*self.packages, *(name.removesuffix(".py") for name in self.files)]

    @property
    def wanted(self) -> str:
        if self.packages:
            return f"a folder {self.packages[0]} with your .py files in it"
        return listed(self.marks)

    def roots(self, listing: Collection[PurePosixPath]) -> set[PurePosixPath]:
        """The folders from which the solution could be imported."""
        if not self.packages:
            return self._best_marked(listing)
        code = [p for p in listing if p.suffix == ".py" and p.parent.name == self.packages[0]]
        # A folder around the package may have its name too, so prefer one with a mark.
        marked = [path for path in code if path.name in self.marks]
        wrappers = {path.parent.parent for path in code}
        return {path.parent.parent for path in marked or code if path.parent not in wrappers}

    def restored(self, listing: dict[PurePosixPath, File]) -> dict[PurePosixPath, File]:
        """Dragging a package's files into Gradescope loses their folder, so put it back.

        Files other than code may have lain inside the package or beside it, so they are in both.
        """
        folders = self._best_marked(listing)
        if not self.packages or len(folders) != 1:
            return listing
        top = folders.pop()
        inside = [p for p in listing if p.is_relative_to(top) and p.name not in self.files]
        moved = {top / self.packages[0] / path.relative_to(top): listing[path] for path in inside}
        gone = {path for path in inside if path.suffix == ".py"}
        return {path: file for path, file in listing.items() if path not in gone} | moved

    def _best_marked(self, listing: Collection[PurePosixPath]) -> set[PurePosixPath]:
        counts = Counter(path.parent for path in listing if path.name in self.marks)
        most = max(counts.values(), default=0)
        return {folder for folder, count in counts.items() if count == most}
