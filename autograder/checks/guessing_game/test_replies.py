"""G6 to G11: what `guess` replies, in the middle of its range and at the ends."""

import re
from collections.abc import Iterator

from autograder.checks import check
from autograder.faults import Crash
from autograder.guessing_game.game import Game, show, staged
from autograder.guessing_game.limits import LARGE_MAXIMUM, Limits, misses
from autograder.guessing_game.wording import (
    COLDER,
    HIGH,
    LOW,
    OUT_OF_RANGE,
    OVER,
    RIGHT,
    TOO_MANY,
    WARMER,
    out_of_range,
    refuses,
    says,
    without,
    words,
)
from autograder.lab import Lab
from autograder.text import without_debugging

# Each row is one game's guesses, as offsets from the answer.
WARMTH = [
    [30, 20, 25, 22, 1, 2, 1, 3, 3, 2, 4],
    [-30, -35, -33, -2, -3, 3, -1, 1, -2, -1, -1],
    [10, -11, 10, -9, 12],
    [5, 5, -5, 6, -6],
    [1, 2, 1],
]
# A maximum, an answer and offsets: large distances that are equal, and ones above the answer.
FAR_APART = [(LARGE_MAXIMUM, 2500, [-2000, 2000, 2000]), (LARGE_MAXIMUM, 3, [4000, 4996, 3000])]
HUGE_MAXIMUM = 1_234_567  # which the format `g` would write with an exponent
REPLY = re.compile("|".join(map(words, (HIGH, LOW, RIGHT, WARMER, COLDER, OUT_OF_RANGE, OVER))))


def warmth(distance: int, before: int) -> list[str]:
    return [] if distance == before else [WARMER if distance < before else COLDER]


def right_reply(maximum: int, answer: int, guess: int, before: int) -> str:
    """The reply that G6 to G9 ask for, when `differential` is `before`."""
    if guess == answer:
        return RIGHT
    if not 0 <= guess <= maximum:
        return out_of_range(maximum)
    return "\n".join([HIGH if guess > answer else LOW, *warmth(abs(guess - answer), before)])


def expect_exactly(game: Game, reply: str, expected: str, *excused: str) -> None:
    """An `excused` reply may be wrong, but only by a slip that another rule reports."""
    accepted = words(reply) in map(words, (expected, *excused))
    game.expect_result(accepted, f"expected the reply {expected!r}")


def expect_returned(game: Game) -> None:
    printed = without_debugging(game.printed).splitlines()
    replies = "\n".join(line for line in printed if REPLY.match(words(line)))
    problem = f"expected `guess` to return its reply and not print it, but it printed {replies!r}"
    game.expect(not replies, problem)


def two_parts(reply: str) -> tuple[str, str]:
    """The first line's words, which G6 judges, and any stray words below, which G7 judges."""
    rest = without(reply, WARMER, COLDER, TOO_MANY)
    first, _, below = rest.partition("\n")
    if words(first) in (words(HIGH), words(LOW)):
        return words(first), words(below)
    return words(rest), ""


def expect_hint(game: Game, answer: int, guess: int, reply: object) -> None:
    hint = HIGH if guess > answer else LOW
    expect_returned(game)
    game.expect_result(isinstance(reply, str), "expected a string")
    direction, _ = two_parts(str(reply))
    game.expect_result(direction == words(hint), f"expected the first line to be {hint!r}")


def expect_warmth(game: Game, reply: str, distance: int, before: int, is_first: bool) -> None:
    expected = warmth(distance, before)
    found = [hint for hint in (WARMER, COLDER) for _ in range(words(reply).count(words(hint)))]
    has_a_first_line = words(reply) and not words(reply).startswith(words("Getting"))
    _, stray = two_parts(reply)
    compared = f"`max` is {before}" if is_first else f"the one before was {before} away"
    guess = f"this {'first ' if is_first else ''}guess is {distance} away from the answer"
    wanted = f"just {expected[0]!r} on a second line" if expected else "a reply of one line"
    is_right = found == expected and has_a_first_line and not stray
    game.expect_result(is_right, f"{guess}, and {compared}. Expected {wanted}")
    game.expect_fields(differential=distance)


def guesses_taken(game: Game) -> int:
    taken = game["num_guesses_taken"]
    problem = f"expected `num_guesses_taken` to be an integer, but it is {show(taken)}"
    game.expect(isinstance(taken, int), problem)
    return int(taken)


def at_the_ends(lab: Lab, limits: Limits, right: bool) -> Iterator[tuple[Game, int, int, int]]:
    """Staged games, each with its maximum, its answer and a guess that is right or is not."""
    for game, _, _ in staged(lab, "ends", 1):
        for maximum, answer, guess in limits.ends:
            if (guess == answer) == right:
                yield game.stage(answer, maximum), maximum, answer, guess


