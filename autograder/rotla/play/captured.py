"""Judges a captured run beside the program that is said to have printed it.

A program that finishes no game cannot have printed the file, which then earns nothing. A mistake
that the program makes too has already been charged to the program, and costs nothing more.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property

from autograder.faults import Crash, Failure
from autograder.rotla.captures import Finding, Transcript, judge_multiple, judge_single, parse
from autograder.rotla.play.runs import Run, Runs
from autograder.rotla.play.verdicts import Verdicts
from autograder.rotla.rules import RULES

SHOWN = 5


class Captured(ABC):
    def __init__(self, path: str, text: str, verdicts: Verdicts, runs: Runs) -> None:
        self._path, self._text, self._verdicts, self._runs = path, text, verdicts, runs

    def expect(self, topic: str, excused: Callable[[], bool] = lambda: False) -> None:
        """`excused` says whether another check has been charged with all of this topic."""
        found = [each for each in self._findings if each.topic in (topic, "unreadable")]
        if found and (found[0].topic == "unreadable" or not excused()):
            lines = [f"{self._path}, line {f.line} ({f.rule}): {f.message}" for f in found[:SHOWN]]
            if len(found) > SHOWN:
                lines.append(f"and {len(found) - SHOWN} more")
            raise Failure(
                "\n".join(lines), cause=self._path if found[0].topic == "unreadable" else ""
            )
        try:
            self._require_that_it_could_be_made()
        except Failure as failure:
            message = f"{self._path} must come from your program, which cannot print it: {failure}"
            raise Failure(message, cause=failure.cause or self._path) from None

    @cached_property
    def _findings(self) -> list[Finding]:
        found = self._judge(parse(self._text, self._verdicts.term))
        if not found or found[0].topic == "unreadable":
            return found
        try:
            own = self._judge_as_its_own(self._text)
            printed = {
                each.slip
                for staged, run in enumerate(self._printed())
                for each in self._judge_as_its_own(run.output)
                if not (staged and each.topic == "play")
            }
        except Failure:
            return found
        # A file from another program may have more faults by this program's figures than by the
        # term's. Those are not held against it.
        topics = {each.topic for each in found}
        return [
            each for each in own if each.topic in topics and not self._is_charged(each, printed)
        ]

    def _judge_as_its_own(self, text: str) -> list[Finding]:
        return self._judge(parse(self._runs.reworded(text), self._verdicts.figures))

    def _is_charged(self, finding: Finding, printed: set[str]) -> bool:
        rules = finding.rule, *RULES[finding.rule].lookalikes
        if finding.slip in printed or finding.topic != "play":
            return finding.slip in printed
        verdicts = self._verdicts
        by_the_map = "R1" in rules and verdicts.has_wrong_doors
        return by_the_map or verdicts.broke(*rules) or verdicts.leaves_pieces_behind

    @abstractmethod
    def _judge(self, transcript: Transcript) -> list[Finding]: ...

    @abstractmethod
    def _printed(self) -> Iterable[Run]:
        """The program's own runs of this kind, which other checks judge.

        All but the first are staged, so their boards do not keep the rules of play.
        """

    @abstractmethod
    def _require_that_it_could_be_made(self) -> None: ...


class CapturedGame(Captured):
    def _judge(self, transcript: Transcript) -> list[Finding]:
        return judge_single(transcript)

    def _printed(self) -> Iterable[Run]:
        return self._runs.single_games()

    def _require_that_it_could_be_made(self) -> None:
        self._runs.plain_game()


class CapturedRuns(Captured):
    def _judge(self, transcript: Transcript) -> list[Finding]:
        return judge_multiple(transcript)

    def _printed(self) -> Iterable[Run]:
        return [self._runs.multiple_run()]

    def _require_that_it_could_be_made(self) -> None:
        self._runs.require_a_game()
        # A crash that stops `--runs` is charged for afterwards, by the share that it stops.
        with suppress(Crash):
            self._runs.multiple_run()
