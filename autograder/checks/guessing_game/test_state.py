"""G1 to G5: the class, its fields and a new game."""

from collections import Counter
from itertools import pairwise

from autograder.checks import check, fails, require
from autograder.faults import Crash, Failure
from autograder.guessing_game.game import Game, show, staged
from autograder.guessing_game.limits import SMALL_MAXIMA, Limits
from autograder.lab import Lab
from autograder.odds import expect_counts, expect_share
from autograder.sandbox.explain import source_line

PROPERTIES = ["answer", "game_over", "differential", "max", "num_guesses_taken"]
# In an order in which a mutator that validates accepts them.
SETTINGS = [
    {"max": 90, "answer": 17, "differential": 23, "num_guesses_taken": 2, "game_over": True},
    {"game_over": False, "answer": 90, "differential": 90, "num_guesses_taken": 0},
    {"answer": 0},
]
# A maximum, how many of its answers are counted together, and how many are drawn.
RANGES = [(1, 1, 1500), (9, 1, 1500), (149, 30, 1500), (1999, 1000, 200)]


@check("G1", "game", task=1, share=2)
def test_constant(lab: Lab, limits: Limits) -> None:
    """GuessingGame can be created, and allows $max_guesses guesses"""
    game = Game(lab, 50)
    found = game["MAX_GUESSES_ALLOWED"]
    problem = f"expected `MAX_GUESSES_ALLOWED` to be {limits.term}, but it is {show(found)}"
    game.expect(found == limits.term, problem + limits.flag(found))
    generator = game["generator"]
    problem = f"expected the constructor to set `generator`, but it is {show(generator)}"
    game.expect(generator, problem)
    if lab.remote.import_crashes:
        raise lab.remote.import_crashes[0]


@check("G2", "game", task=2, share=2)
def test_fields(lab: Lab) -> None:
    """A game has the six fields"""
    game = Game(lab, 50).start(50)
    values = {field: game[field] for field in PROPERTIES}
    for field, value in values.items():
        kind = bool if field == "game_over" else int
        problem = f"expected `{field}` to be of type {kind.__name__}, but it is {show(value)}"
        game.expect(type(value) is kind, problem)
    generator = game["generator"]
    problem = f"expected `generator` to be a random.Random, but it is {show(generator)}"
    game.expect(generator == {"object": "random.Random"}, problem)
    steady = [field for field in PROPERTIES if game[field] == values[field]]  # G3 reports others
    game.meddle()
    for field in steady:
        problem = f"expected each game to have its own `{field}`, but another game changed it"
        game.expect(game[field] == values[field], problem)


@check("G3.1", "game", task=2, share=2)
def test_properties(lab: Lab) -> None:
    """Five fields have an accessor and a mutator"""
    game = Game(lab, 50)
    found = lab.ask("properties", [str], fields=PROPERTIES)
    for field in PROPERTIES:
        require(
            field in found, f"expected `{field}` to be a property with a setter, but it is not."
        )
    game.stage(5)
    for values in SETTINGS:
        kept = {}
        for field, value in values.items():
            game[field] = kept[field] = value
            game.expect_fields(**kept)


@check("G3.2", "game", task=5, share=2)
def test_methods_use_properties(lab: Lab) -> None:
    """The other methods go through the properties"""
    lab.load("GuessingGame")
    found = lab.ask("properties", [str], fields=PROPERTIES)
    require(found, "expected properties to go through, but the class has none.")
    bypasses = lab.ask("bypasses", [(str, str, str, int)], fields=found, maximum=1000)
    problems, places = [], []
    for method, field, file, number in bypasses[:5]:
        seen = "it uses the backing field" if file else f"`{field}` changed without its mutator"
        problems.append(f"expected `{method}` to go through `self.{field}`, but {seen}.")
        if file in lab.submission.program:
            places.append(source_line(lab.submission.program, file, number))
            problems.append(str(places[-1]))
    if problems:
        failure = Failure("\n".join(problems))
        failure.source = places
        raise failure


@check("G4.1", "game", task=2, share=2)
def test_constructor_sets_max(lab: Lab) -> None:
    """The constructor sets the maximum, to 0 if none is given"""
    for case in lab.cases("constructor", 1):
        for arguments in ([], [0], [1], [2 + case.seed % 500], [100_000], []):
            Game(lab, *arguments, case=case).expect_fields(max=sum(arguments))


