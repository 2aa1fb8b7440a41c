"""An outcome as one page of HTML, which needs no network and no other file."""

import base64
import hashlib
import html
import importlib
import re
import textwrap
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from types import ModuleType

from autograder.assignments import assignment_of
from autograder.faults import Crash, Dialogue, Failure, Frequency
from autograder.report.outcome import CHECK, CheckResult, Outcome
from autograder.report.own_code import CodeExcerpt, excerpts
from autograder.scoring import FUNCTIONS_NAMED, MESSAGE_LIMIT, command_to_repeat
from autograder.settings import Settings
from autograder.submission import read_submission
from autograder.text import listed, printable

# The policy lets only the viewer's own script run, and nothing be fetched.
PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:;
 style-src 'unsafe-inline'; script-src 'sha256-{digest}'">
<link rel="icon" href="data:,">
<title>{title}: {score}</title>
<style>{style}</style>
</head>
<body>
<main>
<h1>{title}</h1>
{body}
</main>
<script>{script}</script>
</body>
</html>
"""


def problem_with(path: Path) -> str | None:
    """Why `--html` may not write there, to be asked before the checks run."""
    if path.suffix.lower() not in (".html", ".htm"):  # so that a slip cannot overwrite code
        return "--html needs a name that ends in .html, such as report.html"
    return None if path.parent.is_dir() else f"--html: there is no folder {path.parent}"


def write_page(
    path: Path, outcome: Outcome, settings: Settings, upload: Path, command: str = CHECK
) -> None:
    """Write the page, and say where it is."""
    path.write_text(page_of(outcome, settings, upload).replace(CHECK, command), encoding="utf-8")
    print(f"\nOpen the report in a browser: {path.resolve().as_uri()}")


def page_of(outcome: Outcome, settings: Settings, upload: Path) -> str:
    """The upload is read again only if there are failures, whose lines the page quotes."""
    program = {}
    if outcome.failed and not outcome.refused:
        program = read_submission(upload, assignment_of(settings).layout).program
    return format_page(outcome, settings, program)


def format_page(outcome: Outcome, settings: Settings, program: dict[str, bytes]) -> str:
    name = assignment_of(settings).viewer
    viewer = importlib.import_module(name) if name else None
    style = (files("autograder.report") / "page.css").read_text(encoding="utf-8")
    style, script = (style + viewer.STYLE, viewer.SCRIPT) if viewer else (style, "")
    causes = [] if outcome.refused else outcome.causes
    body = [
        _score(outcome, causes),
        *(f'<pre class="notice">{text(notice, 50_000)}</pre>' for notice in outcome.notices),
        "" if outcome.refused else _tasks(outcome),
        *(_failure(check, outcome, settings, program, viewer) for check in causes),
    ]
    if outcome.story:
        told = f'<pre class="notice">{text(outcome.story, 50_000)}</pre>'
        body.append(
            f"<details><summary>The replay as text, with your prints</summary>{told}</details>"
        )
    return PAGE.format(
        title=text(settings.title),
        score=_points(outcome.score, outcome.max_score),
        style=style,
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        body="\n".join(body),
    )


def _points(score: float, maximum: float) -> str:
    return f"{round(score, 2):g} of {round(maximum, 2):g}"


def _score(outcome: Outcome, causes: list[CheckResult]) -> str:
    lines = [
        f"{text(line.title)} {_points(line.score, line.max_score)}"
        + (f" (and {line.staff:g} marked by staff)" if line.staff else "")
        for line in outcome.lines
        if line.max_score
    ]
    first = f' <a href="#{text(causes[0].number)}">Go to the first failure</a>.' if causes else ""
    return (
        f'<p class="score {"failed" if outcome.exit_status else "passed"}">Automatic score: '
        f"{_points(outcome.score, outcome.max_score)}</p><p>{'; '.join(lines)}.{first}</p>"
    )


def _tasks(outcome: Outcome) -> str:
    rows = []
    for task, group in groupby(outcome.checks, lambda check: check.task):
        checks = list(group)
        points = _points(sum(c.score for c in checks), sum(c.max_score for c in checks))
        marks = " ".join(map(_mark, checks))
        rows.append(f'<tr><th scope="row">Task {task}</th><td>{points}</td><td>{marks}</td></tr>')
    return f'<table class="tasks" aria-label="Points by task">{"".join(rows)}</table>'


def _mark(check: CheckResult) -> str:
    number, title = text(check.number), text(check.title)
    if check.failure is None:
        return f'<span class="passed" title="{title}">✓&nbsp;{number}</span>'
    share = check.failure.credit
    mark = f"◐&nbsp;{number}&nbsp;{int(share * 100)}%" if share else f"✗&nbsp;{number}"
    return f'<a class="failed" title="{title}" href="#{text(check.same_as)}">{mark}</a>'


def _failure(
    check: CheckResult,
    outcome: Outcome,
    settings: Settings,
    program: dict[str, bytes],
    viewer: ModuleType | None,
) -> str:
    failure, rule = check.failure, settings.rules.get(check.rule)
    assert failure
    parts = [
        f"<h2>{text(check.number)}: {prose(check.title)} "
        f"<small>{_points(check.score, check.max_score)}</small></h2>",
        _words(
            check.text if failure.credit else failure.message[:1].upper() + failure.message[1:],
            failure,
        ),
        viewer.failure_markup(failure, check.rule) if viewer else "",
    ]
    if isinstance(failure.exhibit, Frequency):
        parts.append(_frequency(failure.exhibit))
    elif isinstance(failure.exhibit, Dialogue):
        parts.append(_dialogue(failure.exhibit))
    if rule:
        parts.append(
            f'<blockquote><a href="{text(rule.url)}">{text(check.rule)}: {text(rule.title)}</a>. '
            f"{prose(rule.quote(failure.requirement))}</blockquote>"
        )
    parts.append(_own_code(failure, program))
    if same := [c.number for c in outcome.failed if c.same_as == check.number and c is not check]:
        parts.append(
            f"<p>The same problem costs points in {text(listed(same, most=60), 2000)}.</p>"
        )
    command = command_to_repeat(check.number, failure.case)
    parts.append(f"<p>To run it again: <code data-again>{text(command)}</code></p>")
    return f'<section id="{text(check.number)}">{"".join(parts)}</section>'


def _words(message: str, failure: Failure) -> str:
    """The message, less the lines that the page shows in a better form."""
    shown = "\n".join(map(str, failure.source)).splitlines()
    if failure.exhibit:
        shown += failure.exhibit.as_text()
    known = {line.strip() for line in shown}
    first, *rest = message[:MESSAGE_LIMIT].split("\n")
    parts = [f'<p class="message">{prose(first)}</p>']
    # An indented line is quoted from the program, and keeps its form. The others are sentences.
    kept = (line for line in rest if line.strip() not in known)
    for is_quoted, lines in groupby(kept, lambda line: line.startswith(" ")):
        if is_quoted:
            quoted = text(textwrap.dedent("\n".join(lines)), MESSAGE_LIMIT)
            parts.append(f'<pre tabindex="0">{quoted}</pre>')
        else:
            parts += [f"<p>{prose(line)}</p>" for line in lines]
    return "".join(parts)


def text(words: str, limit: int = 600) -> str:
    """Everything that comes from a submission must pass through here."""
    return html.escape(printable(words, limit))


def prose(words: str) -> str:
    """Text in which `backquotes` mark code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", text(words, 3000))


