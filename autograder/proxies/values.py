"""Values as JSON, for both ends of the channel. Nothing is unpickled or evaluated."""

import datetime
import sys
from collections.abc import Callable
from typing import Any

MOST_ITEMS, MOST_KEYS, DEEPEST = 100_000, 20_000, 100
LARGEST_INT = 2**62
COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
TIMES: dict[str, Any] = {name: getattr(datetime, name) for name in ("date", "datetime", "time")}
# Others' subclasses of these, such as Counter, cross as their base. A student's own are objects.
BASES = (int, float, str, bytes, dict, *COLLECTIONS.values())


class TooLarge(ValueError):
    def __init__(self) -> None:
        super().__init__(
            f"The limit is {MOST_ITEMS:,} items in all, {MOST_KEYS:,} in one set or dictionary, "
            f"and {DEEPEST} levels."
        )


def encode(value: Any, is_object: Callable[[Any], bool], other: Callable[[Any], Any]) -> Any:
    """`other` encodes whatever is no plain value, and whatever `is_object` picks out."""
    room = MOST_ITEMS

    def walk(value: Any, depth: int) -> Any:
        nonlocal room
        if (room := room - 1) < 0 or depth > DEEPEST:
            raise TooLarge
        kind = type(value)
        if value is None or kind is bool:
            return value
        if is_object(value):
            return other(value)
        base: Any = next((base for base in BASES if issubclass(kind, base)), None)
        # Through the base's own methods, which no subclass can have replaced.
        if base is int:
            number = int.__int__(value)
            return number if abs(number) < LARGEST_INT else ["int", hex(number)]
        if base in (float, str):
            return base.__getnewargs__(value)[0]
        if base is bytes:
            return ["bytes", bytes.hex(value)]
        if base in (dict, set, frozenset) and base.__len__(value) > MOST_KEYS:
            raise TooLarge
        if base is dict:
            return ["dict", [[walk(each, depth + 1) for each in pair] for pair in _items(value)]]
        if base:
            return [base.__name__, [walk(item, depth + 1) for item in base.__iter__(value)]]
        return _encode_library_value(value) or other(value)

    return walk(value, 0)


def _items(mapping: Any) -> Any:
    ordered = getattr(sys.modules.get("collections"), "OrderedDict", dict)
    return (ordered if issubclass(type(mapping), ordered) else dict).items(mapping)


def _encode_library_value(value: Any) -> list[Any] | None:
    kind = type(value)
    if kind in TIMES.values():
        return [kind.__name__, value.isoformat()]
    if kind is datetime.timedelta:
        return ["timedelta", [value.days, value.seconds, value.microseconds]]
    if kind is complex:
        return ["complex", [value.real, value.imag]]
    # These two are slow to import, and a program that has such a value has imported them.
    if kind is getattr(sys.modules.get("decimal"), "Decimal", None):
        return ["Decimal", str(value)]
    if kind is getattr(sys.modules.get("fractions"), "Fraction", None):
        return ["Fraction", [hex(value.numerator), hex(value.denominator)]]
    return None


def decode(data: Any, other: Callable[[str, Any], Any]) -> Any:
    """`other` gets the tag and the rest of what is no plain value. Bad data raises anything."""
    if not isinstance(data, list | dict):
        return data
    tag, rest = data
    if tag in ("dict", "set", "frozenset") and len(rest) > MOST_KEYS:
        raise TooLarge
    if tag in COLLECTIONS:
        return COLLECTIONS[tag](decode(item, other) for item in rest)
    if tag in TIMES:
        return TIMES[tag].fromisoformat(rest)
    match tag:
        case "dict":
            return {decode(key, other): decode(item, other) for key, item in rest}
        case "int":
            return int(rest, 16)
        case "bytes":
            return bytes.fromhex(rest)
        case "timedelta":
            return datetime.timedelta(*rest)
        case "complex":
            return complex(*rest)
        case "Decimal":
            from decimal import Decimal

            return Decimal(rest)
        case "Fraction":
            from fractions import Fraction

            return Fraction(*(int(part[:5000], 16) for part in rest))
    return other(tag, rest)
