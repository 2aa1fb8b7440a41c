"""What RotLA's checks of releases 1.0.0 and 1.1.0 use, and today's do not."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import pytest

from autograder.documents import comments, files, outline, readme, review, terms, topics
from autograder.faults import Case
from autograder.released import rules_of
from autograder.released.common import Adapter, FirstLab, adapt_arguments, provide
from autograder.rotla import boards, captures, record, validation
from autograder.rotla.figures import Figures
from autograder.rotla.play import batches, blame, games, runs, unwatched, verdicts
from autograder.rotla.referee import game, position, story, verdict
from autograder.rotla.review import flags

CHECKS = Path(__file__).parents[1] / "checks" / "rotla"
RUN_ONCE = runs.Runs.run
# Events that 1.0.0 counted: a Blinker landing in a room that holds one of these pieces.
JOININGS = {
    "A Blinker joining an Adventurer": slice(4),
    "A Blinker joining a Creature": slice(4, None),
}


def _play_unwatched(self: games.Games, count: int, turns: int) -> Iterator[verdict.GameSummary]:
    request = {"turns": turns, "start": False}
    played = self.ask_each(
        "count", unwatched.SUMMARY, self.lab.cases("setups", count), lambda n: request
    )
    return (verdict.GameSummary(*each[:3]) for each in played)


def _run(self: runs.Runs, *arguments: Any, tries: int = 1, **keywords: Any) -> runs.Run:
    return RUN_ONCE(self, *arguments[:3], **keywords)


def restore_names(values: dict[str, Any]) -> None:
    games.Games.play_unwatched = _play_unwatched  # type: ignore[attr-defined]
    runs.Runs.run = _run  # type: ignore[method-assign]
    provide("autograder.rotla.soundness", validation)
    provide("autograder.rotla.play.evidence", unseen=blame.unseen)
    provide("autograder.rotla.documents", __path__=[])
    for module in (files, outline, readme, terms, topics):
        provide(module.__name__.replace(".documents", ".rotla.documents"), module)
    provide("autograder.rotla.review.comments", comments)
    vars(flags).update(review_diagram=review.review_diagram)
    vars(games).update(Plan=games.GamePlan)
    vars(verdict).update(Summary=verdict.GameSummary)
    _restore_names_of_first_release(values)


def _restore_names_of_first_release(values: dict[str, Any]) -> None:
    term = Figures(**values)

    def positions(first: FirstRecord) -> Iterator[tuple[int, dict[str, Any], position.Position]]:
        for number, _, reached in position.positions(first.real, term):
            yield number, first["turns"][number - 1], reached

    provide("autograder.transcript", captures, parse=partial(captures.parse, figures=term))
    provide("autograder.referee", __path__=[])
    provide("autograder.referee.rules", rules_of(values))
    provide("autograder.referee.game", game, referee=lambda first: game.referee(first.real, term))
    provide("autograder.referee.story", story)
    provide(
        "autograder.referee.boards",
        judge_printed_board=partial(boards.judge_printed_board, rooms={*term.map.rooms}),
    )
    provide(
        "autograder.referee.record",
        *(record, position, validation, verdict),
        positions=positions,
        is_sound=lambda first: validation.is_well_formed(first.real),
    )
    provide(
        "autograder.checks.rotla.documents",
        *(files, readme, topics),
        readme_lines=_readme_lines,
        section=_section,
    )
    provide(
        "autograder.checks.rotla.games",
        games,
        GAME=validation.OUTLINE,
        STALEMATE=batches.STALEMATE,
        reading=lambda first: validation.reading([first.real]),
    )
    provide(
        "autograder.checks.rotla.trials",
        verdicts,
        Trials=verdicts.Verdicts,
        TOURS=22,
        visits=lambda room: 12 if room.endswith("-1-1") else len(term.map.exits[room]),
    )
    if not (CHECKS / "test_output.py").exists():  # or its checks would not be collected
        provide("autograder.checks.rotla.test_output", boards, test_renderer=_test_renderer)


def _readme_lines(work: files.Work) -> list[str]:
    template = work.settings.readme_template.splitlines()
    lines = files.find(work, "README.md")[1].splitlines()
    return [line for line in lines if line[:1] in "#" or line not in template]


def _section(lines: list[str], topic: topics.Topic | str) -> str:
    if isinstance(topic, str):
        topic = topics.Topic(f"\\w*(?i:{topic})\\w*", "(?!)")
    return readme.Readme("README.md", "\n".join(lines), "").section(topic)


def _test_renderer(first: "FirstGames") -> None:
    from autograder.checks.rotla.test_program import test_renderer

    test_renderer(first.real, verdicts.Verdicts(first.real, ()))


@pytest.fixture(scope="session")
def trials(verdicts: verdicts.Verdicts) -> "FirstTrials":
    return FirstTrials(verdicts)


def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> None:
    adapt_arguments(pyfuncitem, "rotla", lab=FirstLab, games=FirstGames)


class FirstRecord(dict[str, Any]):
    """A record and its turns were dictionaries."""

    def __init__(self, real: record.Record) -> None:
        super().__init__(real._asdict(), turns=[turn._asdict() for turn in real.turns])
        self.real = real


class FirstGames(Adapter):
    def __init__(self, real: games.Games) -> None:
        super().__init__(real)
        self.lab = FirstLab(real.lab)

    def ask_each(
        self, operation: str, shape: Any, cases: Iterable[Case], arguments: Callable[[Case], Any]
    ) -> Iterator[Any]:
        listed, counting = list(cases), operation == "count"
        shape, more = ((*shape, None), {"start": False}) if counting else (shape, {})
        for reply in self.real.ask_each(
            operation, shape, listed, lambda n: arguments(listed[n]) | more
        ):
            yield reply[:-1] if counting else reply

    def play(self, seed: int, scene: list[Any], turns: int, **options: bool) -> FirstRecord:
        case = self.lab.case or self.lab.whole("games")
        plan = games.GamePlan(Case(case.batch, case.index, seed), scene, turns)
        return FirstRecord(self.real.play(plan, self.term, **options))

    def run_program(self, seed: int, options: list[str], scenes: list[list[Any]]) -> dict[str, Any]:
        self.lab.load("GameEngine")
        request = {"seed": seed, "options": options, "scenes": scenes}
        ran = self.lab.ask("run_program", runs.RUN, 4, figures=self.lab.settings.figures, **request)
        played = [record.Played(*each) for each in ran["games"]]
        return {
            "output": ran["output"],
            "starts": [json.loads(each.start) for each in played],
            "endings": [each.ending for each in played],
            "game": ran["record"] and FirstRecord(record.read_record(ran["record"])),
        }


class FirstTrials(Adapter):
    def obeyed(self, rule: str, *evidence: str, batch: str = "") -> None:
        self.real.obeyed(
            rule, *(event for event in evidence if not self._joined(event)), batch=batch
        )

    def samples(self, batch: str, *evidence: str) -> list[SimpleNamespace]:
        return [_first_tally(tally) for tally in self.real.samples(batch, *evidence)]

    def _joined(self, event: str) -> bool:
        return event in JOININGS and any(
            blink.start != blink.end and blink.end in blink.others[JOININGS[event]]
            for tally in self.real.samples("games")
            for blink in tally.blinks
        )


def _first_tally(tally: verdict.Tally) -> SimpleNamespace:
    first = SimpleNamespace(**vars(tally))
    first.blinks = [(blink.start, blink.end) for blink in tally.blinks]
    first.sneaks = [meeting[:3] for meeting in tally.sneaks]
    first.towards = {
        company: [fork.joined for fork in tally.forks if fork.company == company]
        for company in ("an Adventurer", "a Creature")
    }
    return first