@check("G4.2", "game", task=2, share=2)
def test_generator(lab: Lab) -> None:
    """All chance comes from the game's generator"""
    for case in lab.cases("generator", 1):
        for arguments in ([999], []):
            game = Game(lab, *arguments, seed=case.seed, supply=True, case=case)
            problem = (
                "expected the game to keep the generator that it was given, but it has another"
            )
            game.expect(game.ask("generator_is", str) == "supplied", problem)
        first = Game(lab, 999, seed=case.seed, supply=True, case=case).draw(8, global_seed=1)
        game = Game(lab, 999, seed=case.seed, supply=True, case=case)
        again = game.draw(8, global_seed=2)
        problem = "two games were given generators with the same seed. Expected the same answers"
        game.expect(first == again, f"{problem}, but one drew {first} and the other {again}")
        game = Game(lab, 999, seed=case.seed + 1, supply=True, case=case)
        problem = "two games were given generators with different seeds. Expected different answers"
        game.expect(game.draw(8, 1) != first, f"{problem}, but both drew {first}")
        first = Game(lab, 999, seed=1).draw(8, global_seed=1)
        game = Game(lab, 999, seed=2, case=case)
        problem = "two games made their own generators. Expected different answers"
        game.expect(game.draw(8, global_seed=2) != first, f"{problem}, but both drew {first}")
        problem = (
            "expected each game to create its own generator, but a second game had the same one. "
            "Create it inside `__init__`, since a default argument or a class's field is made "
            "only once"
        )
        game.expect(game.ask("generator_is", str) != "shared", problem)


@check("G5.1", "game", task=2, share=3)
def test_new_game_resets(lab: Lab) -> None:
    """new_game starts afresh, with a new maximum if it is given one"""
    for game, maximum, answer in staged(lab, "new-game", 2):
        small = [[each] for each in reversed(SMALL_MAXIMA)]
        # Without mutators, guessing is the only way to change the fields before `new_game`.
        has_mutators = len(lab.ask("properties", [str], fields=PROPERTIES)) == len(PROPERTIES)
        for guess in () if has_mutators else (answer + 1, answer):
            try:
                game.guess(guess)
            except Crash as crash:
                if crash.fatal:
                    raise
        for index, arguments in enumerate(
            ([], [], [maximum + 7], [], *small, [], [maximum], [maximum])
        ):
            over = index % 2 == 0  # a game may be given up part-way
            game.arrange(differential=min(maximum, 1), num_guesses_taken=2, game_over=over)
            maximum = arguments[0] if arguments else maximum
            game.call("new_game", *arguments)
            game.expect_fields(max=maximum, differential=maximum)
            game.expect_fields(game_over=False, num_guesses_taken=0)
            drawn = game["answer"]
            problem = f"expected an answer from 0 to {maximum}, but it is {show(drawn)}"
            game.expect(isinstance(drawn, int) and 0 <= drawn <= maximum, problem)


@check("G5.2", "game", task=2, share=3)
def test_answer_is_uniform(lab: Lab) -> None:
    """Every answer from 0 to the maximum is equally likely"""
    supply = not fails(lambda: Game(lab, 1, supply=True))  # G4 reports a missing keyword
    for case in lab.cases("answers", len(RANGES)):
        maximum, width, draws = RANGES[(case.index or 0) % len(RANGES)]
        game = Game(lab, maximum, seed=case.seed, supply=supply, case=case)
        answers = game.draw(draws, global_seed=case.seed)
        for answer in answers:
            if not (isinstance(answer, int) and 0 <= answer <= maximum):
                game.expect(False, f"expected answers from 0 to {maximum}, but got {show(answer)}")
        spans = [
            f"{low:,} to {low + width - 1:,}" if width > 1 else f"{low:,}"
            for low in range(0, maximum + 1, width)
        ]
        counts = Counter(spans[answer // width] for answer in answers)
        repeats = sum(first == second for first, second in pairwise(answers))
        what = f"with a maximum of {maximum:,}"
        with case, game.at_fault():
            chances = dict.fromkeys(spans, 1 / len(spans))
            expect_counts(f"the answer {{}}, {what}".format, counts, chances)
            expect_share(
                f"the same answer twice in a row, {what}", repeats, draws - 1, 1 / (maximum + 1)
            )
