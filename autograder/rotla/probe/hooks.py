"""Hooks into the student's RotLA classes, so that games can be watched with no logging."""

import contextlib
import itertools
import random
from collections.abc import Callable, Iterator
from typing import Any, Protocol

from autograder.rotla.names import ADVENTURERS, CREATURES
from autograder.sandbox.probe.crashes import InterfaceError
from autograder.sandbox.probe.student import StudentCode

KINDS = (*ADVENTURERS, *CREATURES)
HASH_ORDER = hash("order")  # follows PYTHONHASHSEED, so that the grader can vary it
TRIES = 12
FINAL = (
    InterfaceError,
    RecursionError,
    MemoryError,
    OSError,
)  # no set-up is tried again after these
SUMS = [first + second for first in range(1, 7) for second in range(1, 7)]


class Watcher(Protocol):
    def act(self, piece: Any, turn: Callable[..., Any], arguments: Any, keywords: Any) -> Any: ...

    def roll(self, fair: int) -> int: ...


class Hooks:
    """The hooks for one import of the student's package."""

    def __init__(self, student: StudentCode) -> None:
        self.student = student
        self.engine_class = student.find("rotla", "GameEngine")
        self.watcher: Watcher | None = None
        self.dice: Any = None
        self.other_dice_rolled = False
        self.rolls = 0
        self.real_rolls: list[str] = []  # the first few that the student's own dice gave
        self.real_rolls_wanted = 1
        self.retried = False
        self._chance = random.Random()
        self._serials = itertools.count()
        self._watched: dict[Any, Any] = {}  # each class's own `take_turn`, if it had one
        try:
            self._dice_class = student.find("rotla", "Dice")
        except Exception:  # missing Dice cost their own check, not the game's
            self._dice_class = type("Dice", (), {})
        self._dice_class.roll = self._roller()
        modules = [vars(module) for _, module in student.modules()]
        classes = {
            value: None
            for module in modules
            for value in module.values()
            if isinstance(value, type) and value.__module__ == module["__name__"]
        }
        # A base class is left alone if it would hide another base's hash, such as an Enum's.
        special = {
            base
            for kind in classes
            for index, base in enumerate(kind.__mro__)
            for later in kind.__mro__[index:-1]
            if "__hash__" in vars(later) or "__new__" in vars(later)
        }
        for kind in classes:
            if student.facts.get("may_use_sets", True) and kind not in special:
                self._hash_by_creation(kind)
        self._known_kinds = [kind for kind in classes if kind.__name__ in KINDS]

    def reseed(self, seed: int) -> None:
        """Make all that a game could draw on depend on `seed` alone."""
        self._chance.seed(seed + 1)
        self._serials = itertools.count()
        self.watcher = self.dice = None
        self.other_dice_rolled, self.rolls = False, 0
        self.real_rolls, self.real_rolls_wanted, self.retried = [], 1, False

    def new_engine(self, seed: int, tries: int = TRIES) -> Any:
        """If the set-up raises, try other seeds, so that an occasional crash fails only R3."""
        generator, self.student.part = random.Random(seed), ("setup",)
        try:
            self.dice = self._dice_class(generator)
        except Exception:
            self.dice = object.__new__(self._dice_class)
        try:
            return self.engine_class(generator, self.dice)
        except Exception as error:
            if tries == 1 or isinstance(error, FINAL):
                raise
        self.retried = True
        return self.new_engine(generator.getrandbits(40), tries - 1)

    @contextlib.contextmanager
    def aside(self) -> Iterator[None]:
        """Play another game meanwhile, which neither the watcher nor its dice notice."""
        saved = self.watcher, self.dice, self._chance, self.rolls, self.other_dice_rolled
        self.watcher, self._chance = None, random.Random(0)
        try:
            yield
        finally:
            self.watcher, self.dice, self._chance, self.rolls, self.other_dice_rolled = saved

    def watch(self, kind: Any) -> None:
        """Route a class's `take_turn` through the watcher. Instances may have `__slots__`."""
        if kind in self._watched:
            return
        original = kind.take_turn

        def take_turn(piece: Any, *arguments: Any, **keywords: Any) -> Any:
            if self.watcher is None:
                return original(piece, *arguments, **keywords)
            return self.watcher.act(piece, original, arguments, keywords)

        # If the process dies, this name in its last stack tells the grader who was acting.
        take_turn.__code__ = take_turn.__code__.replace(co_name=f"acting_{kind_of(kind)}")
        self._watched[kind] = vars(kind).get("take_turn")
        kind.take_turn = take_turn

    def watch_known_kinds(self) -> None:
        """Call before making an engine, which may keep its pieces' bound methods."""
        for kind in self._known_kinds:
            self.watch(kind)

    def unwatch(self) -> None:
        """Leave the classes as they were written."""
        while self._watched:
            kind, own = self._watched.popitem()
            if own:
                kind.take_turn = own
            else:
                del kind.take_turn

    def _roller(self) -> Callable[..., int]:
        real = getattr(self._dice_class, "roll", None)

        def roll(dice: Any = None, *arguments: Any, **keywords: Any) -> int:
            if arguments or keywords:
                raise InterfaceError(
                    "Call `roll()` with no arguments, and add any bonus after (R7)."
                )
            if real and self.rolls < self.real_rolls_wanted:  # so that the fields it sets exist
                with contextlib.suppress(Exception):
                    self.real_rolls.append(repr(real(dice))[:10])
            self.rolls += 1
            if dice is not self.dice:
                self.other_dice_rolled = True
            fair = SUMS[int(self._chance.random() * 36)]
            return self.watcher.roll(fair) if self.watcher else fair

        return roll

    def _hash_by_creation(self, kind: Any) -> None:
        """Order sets of these objects by the hash seed, and not by their addresses."""
        serials: dict[int, int] = {}

        def create(cls: Any, *arguments: Any, **keywords: Any) -> Any:
            instance = object.__new__(cls)
            serials[id(instance)] = hash((HASH_ORDER, next(self._serials)))
            return instance

        def by_serial(instance: Any) -> int:
            serial = serials.get(id(instance))
            return object.__hash__(instance) if serial is None else serial

        kind.__new__, kind.__hash__ = staticmethod(create), by_serial


def kind_of(kind: type) -> str:
    """The rules' name for a class, which may be a subclass of the one that the rules name."""
    for base in kind.__mro__:
        if base.__name__ in KINDS:
            return base.__name__
    return kind.__name__


def hooks_for(student: StudentCode, fresh: bool = False) -> Hooks:
    if fresh:
        student.forget("rotla")
    if "hooks" not in student.memory:
        student.memory["hooks"] = Hooks(student)
    hooks: Hooks = student.memory["hooks"]
    return hooks
