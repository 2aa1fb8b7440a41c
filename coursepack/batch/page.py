"""The class's overview: one HTML file with no script and no outside request."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import jinja2

from autograder.settings import Settings
from autograder.text import printable
from coursepack.batch.rows import ScoreRow
from coursepack.batch.summary import summarise
from coursepack.records.results import reports_folder
from coursepack.records.tables import show_number

LONGEST_TEXT = 10_000


def render_page(
    rows: Sequence[ScoreRow], settings: Settings, warnings: Sequence[str], csv: Path
) -> Iterator[str]:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_harmless,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["number"] = lambda value: "–" if value is None else show_number(value)
    return environment.get_template("page.html").generate(
        settings=settings,
        summary=summarise(rows, settings),
        rows=rows,
        warnings=warnings,
        csv=csv,
        reports=reports_folder(csv).name,
    )


def _harmless(value: object) -> object:
    """Text without control characters. A macro's markup, a subclass of str, is left alone."""
    return printable(value, LONGEST_TEXT) if type(value) is str else value