@check("G6", "game", task=3, share=4)
def test_high_and_low(lab: Lab, limits: Limits) -> None:
    """guess returns Too High or Too Low, and prints nothing"""
    for game, _, answer in staged(lab, "high-low", 1):
        for offsets in ([1, -1], [-1, 1], [33, -33], *WARMTH[:2]):
            game.stage(answer)
            for guess in (answer + offset for offset in offsets[: limits.before_the_last]):
                expect_hint(game, answer, guess, game.call("guess", guess))
    for game, _, answer, guess in at_the_ends(lab, limits, right=False):
        reply = game.call("guess", guess)
        if not refuses(str(reply)):  # G9 tries the same guesses
            expect_hint(game, answer, guess, reply)
    # G8 to G11 check the wording of the other replies, and accept them printed. So only this
    # check requires that they be returned.
    for game, _, answer in staged(lab, "returned", 1):
        for guesses in ([answer, answer], [-1], misses(answer, limits.limit)):
            game.stage(answer)
            for guess in guesses:
                try:
                    game.call("guess", guess)
                except Crash:
                    return
                expect_returned(game)


@check("G7", "game", task=4, share=5)
def test_warmer_and_colder(lab: Lab, limits: Limits) -> None:
    """The second line compares the distance with the last one"""
    for game, maximum, answer in staged(lab, "warmth", 1):
        games = [(maximum, answer, row) for row in WARMTH]
        for top, target, row in (*games, *FAR_APART):
            game.stage(target, top)
            before = top
            for count, offset in enumerate(row[: limits.before_the_last]):
                expect_warmth(game, game.guess(target + offset), abs(offset), before, count == 0)
                before = abs(offset)
    for game, maximum, answer, guess in at_the_ends(lab, limits, right=False):
        if not refuses(reply := game.guess(guess)):
            expect_warmth(game, reply, abs(guess - answer), maximum, is_first=True)


@check("G8", "game", task=3, share=3)
def test_right_guess(lab: Lab, limits: Limits) -> None:
    """The right guess returns Congratulation, counts, and ends the game"""

    def expect_a_win(game: Game, answer: int, at_an_end: bool = False) -> None:
        before = guesses_taken(game)
        reply = game.guess(answer)
        if not (at_an_end and refuses(reply)):
            expect_exactly(game, reply, RIGHT)
            game.expect_fields(game_over=True, num_guesses_taken=before + 1)

    for game, _, answer in staged(lab, "right", 1):
        for wrong in range(limits.before_the_last):
            game.stage(answer)
            for guess in misses(answer, wrong):
                game.guess(guess)
            expect_a_win(game, answer)
    for game, _, answer, _ in at_the_ends(lab, limits, right=True):
        expect_a_win(game, answer, at_an_end=True)


@check("G9", "game", task=5, share=4)
def test_out_of_range(lab: Lab, limits: Limits) -> None:
    """A guess out of range says so, uses up a guess and leaves differential alone"""

    def expect_a_refusal(game: Game, guess: int, maximum: int) -> None:
        differential, before = game["differential"], guesses_taken(game)
        expect_exactly(game, without(game.guess(guess), TOO_MANY), out_of_range(maximum))
        game.expect_fields(differential=differential, num_guesses_taken=before + 1, game_over=False)

    for game, maximum, answer in staged(lab, "range", 1):
        game.guess(answer + 7)
        usual = without(game.guess(answer + 9), TOO_MANY)
        for guess in (-1, maximum + 1, -maximum, -answer, maximum * 3, 10**12):
            game.stage(answer).guess(answer + 7)
            expect_a_refusal(game, guess, maximum)
            reply = without(game.guess(answer + 9), TOO_MANY)
            expect_exactly(game, reply, right_reply(maximum, answer, answer + 9, 7), usual)
        game.stage(answer)
        for _ in range(limits.before_the_last):
            expect_a_refusal(game, -2, maximum)
        if limits.ends:  # or else no game can be started, which G5 reports
            # Not staged, since without a mutator a chosen answer would never come up.
            huge = Game(lab, HUGE_MAXIMUM, case=game.case).start(HUGE_MAXIMUM)
            huge.arrange(differential=HUGE_MAXIMUM, num_guesses_taken=0, game_over=False)
            expect_a_refusal(huge, -1, HUGE_MAXIMUM)
    for game, maximum, answer, _ in at_the_ends(lab, limits, right=True):
        for guess in (-1, maximum + 1):
            expect_a_refusal(game.stage(answer), guess, maximum)
    for right in [False] if limits.crashes_on_a_win else [True, False]:
        for game, maximum, answer, guess in at_the_ends(lab, limits, right):
            expected = right_reply(maximum, answer, guess, maximum)
            problem = f"a guess of {guess} is in range. Expected the reply {expected!r}"
            game.expect_result(not refuses(game.guess(guess)), problem)


