"""Keeps a list, set or dictionary that has crossed the channel the same at both of its ends.

So `is`, and a change made by either side, mean what they would in one process.
"""

import operator
from collections.abc import Callable
from itertools import count
from typing import Any

# Each step compares them all with what they were, so only the latest are followed.
MOST_FOLLOWED, MOST_ITEMS = 20, 5_000


class Shared:
    """Each end numbers what it sends first: one with even numbers, and the other with odd."""

    def __init__(
        self, first: int, encode: Callable[[Any], Any], decode: Callable[[Any], Any]
    ) -> None:
        self._numbers, self._encode, self._decode = count(first, 2), encode, decode
        self._followed: dict[int, tuple[Any, Any]] = {}  # each, and how it was when last in step

    def send(self, value: Any) -> Any:
        data = self._encode(value)
        if not (isinstance(data, list) and data[0] in ("list", "set", "dict")):
            return data
        known = (number for number, (each, _) in self._followed.items() if each is value)
        number = next(known, 0) or next(self._numbers)
        self._follow(number, value, data)
        return ["shared", [number, data]]

    def receive(self, data: Any) -> Any:
        if not (isinstance(data, list) and data[0] == "shared"):
            return self._decode(data)
        number, value = int(data[1][0]), self._decode(data[1][1])
        if number in self._followed:
            ours = self._followed[number][0]
            # Only if it differs, or what is inside it would be replaced by copies.
            value = ours if self._encode(ours) == self._encode(value) else refill(ours, value)
        self._follow(number, value, self._encode(value))
        return value

    def changed(self) -> list[Any]:
        """Those that this end has changed since they were last in step."""
        return [each for each, last in self._followed.values() if self._differs(each, last)]

    def forget_the_oldest(self) -> None:
        followed = self._followed
        while len(followed) > MOST_FOLLOWED or (
            len(followed) > 2 and sum(len(each) for each, _ in followed.values()) > MOST_ITEMS
        ):
            del followed[next(iter(followed))]

    def _follow(self, number: int, value: Any, data: Any) -> None:
        self._followed.pop(number, None)
        is_flat = type(value) is list and {*map(type, value)} <= {int, float, str, bool}
        self._followed[number] = value, tuple(value) if is_flat else data

    def _differs(self, value: Any, last: Any) -> bool:
        if type(last) is tuple:  # which is far quicker than encoding a long list at every step
            return len(value) != len(last) or not all(map(operator.is_, value, last))
        return bool(self._encode(value) != last)


def refill(ours: Any, theirs: Any) -> Any:
    ours.clear()
    if type(theirs) is dict:
        for key, item in theirs.items():  # since a Counter's `update` would add
            ours[key] = item
    else:
        (ours.extend if type(theirs) is list else ours.update)(theirs)
    return ours
