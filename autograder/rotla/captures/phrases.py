"""Numbers and lists, as a person would write them in a sentence."""

from collections.abc import Iterable

MOST_LISTED = 6


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], last_word: str = "and") -> str:
    """As in "A, B and C". Of a long list, only the start is given."""
    names = [*items]
    if len(names) > MOST_LISTED:
        names[MOST_LISTED:] = [f"{len(names) - MOST_LISTED} more"]
    return f" {last_word} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
