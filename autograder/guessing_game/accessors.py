"""Watches whether a class's methods go through its properties."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

METHODS = ("new_game", "guess", "is_game_over")
Place = tuple[str, int]  # a file and a line


class Watch:
    """Makes `spy`, a subclass that logs which attributes each method and property touches.

    Backing fields may have any name, so they are taken to be what a mutator writes and its
    accessor reads. A field that changes with no call of its mutator was bypassed too.
    """

    def __init__(self, kind: Any, fields: list[str], folder: str) -> None:
        self._kind, self._fields, self._folder = kind, fields, folder + os.sep
        self._stack: list[str] = []  # the methods and properties that are running, innermost last
        # For each of those, where it first touched each attribute.
        self._reads: dict[str, dict[str, Place]] = defaultdict(dict)
        self._writes: dict[str, dict[str, Place]] = defaultdict(dict)
        self._started = self._mutated = False
        self._found: dict[tuple[str, str], Place] = {}

        def get(game: Any, name: str) -> Any:
            return self._touch(self._reads, name, kind.__getattribute__, game, name)

        def put(game: Any, name: str, value: Any) -> None:
            self._mutated |= name in fields
            self._touch(self._writes, name, kind.__setattr__, game, name, value)

        def construct(game: Any, *arguments: Any) -> None:
            self._within("__init__", kind.__init__, game, *arguments)

        members = {"__init__": construct, "__getattribute__": get, "__setattr__": put}
        watched = {name: self._watched(name) for name in METHODS}
        home = {"__module__": kind.__module__}  # so that its AttributeErrors are the student's
        self.spy = type(kind)(kind.__name__, (kind,), members | watched | home)

    def bypasses(self, game: Any) -> list[list[Any]]:
        for field in self._fields:  # so that every mutator has been seen at work
            setattr(game, field, getattr(game, field))
            backing = (self._reads[field].keys() & self._writes[field].keys()) - {*self._fields}
            for method in METHODS:
                for touched in (self._reads[method], self._writes[method]):
                    for name in sorted(backing.intersection(touched)):
                        self._found[method, field] = touched[name]
        return sorted([*which, *place] for which, place in self._found.items())

    def _touch(self, log: dict[str, dict[str, Place]], name: str, *call: Any) -> Any:
        if self._stack and name not in log[self._stack[-1]]:
            frame = sys._getframe(2)
            file = frame.f_code.co_filename.removeprefix(self._folder)
            log[self._stack[-1]][name] = file, frame.f_lineno
        return self._within(name, *call) if name in self._fields else call[0](*call[1:])

    def _within(self, name: str, action: Callable[..., Any], *arguments: Any) -> Any:
        self._stack.append(name)
        try:
            return action(*arguments)
        finally:
            self._stack.pop()

    def _watched(self, method: str) -> Callable[..., Any]:
        def watcher(game: Any, *arguments: Any, **keywords: Any) -> Any:
            action = partial(getattr(self._kind, method), game)
            if self._stack:
                return action(*arguments, **keywords)
            before = {f: getattr(game, f) for f in self._fields} if self._started else {}
            self._mutated = False
            result = self._within(method, action, *arguments)
            self._started = True
            if not self._mutated:  # one mutator may well set another field
                changed = (f for f in before if getattr(game, f) != before[f])
                self._found.update({(method, field): ("", 0) for field in changed})
            return result

        return watcher
