"""Students' text: reading it however it was saved, and showing it harmlessly."""

import io
import math
import re
import sys
from collections.abc import Iterable
from contextlib import suppress

# A line that students may print at no cost: DEBUG, perhaps after punctuation or a colour code.
DEBUG_LINE = r"(?im)^(?:\x1b\[[\d;]{1,20}m|[^\w\n]|_)*debug.*\n"
# Control characters, text-direction overrides and lone surrogates. Tab and newline are harmless.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with newlines for line ends."""
    # Line ends that were converted twice have two carriage returns.
    return re.sub(r"\r\r?\n|\r", "\n", _decode(data))


def _decode(data: bytes) -> str:
    wide = data.count(0) > len(data) / 8
    if not wide:  # most files are UTF-8, and need not wait for the import
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    # Left to choose among them all, it takes text with box drawing or colour codes for Chinese.
    unmarked = "utf_16_le" if data[0] else "utf_16_be"
    encodings = ["utf_32", "utf_16", unmarked] if wide else ["utf_16", "cp1252"]
    best = from_bytes(data, cp_isolation=encodings, threshold=math.inf).best()
    return data.decode(errors="replace") if best is None else str(best)


def without_debugging(printed: str) -> str:
    return re.sub(DEBUG_LINE, "", f"{printed}\n").removesuffix("\n")


def without_colour(printed: str) -> str:
    return re.sub(r"\x1b\[[\d;:]*[A-Za-z]", "", printed)


def printable(text: str, limit: int = 300) -> str:
    """At most `limit` characters of `text`, with nothing that a terminal would obey."""
    if len(text) > limit:
        text = f"{text[:limit]}... [{len(text) - limit:,} more characters]"
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def print_any_letter() -> None:
    """A terminal that lacks a letter of someone's name is no reason to fail."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def module_name(path: str) -> str:
    """The name by which a file of Python is imported."""
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def first_few(names: list[str], most: int) -> str:
    """As in "A, B and 3 more". Unlike `listed`, a short list has only commas."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def listed(items: Iterable[object], last_word: str = "and", most: int = 6) -> str:
    """As in "A, B and C". Of a long list, only the start is given."""
    names = [*map(str, items)]
    if len(names) > most:
        names[most:] = [f"{len(names) - most} more"]
    return f" {last_word} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
