"""What in course.yml looks left over from another term, or released too soon."""

from collections.abc import Iterator
from datetime import datetime
from urllib.parse import urlsplit

from coursepack.config.schema import Assignment, Config

# Messages show seeds hashed from the course's, so a student can try guesses at it offline.
SHORTEST_SEED = 20
FEWEST_SEED_SYMBOLS = 6
NEW_SEED = 'python -c "import secrets; print(secrets.token_hex(16))"'


def term_warnings(config: Config, now: datetime) -> list[str]:
    """One line for each thing to look at before publishing. None of them holds the seed."""
    found = (*_past_dates(config, now), *_placeholders(config), *_early_releases(config, now))
    return [f"course.yml: {warning}" for warning in found]


def _past_dates(config: Config, now: datetime) -> Iterator[str]:
    past = [
        f"{name} ({_show(assignment.due)})"
        for name, assignment in config.assignments.items()
        # A solved assignment is meant to be over.
        if assignment.status != "solved" and assignment.due.timestamp() < now.timestamp()
    ]
    if past:
        yield f"the due date is past for {', '.join(past)}. For a new term, set `due`."


def _placeholders(config: Config) -> Iterator[str]:
    if config.seed.startswith("shipped-"):
        yield f"the seed is still the shipped one. Make your own: {NEW_SEED}"
    elif len(config.seed) < SHORTEST_SEED or len(set(config.seed)) < FEWEST_SEED_SYMBOLS:
        yield (
            "the seed is too short or too plain to resist guessing. "
            f"Use {SHORTEST_SEED} or more random characters: {NEW_SEED}"
        )
    if f".{urlsplit(config.site_url).hostname}".endswith(".example.edu"):
        yield "site_url is still at example.edu, so the links in failure messages lead nowhere."


def _early_releases(config: Config, now: datetime) -> Iterator[str]:
    def accepting(assignment: Assignment) -> bool:
        return int(now.timestamp()) <= assignment.closes.timestamp()

    for name, assignment in config.assignments.items():
        if assignment.status == "solved" and accepting(assignment):
            yield (
                f"{name} is `solved`, which publishes its solutions, but its late window "
                f"closes only at {_show(assignment.closes)}."
            )
    written, rotla = config.assignments.get("written"), config.assignments.get("rotla")
    if written and rotla and rotla.status == "solved" and accepting(written):
        yield (
            "rotla is `solved`, and its solutions answer question 4 of written, whose late "
            f"window closes only at {_show(written.closes)}."
        )
    if written and rotla and rotla.status == "open" and now < written.due:
        yield (
            "rotla is `open`, and its starter and interface page give away most of question 4 of "
            f"written, which is due only at {_show(written.due)}. Keep rotla a `draft` until then."
        )


def _show(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M %Z}"
