"""What the grader takes from course.yml and the site's pages. The zips carry it as JSON."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

SETTINGS_FILE = Path(__file__).with_name("settings.json")


@dataclass(frozen=True)
class RubricLine:
    title: str
    automatic: dict[str, float]  # points by part; a check's tag names its part
    staff: float

    @property
    def maximum(self) -> float:
        """The line's automatic points."""
        return sum(self.automatic.values())


@dataclass(frozen=True)
class Rule:
    title: str
    text: str
    url: str
    requirements: dict[str, str] = field(default_factory=dict)  # the items of its list, by name

    def quote(self, requirement: str) -> str:
        """That one requirement, or the whole rule if the page has none of that name."""
        return self.requirements.get(requirement, self.text)


@dataclass(frozen=True)
class Outline:
    """What is public of the reference solution, since the starter shows it too."""

    files: list[str] = field(default_factory=list)  # of Python
    homes: dict[str, list[str]] = field(default_factory=dict)  # the modules that define each name
    classes: list[str] = field(default_factory=list)

    def module_called(self, name: str) -> str:
        """The full name of the outermost module or package whose last part is `name`."""
        paths = (path.removesuffix(".py").split("/") for path in self.files)
        found = [steps[: steps.index(name) + 1] for steps in paths if name in steps]
        return min(map(".".join, found), key=len, default="")


@dataclass(frozen=True)
class Settings:
    assignment: str
    title: str
    seed: str
    visibility: str
    due: str
    late_windows: list[tuple[float, float]]
    rubric: list[RubricLine]
    rules: dict[str, Rule]
    readme_template: str
    starter_fingerprint: str
    figures: dict[str, float] = field(default_factory=dict)  # those that the term sets
    outline: Outline = field(default_factory=Outline)
    data: dict[str, str] = field(default_factory=dict)  # files that every solution gets, in base 64
    has_diagram: bool = False  # whether the checks ask for a class diagram
    terms: list[str] = field(default_factory=list)  # that comments must point out
    starter_lines: list[str] = field(default_factory=list)  # only if there are terms
    # What a team could hand in from the site: its diagrams' sources, and its game's fingerprint.
    site_pictures: list[str] = field(default_factory=list)
    site_game: str = ""
    python: str = ""  # the version on which grades are given, if the course names one
    interpreter: str = ""  # where that is on this machine, if it is not the grader's own

    @property
    def maximum(self) -> float:
        """All the automatic points."""
        return sum(line.maximum for line in self.rubric)

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=1)


def load_settings() -> Settings:
    """The settings that were packed beside this file."""
    fields = json.loads(SETTINGS_FILE.read_text(encoding="utf-8"))
    fields["rubric"] = [RubricLine(**line) for line in fields["rubric"]]
    fields["rules"] = {name: Rule(**rule) for name, rule in fields["rules"].items()}
    fields["outline"] = Outline(**fields["outline"])
    return Settings(**fields)
