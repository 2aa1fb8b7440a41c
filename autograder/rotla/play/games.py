"""Has the probe play the student's games, in spite of pieces that hang and state that leaks."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from autograder.cases import Cases, derive_seed
from autograder.faults import Case, Crash, Request
from autograder.lab import Lab
from autograder.rotla.figures import RANGES, SPOTS, Figures
from autograder.rotla.names import ADVENTURERS, CREATURES
from autograder.rotla.record import Record, Replayable, read_record
from autograder.rotla.validation import OUTLINE, reading
from autograder.sandbox.explain import garbled
from autograder.sandbox.probe import StopKind
from autograder.sandbox.remote import TOTAL_SECONDS
from autograder.sandbox.shapes import Either

Scene = list[Any]  # the name of one of the probe's scenes, and its arguments
Item = TypeVar("Item")
ORDINARY: Scene = ["ordinary"]
DICE = {"rolls": [str], "repeats": bool}
SETUP = {"adventurers": [str], "creatures": [str], "rooms": [str]}
SURVEY = {
    "may_use_sets": bool,
    "idle_overrides": [str],
    "comments": [(str, int, str)],
    "classes": [(str, int, str)],
    "main": Either(None, {"statements": int, "calls": [str], "unwritten": bool}),
}
TURN_SECONDS = 0.01  # twice the slowest turn that the site promises to bear with
STARTS_A_ROOM = 44  # enough that a start room which is never drawn cannot be bad luck
CHUNK = 50
DEEPEST = 9  # a label has one digit for its level


class GamePlan(NamedTuple):
    """One game to be played."""

    case: Case
    scene: Scene
    turns: int


def plans(cases: Cases, batch: str, scenes: list[Scene], turns: int) -> list[GamePlan]:
    """A game for each scene, or in a replay just the one that is named."""
    return [
        GamePlan(case, scenes[(case.index or 0) % len(scenes)], turns)
        for case in cases(batch, len(scenes))
    ]


class Games:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.term = Figures(**lab.settings.figures)  # type: ignore[arg-type]
        # Kinds of piece that hung or ended the process. They sit out, so the rest can be judged.
        self.sitting_out: dict[str, Crash] = {}
        self.careful = lab.one_case_only  # whether games are watched in the slower way
        self._chunk = CHUNK
        self.starts: dict[Case, dict[str, Any]] = {}  # of the games that were played unwatched
        # The source is surveyed first, before any of it has run and could tamper with the probe.
        self.survey: dict[str, Any] | Crash
        try:
            self.survey = lab.ask("survey", SURVEY, 3)
        except Crash as crash:
            self.survey = crash
        self.may_use_sets = isinstance(self.survey, Crash) or self.survey["may_use_sets"]

    @cached_property
    def rooms(self) -> set[str]:
        """The labels of the program's rooms, right or wrong."""
        try:
            self.lab.load("GameEngine")
            return {key for key, _ in self.lab.ask("rooms", [(str, str)], seed=0, fresh=False)}
        except Crash:
            return set()

    @cached_property
    def levels(self) -> int:
        """How many levels the program's map has, if it is otherwise right, or else the term's."""
        depth = (len(self.rooms) - 1) // len(SPOTS)
        fits = 1 < depth <= DEEPEST and self.rooms == {*Figures(levels=depth).map.rooms}
        return depth if fits else self.term.levels

    @cached_property
    def share_state(self) -> bool:
        """Whether one game changes the next. If so, each is played on a fresh import, and the
        leak costs R22 alone."""

        def play(fresh: bool) -> Any:
            request = _staging(ORDINARY, 10, self.term) | {"seed": derive_seed("shared state")}
            try:
                return self._ask_alone("play", OUTLINE, request | {"fresh": fresh})
            except Crash:
                return None

        self.lab.load("GameEngine")
        with self.lab.story.paused():
            first = play(fresh=True)
            return first is not None and first != play(fresh=False) and first == play(fresh=True)

    def ask(self, operation: str, shape: Any, seed: int, **arguments: Any) -> Any:
        return self.lab.ask(operation, shape, seed=seed, fresh=self.share_state, **arguments)

    def ask_each(
        self,
        operation: str,
        shape: Any,
        cases: Sequence[Case],
        request: Callable[[int], dict[str, Any]],
    ) -> Iterator[Any]:
        """Each case's record. They are asked for in bulk, which is faster, until one crashes."""
        done, fresh = 0, self.share_state
        while done < len(cases):
            chunk = range(done, min(done + self._chunk, len(cases)))
            requests = [{"seed": cases[n].seed, "fresh": fresh} | request(n) for n in chunk]
            if self.sitting_out or len(requests) == 1:
                with cases[done]:
                    records = [self._ask_alone(operation, shape, requests[0], cases[done])]
            else:
                records = self._ask_in_bulk(operation, shape, requests)
            done += len(records)
            yield from records

    def play_each(
        self, games: Sequence[GamePlan], figures: Figures, **options: bool
    ) -> Iterator[tuple[Case, Replayable]]:
        """Each game's record. Read one only inside `validation.reading`."""
        cases, options = [game.case for game in games], {"careful": self.careful} | options
        requests = [_staging(game.scene, game.turns, figures) | options for game in games]
        wires = self.ask_each("play", OUTLINE, cases, requests.__getitem__)
        for case, request, wire in zip(cases, requests, wires, strict=False):
            whole = {"seed": case.seed, "fresh": self.share_state} | request
            if not options.get("as_handed_in"):
                whole["sitting_out"] = [*self.sitting_out]
            with case, reading([wire]):
                record = read_record(wire, Request("play", whole))
            yield case, record

    def play_again_carefully(self, case: Case, record: Replayable) -> Replayable:
        """The same game with every piece read after every step, as all are from now on."""
        self.careful = True
        if record.request.arguments["careful"]:
            return record
        request = Request("play", record.request.arguments | {"careful": True})
        wire = self._ask_alone("play", OUTLINE, request.arguments, case)
        with reading([wire]):
            return read_record(wire, request)

    def play(self, game: GamePlan, figures: Figures, **options: bool) -> Record:
        return next(self.play_each([game], figures, **options))[1]

    @cached_property
    def setups_wanted(self) -> int:
        rooms = len(Figures(levels=self.levels).map.underground)
        return max(STARTS_A_ROOM * rooms // self.term.creatures_of_each_kind, 300)

    def setups(self) -> Iterator[tuple[Case, dict[str, Any]]]:
        """Games before their first turn. Those that were played unwatched are not set up again."""
        cases = self.lab.cases("setups", self.setups_wanted)
        new = self.ask_each(
            "set_up", SETUP, [c for c in cases if c not in self.starts], lambda n: {}
        )
        for case in cases:
            start = self.starts.get(case) or next(new)
            if len(start["rooms"]) != len(start["adventurers"]) + len(start["creatures"]):
                raise garbled()
            yield case, start

    @cached_property
    def setup_crash(self) -> Crash | None:
        """What stops some set-ups, which R3 reports."""
        try:
            for _ in self.while_time_lasts(self.setups(), seconds=2, least=20):
                pass
        except Crash as crash:
            return crash
        return None

    def while_time_lasts(
        self, items: Iterator[Item], seconds: float | None, least: int, flag: bool = False
    ) -> Iterator[Item]:
        """Stop after `seconds` and `least` items. Fewer games cannot fail a correct program."""
        closing = self.lab.remote.seconds + (seconds or TOTAL_SECONDS)
        for count, item in enumerate(items, 1):
            yield item
            if count >= least and self.lab.remote.seconds > closing:
                if flag:
                    self.lab.flags.append("so slow that it was judged on fewer games")
                return

    def _ask_in_bulk(self, operation: str, shape: Any, requests: list[dict[str, Any]]) -> list[Any]:
        """The first few records: as many as the probe makes in a moment, or none after a crash."""
        seconds = 0.5 + max(map(_seconds, requests))
        try:
            records: list[Any] = self.lab.ask(
                "each", [shape], seconds, operation=operation, requests=requests
            )
        except Crash:
            self._chunk = 1
            return []
        if not 0 < len(records) <= len(requests):
            raise garbled()
        return records

    def _ask_alone(
        self, operation: str, shape: Any, request: dict[str, Any], case: Case | None = None
    ) -> Any:
        can_sit_out = operation == "play" and not request.get("as_handed_in")
        while True:
            if can_sit_out:
                request = request | {"sitting_out": [*self.sitting_out]}
            try:
                return self.lab.ask(operation, shape, _seconds(request), **request)
            except Crash as crash:
                as_one_hang(crash)
                if not can_sit_out or crash.piece not in {*ADVENTURERS, *CREATURES} - {
                    *self.sitting_out
                }:
                    raise
                self.sitting_out[crash.piece], crash.case = crash, case
                crash.message = f"while the {crash.piece} was acting: {crash.message}"


def as_one_hang(crash: Crash) -> None:
    """A loop is stopped on any of its lines, so the line cannot tell two hangs apart."""
    if crash.kind == StopKind.TIMEOUT:
        crash.cause = f"a hang {crash.piece}"


def _staging(scene: Scene, turns: int, figures: Figures) -> dict[str, Any]:
    return {
        "figures": {name: getattr(figures, name) for name in RANGES},
        "scene": scene,
        "turns": turns,
    }


def _seconds(request: dict[str, Any]) -> float:
    turns: int = request.get("turns", 0)
    return max(1.0, 0.4 + turns * TURN_SECONDS)
