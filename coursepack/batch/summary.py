"""The class's figures."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from autograder.settings import Settings
from coursepack.batch.rows import STOPPED, ScoreRow
from coursepack.records.scores import GRADED
from coursepack.records.tables import show_number

MOST_RULES = 10
BANDS = 10
BAR_WIDTH = 30


@dataclass(frozen=True)
class Summary:
    """A team counts once, and only graded submissions are in the figures."""

    headline: str
    graded: int
    bands: list[tuple[str, int]]  # a range of scores, and how many are in it
    rules: list[tuple[str, str, int]]  # a rule's id and title, and how many failed it


def summarise(rows: Sequence[ScoreRow], settings: Settings) -> Summary:
    graded = [row for row in rows if row.status == GRADED]
    scores = [row.score or 0 for row in graded]
    students = sum(len(row.submission.team.students) for row in rows)
    headline = f"Submissions graded: {len(graded)} of {len(rows)}. Students: {students}."
    if scores:
        headline += (
            f" Automatic points, out of {settings.maximum:g}: mean {statistics.mean(scores):.2f},"
            f" median {statistics.median(scores):.2f}, lowest {min(scores):g},"
            f" highest {max(scores):g}."
        )
    failures = Counter(rule for row in graded for rule in row.causes)
    titles = {name: rule.title for name, rule in settings.rules.items()}
    titles[STOPPED] = "or another fault that stopped many checks"
    rules = [(rule, titles.get(rule, ""), n) for rule, n in failures.most_common(MOST_RULES)]
    return Summary(headline, len(graded), score_bands(scores, settings.maximum), rules)


def score_bands(scores: Sequence[float], top: float) -> list[tuple[str, int]]:
    """Tenths of the maximum from the top down, with full marks apart."""
    # Rounded first, so that a score on an edge is not put below it by a float's last digit.
    counts = Counter(int(round(score / top * BANDS, 9)) if top else BANDS for score in scores)
    edges = [show_number(top * band / BANDS) for band in range(BANDS + 1)]
    names = [f"{edges[band]} to under {edges[band + 1]}" for band in range(BANDS)]
    return [(name, counts[band]) for band, name in enumerate([*names, edges[-1]])][::-1]


def summary_lines(summary: Summary) -> Iterator[str]:
    def row(name: str, count: int, width: int) -> str:
        bar = "#" * -(-BAR_WIDTH * count // summary.graded)
        return f"  {name:<{width}} {count:>4} {bar}".rstrip()

    yield summary.headline
    if summary.graded:
        yield "\nScore distribution"
        width = max(len(band) for band, _ in summary.bands)
        yield from (row(band, count, width) for band, count in summary.bands)
        yield "\nRules failed most" if summary.rules else "\nNo graded submission failed a rule."
        names = {f"{rule:<3} {title}": count for rule, title, count in summary.rules}
        yield from (row(name, count, max(map(len, names))) for name, count in names.items())
