"""Measures how long a class's games last and which games it can set up.

The checks stay within these limits, so that a mistake in them fails only its own rule.
"""

import contextlib

from autograder.faults import Crash, Failure
from autograder.guessing_game.figures import Figures
from autograder.guessing_game.game import Game
from autograder.lab import Lab

SMALL_MAXIMA = (0, 1, 2)
# Python keeps one object for each small integer (up to 1024 in 3.15), so `is` passes for `==` on
# those. Every number that the probe is sent arrives as a new object, as from `int(input())`.
LARGE_MAXIMUM = 5000
LONGEST_GAME = 30


def misses(answer: int, count: int) -> list[int]:
    """Different wrong guesses, on either side of an answer that is far from the ends."""
    return [answer + (35 - n) * (-1) ** n for n in range(count)]


class Limits:
    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self.term = Figures(**lab.settings.figures).max_guesses  # type: ignore[arg-type]
        # The probe holds one game at a time, so measuring later would replace a check's own game.
        with lab.story.paused():
            self.constant, self.played, self.ends = self._constant(), self._played(), self._ends()
            # G8, G9 and G10 report these. The other checks avoid the reply, where they can.
            self.crashes_on_a_win = self._crashes([50])
            self.crashes_out_of_range = self._crashes([-1, 101])
            self.crashes_on_a_loss = self._crashes(misses(50, self.limit))

    def _constant(self) -> int | None:
        """The class's own limit, if it has one that a game can be played to."""
        with contextlib.suppress(Failure):
            value = Game(self._lab, 50)["MAX_GUESSES_ALLOWED"]
            return value if type(value) is int and 0 < value <= LONGEST_GAME else None
        return None

    def _played(self) -> int | None:
        """The number of the wrong guess that ends a game, if any does."""
        with contextlib.suppress(Failure):
            game = Game(self._lab, 100).stage(50)
            for count, guess in enumerate(misses(50, LONGEST_GAME), 1):
                game.guess(guess)
                if game["game_over"]:
                    return count
        return None

    def _crashes(self, guesses: list[int]) -> bool:
        try:
            game = Game(self._lab, 100).stage(50)
            for guess in guesses:
                game.guess(guess)
        except Crash:
            return True
        return False

    @property
    def limit(self) -> int:
        """The limit that G10 expects. A class that obeys its own wrong constant fails only G1."""
        return self.constant if self.constant and self.constant == self.played else self.term

    @property
    def before_the_last(self) -> int:
        """How many guesses can be made without using the last one, which is G10's concern."""
        return max(min(self.term, self.constant or self.term, self.played or self.term) - 1, 2)

    def flag(self, found: object) -> str:
        """If `found` is the handout's limit and not the term's, flag that and return a remark."""
        if found != Figures().max_guesses or found == self.term:
            return ""
        self._lab.flags.append("plays by the handout's max_guesses, not this term's")
        return f" (the original handout allowed {found}, and this term allows {self.term})"

    def _ends(self) -> list[tuple[int, int, int]]:
        """Each maximum, answer and guess that are at or beside the ends of their ranges.

        Games that cannot be set up are left out, since G3 and G5 report them.
        """
        found = []
        for maximum in (*SMALL_MAXIMA, LARGE_MAXIMUM):
            numbers = sorted({0, min(1, maximum), max(maximum - 1, 0), maximum})
            with contextlib.suppress(Failure):
                game = Game(self._lab, 50).stage(5).start(maximum)
                for answer in reversed(numbers):
                    game.stage(answer).expect_fields(max=maximum)
                    found += [(maximum, answer, guess) for guess in numbers]
        return found
