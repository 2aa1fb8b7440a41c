"""G6 to G11: what `guess` replies, in the middle of its range and at the ends."""

import re
from collections.abc import Iterator

from autograder.checks import check
from autograder.faults import Crash
from autograder.guessing_game.game import Game, show, staged
from autograder.guessing_game.limits import Limits, misses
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
REPLY = re.compile("|".join(map(words, (HIGH, LOW, RIGHT, WARMER, COLDER, OUT_OF_RANGE, OVER))))


def expect_exactly(game: Game, reply: str, expected: str) -> None:
    game.expect(words(reply) == words(expected), f"expected {expected!r}, but got {reply!r}")


def expect_returned(game: Game) -> None:
    printed = without_debugging(game.printed).splitlines()
    replies = [line for line in printed if REPLY.match(words(line))]
    game.expect(not replies, f"expected the reply to be returned, but {replies} was printed")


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
    game.expect(isinstance(reply, str), f"expected a string, but got {show(reply)}")
    direction, _ = two_parts(str(reply))
    game.expect(direction == words(hint), f"expected {hint!r}, but the reply is {reply!r}")


def expect_warmth(game: Game, reply: str, distance: int, before: int) -> None:
    expected = [] if distance == before else [WARMER if distance < before else COLDER]
    found = [hint for hint in (WARMER, COLDER) for _ in range(words(reply).count(words(hint)))]
    wanted = (
        f"the second line {expected[0]!r}" if expected else "no second line at an equal distance"
    )
    has_a_first_line = words(reply) and not words(reply).startswith(words("Getting"))
    _, stray = two_parts(reply)
    is_right = found == expected and has_a_first_line and not stray
    game.expect(is_right, f"expected {wanted}, but the reply is {reply!r}")
    game.expect_fields(differential=distance)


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
        # Above 256, `is` and `==` differ. And a distance may be greater than the answer.
        for top, target, row in (*games, (1000, 500, [-300, 300]), (1000, 3, [900, 996, 800])):
            game.stage(target, top)
            before = top
            for offset in row[: limits.before_the_last]:
                expect_warmth(game, game.guess(target + offset), abs(offset), before)
                before = abs(offset)
    for game, maximum, answer, guess in at_the_ends(lab, limits, right=False):
        if not refuses(reply := game.guess(guess)):
            expect_warmth(game, reply, abs(guess - answer), maximum)


@check("G8", "game", task=3, share=3)
def test_right_guess(lab: Lab, limits: Limits) -> None:
    """The right guess returns Congratulation, counts, and ends the game"""

    def expect_a_win(game: Game, answer: int, at_an_end: bool = False) -> None:
        before = game["num_guesses_taken"]
        game.expect(isinstance(before, int), "expected `num_guesses_taken` to be an integer")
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
        differential, before = game["differential"], game["num_guesses_taken"]
        game.expect(isinstance(before, int), "expected `num_guesses_taken` to be an integer")
        expect_exactly(game, without(game.guess(guess), TOO_MANY), out_of_range(maximum))
        game.expect_fields(differential=differential, num_guesses_taken=before + 1, game_over=False)

    for game, maximum, answer in staged(lab, "range", 1):
        game.guess(answer + 7)
        usual = without(game.guess(answer + 9), TOO_MANY)
        for guess in (-1, maximum + 1, -maximum, -answer, maximum * 3, 10**12):
            game.stage(answer).guess(answer + 7)
            expect_a_refusal(game, guess, maximum)
            expect_exactly(game, without(game.guess(answer + 9), TOO_MANY), usual)
        game.stage(answer)
        for _ in range(limits.before_the_last):
            expect_a_refusal(game, -2, maximum)
        expect_a_refusal(Game(lab, 12_345_678, case=game.case).stage(answer), -1, 12_345_678)
    for game, maximum, answer, _ in at_the_ends(lab, limits, right=True):
        for guess in (-1, maximum + 1):
            expect_a_refusal(game.stage(answer), guess, maximum)
    for right in (True, False):
        for game, _, _, guess in at_the_ends(lab, limits, right):
            game.expect(not refuses(game.guess(guess)), f"expected {guess} to be in range")


@check("G10", "game", task=5, share=4)
def test_last_guess(lab: Lab, limits: Limits) -> None:
    """A game ends after $max_guesses guesses, and is won if the last is right"""
    limit = limits.limit
    for game, maximum, answer in staged(lab, "limit", 1):
        if limits.played and limits.played != limit:
            for guess in misses(answer, limits.played):
                game.guess(guess)
            problem = f"expected a game to allow {limit} guesses, but it allows {limits.played}"
            game.expect(False, problem + limits.flag(limits.played))
        wrong = misses(answer, max(limit - 1, 1))
        lasts = [answer + 1, answer, answer - 38, wrong[-1], 0, maximum, maximum + 1, -1]
        for last in lasts:
            # Compare with this guess's reply earlier in a game, which other rules check.
            game.stage(answer).guess(wrong[-1])
            usual, won = game.guess(last), game["game_over"]
            differential, counts = game["differential"], game["num_guesses_taken"] == 2
            if refuses(usual) and not counts:
                continue
            game.stage(answer)
            for count, guess in enumerate([wrong[-1]] * len(wrong) if last == 0 else wrong, 1):
                allowed = not says(game.guess(guess), TOO_MANY)
                game.expect(allowed, f"expected guess {count} of {limit} to be allowed")
                game.expect_fields(num_guesses_taken=count, game_over=False)
            reply = game.guess(last)
            expect_exactly(game, reply, usual if last == answer else f"{usual}\n{TOO_MANY}")
            game.expect_fields(game_over=won or last != answer)
            if counts:
                game.expect_fields(num_guesses_taken=limit)
            if last != answer and not refuses(usual) and differential == abs(last - answer):
                game.expect_fields(differential=differential)


@check("G11", "game", task=5, share=3)
def test_after_the_end(lab: Lab, limits: Limits) -> None:
    """is_game_over reports the state, and a guess after the end changes nothing"""
    for game, maximum, answer in staged(lab, "over", 1):
        lost = misses(answer, limits.limit)
        for guesses in ([answer], lost, [*lost[:-1], answer], [lost[0], answer]):
            game.stage(answer)
            for guess in guesses:
                over, field = game.call("is_game_over"), game["game_over"]
                game.expect(over == field, f"expected `is_game_over()` to be {show(field)}")
                game.guess(guess)
            if not game["game_over"]:  # G8 and G10 check that the last guess did this
                game["game_over"] = True
            fields = ("answer", "differential", "max", "num_guesses_taken", "game_over")
            before = {field: game[field] for field in fields}
            for guess in (answer, answer + 20, -5, 0, maximum + 1):
                game.expect(game.call("is_game_over") == 1, "expected `is_game_over()` to be True")
                expect_exactly(game, game.guess(guess), OVER)
                game.expect_fields(**before)
