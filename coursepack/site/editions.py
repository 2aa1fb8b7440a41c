"""Decides which files of docs/ an edition publishes."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from coursepack.config.assignments import SHIPPED, owners
from coursepack.config.schema import Config

CHECK_PAGE = "check.md"
LINK = re.compile(r"(?<!!)\[([^\[\]]+)\]\(([^\s#():]+)(?:#[^\s()]*)?\)")


@dataclass(frozen=True)
class Edition:
    """For each assignment, whether it is shown and whether its solutions are."""

    staff: bool
    shown: dict[str, bool]
    solved: dict[str, bool]
    checks_in_browser: bool = False

    @classmethod
    def of(cls, config: Config, staff: bool) -> "Edition":
        # One that was deleted from course.yml is withheld, even from the staff.
        status = dict.fromkeys(SHIPPED, "draft")
        status |= {name: "solved" if staff else a.status for name, a in config.assignments.items()}
        shown = {name: value != "draft" for name, value in status.items()}
        shown["rules"] = shown["written"] or shown["rotla"]  # both parts are about the game
        return cls(staff, shown, {name: value == "solved" for name, value in status.items()})

    def publishes(self, path: str) -> bool:
        """A solution or staff file that belongs to no assignment is private."""
        if path == CHECK_PAGE:
            return self.checks_in_browser
        private = path.lower().startswith(("solutions", "staff"))
        if not (names := owners(path, self.solved)):
            return self.staff or not private
        if path.lower().startswith("staff/") and not self.staff:
            return False
        released = self.solved if path.lower().startswith("solutions/") else self.shown
        return any(released[name] for name in names)


def pruned(nav: list[Any], keep: Callable[[str], bool]) -> list[Any]:
    """The navigation with only the pages to keep, and no section that is left empty."""
    kept = []
    for entry in nav:
        [(title, target)] = entry.items() if isinstance(entry, dict) else [(None, entry)]
        if isinstance(target, list):
            if children := pruned(target, keep):
                kept.append({title: children})
        elif keep(target):
            kept.append(entry)
    return kept


def unlinked(markdown: str, page: str, published: Callable[[str], bool]) -> str:
    """The page's text, with each link to a withheld file reduced to its words."""

    def keep_or_unlink(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), link[2]))
        return link[0] if published(target) else link[1]

    return LINK.sub(keep_or_unlink, markdown)