def expect_a_last_guess(game: Game, limit: int, maximum: int, answer: int, last: int) -> None:
    wrong = misses(answer, limit - 1)
    if last == 0:  # a guess that is repeated counts too
        wrong = wrong[-1:] * len(wrong)
    # First see how this guess is taken early in a game. A slip that shows there too is reported
    # by another rule, and is excused here. What the rules ask for is always accepted.
    game.stage(answer, maximum)
    for guess in wrong[-1:]:
        game.guess(guess)
    taken = game["num_guesses_taken"]
    usual = without(game.guess(last), TOO_MANY)
    ends, counts = game["game_over"], game["num_guesses_taken"] != taken
    keeps_distance = game["differential"] == abs(last - answer)
    if refuses(usual) and not counts:
        return

    game.stage(answer)
    for count, guess in enumerate(wrong, 1):
        problem = f"this is only guess {count} of {limit}. Expected no {TOO_MANY!r} yet"
        game.expect_result(not says(game.guess(guess), TOO_MANY), problem)
        game.expect_fields(num_guesses_taken=count, game_over=False)
    right = right_reply(maximum, answer, last, abs(wrong[-1] - answer) if wrong else maximum)
    right += "" if last == answer else f"\n{TOO_MANY}"
    is_a_miss = last != answer or not (ends or says(usual, RIGHT))  # as this class sees it
    excused = f"{usual}\n{TOO_MANY}" if is_a_miss else usual
    problem = f"this is guess {limit} of {limit}. Expected the reply {right!r}"
    game.expect_result(words(game.guess(last)) in (words(right), words(excused)), problem)
    if ends or last != answer:
        game.expect_fields(game_over=True)
    if counts:
        game.expect_fields(num_guesses_taken=limit)
    if keeps_distance and last != answer and 0 <= last <= maximum:
        game.expect_fields(differential=abs(last - answer))


@check("G10", "game", task=5, share=4)
def test_last_guess(lab: Lab, limits: Limits) -> None:
    """A game ends after $max_guesses guesses, and is won if the last is right"""
    limit = limits.limit
    for game, maximum, answer in staged(lab, "limit", 1):
        if limits.played and limits.played != limit:
            game.stage(50, 100)  # the game in which that was measured
            for guess in misses(50, limits.played):
                game.guess(guess)
            problem = f"expected a game to allow {limit} guesses, but it allows {limits.played}"
            game.expect(False, problem + limits.flag(limits.played))
        again = misses(answer, limit - 1)[-1:]
        outside = [] if limits.crashes_out_of_range else [maximum + 1, -1]
        for last in (answer + 1, answer - 38, *again, 0, maximum, *outside):
            expect_a_last_guess(game, limit, maximum, answer, last)
        if not limits.crashes_on_a_win:
            expect_a_last_guess(game, limit, maximum, answer, answer)
            expect_a_last_guess(game, limit, LARGE_MAXIMUM, 2500, 2500)


@check("G11", "game", task=5, share=3)
def test_after_the_end(lab: Lab, limits: Limits) -> None:
    """is_game_over reports the state, and a guess after the end changes nothing"""

    def expect_the_state(game: Game) -> None:
        over, field = game.call("is_game_over"), game["game_over"]
        problem = f"`game_over` is {show(field)}. Expected `is_game_over()` to agree with it"
        game.expect_result(over == field, problem)

    for game, maximum, answer in staged(lab, "over", 1):
        lost = misses(answer, limits.limit)
        wins = [[answer], [*lost[:-1], answer], [lost[0], answer]]
        endings = [] if limits.crashes_on_a_win else wins
        for guesses in endings if endings and limits.crashes_on_a_loss else [*endings, lost]:
            game.stage(answer)
            for guess in guesses:
                expect_the_state(game)
                game.guess(guess)
            if not game["game_over"]:  # G8 and G10 check that the last guess did this
                game["game_over"] = True
                game.expect_fields(game_over=True)
            fields = ("answer", "differential", "max", "num_guesses_taken", "game_over")
            before = {field: game[field] for field in fields}
            for guess in (answer, answer + 20, -5, 0, maximum + 1):
                expect_the_state(game)
                expect_exactly(game, game.guess(guess), OVER)
                game.expect_fields(**before)