def _frequency(chart: Frequency) -> str:
    """A pair of bars for each outcome: expected, and seen."""
    longest = max(max(count.seen, count.expected) for count in chart.counts) or 1

    def bar(kind: str, value: float) -> str:
        shown = f"{value:,.0f}" if value >= 30 or value % 1 == 0 else f"{value:.2f}"
        share = max(0, value) / longest
        return f'<dd class="{kind}"><i style="--share: {share:.3f}"></i>{shown} {kind}</dd>'

    pairs = [
        f'<div class="{"wrong" if index == chart.wrong else "other"}"><dt>{text(count.label)}</dt>'
        f"{bar('expected', count.expected)}{bar('seen', count.seen)}</div>"
        for index, count in enumerate(chart.counts)
    ]
    caption = (
        "<figcaption>What was expected, and what was seen. ✗ marks the count above.</figcaption>"
    )
    size = "many" if len(pairs) > 12 else "few"
    return f'<figure class="frequency {size}">{caption}<dl>{"".join(pairs)}</dl></figure>'


def _dialogue(talk: Dialogue) -> str:
    lines = [
        f"<li><mark>{text(line)}</mark> <b>✗ here</b></li>"
        if index == talk.wrong
        else f"<li>{text(line)}</li>"
        for index, line in enumerate(talk.lines)
    ]
    return f'<ol class="dialogue" aria-label="Dialogue">{"".join(lines)}</ol>'


def _own_code(failure: Failure, program: dict[str, bytes]) -> str:
    named, ran = excerpts(failure, program)
    if isinstance(failure, Crash):
        parts = [_excerpt(each, "It stopped at ", "stopped", True) for each in named[:1]]
        parts += [_excerpt(each, "Called from ", "ran", False) for each in named[1:]]
    else:
        parts = [_excerpt(each, "Your ", "stopped", True) for each in named]
    if failure.trace and ran:
        parts.append(
            f"<h3>Your code that ran {failure.trace.when}</h3><p>The lines that ran are marked. "
            "Code that seldom runs when all goes right comes first. The mistake may also lie in a "
            "value that was set earlier.</p>"
        )
        opened = 0 if named else FUNCTIONS_NAMED
        parts += [_excerpt(each, "", "ran", n < opened) for n, each in enumerate(ran)]
    return "".join(parts)


def _excerpt(excerpt: CodeExcerpt, lead: str, mark: str, is_open: bool) -> str:
    code = textwrap.dedent("\n".join(excerpt.lines.values())).split("\n")
    lines = [
        f'<li value="{number}"><mark class="{mark}">{text(line)}</mark></li>'
        if number in excerpt.marked
        else f'<li value="{number}">{text(line)}</li>'
        for number, line in zip(excerpt.lines, code, strict=False)
    ]
    return (
        f'<details class="code"{" open" if is_open else ""} data-file="{text(excerpt.file)}" '
        f'data-line="{min(excerpt.marked, default=1)}">'
        f"<summary>{lead}{text(excerpt.caption)}</summary><ol>{''.join(lines)}</ol></details>"
    )
