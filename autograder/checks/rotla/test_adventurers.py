"""R4 and R6 to R13: turn order, and what Adventurers do."""

from collections import Counter
from math import comb

from autograder.checks import about, check
from autograder.faults import Failure
from autograder.odds import beyond_belief, expect_counts, expect_share
from autograder.rotla.figures import Figures
from autograder.rotla.names import CREATURES
from autograder.rotla.play.games import Games
from autograder.rotla.play.own_figures import wrong_figure
from autograder.rotla.play.samples import SNEAK_STEP
from autograder.rotla.play.verdicts import Verdicts
from autograder.rotla.referee import events
from autograder.rotla.referee.position import one
from autograder.rotla.referee.verdict import Meeting


@check("R4", "rules", task=3, share=1)
def test_turn_order(verdicts: Verdicts) -> None:
    """Each Adventurer takes its whole turn, and then each Creature"""
    verdicts.obeyed("R4", events.WHOLE_TURN, events.MOVE, batch="games")


@check("R10", "rules", task=3, share=1)
def test_searches(verdicts: Verdicts) -> None:
    """An Adventurer searches a room with no Creature, and succeeds on $search_target or more"""
    verdicts.obeyed("R10", events.FIND, events.FAILED_SEARCH)


@check("R6", "rules", task=4, share=1)
def test_fights_each_creature(verdicts: Verdicts) -> None:
    """An Adventurer fights each Creature in the new room once, and does not search"""
    verdicts.obeyed("R6", events.SEVERAL_FIGHTS)


@check("R7.2", "rules", task=4, share=1)
def test_dice_are_for_fights_and_searches(verdicts: Verdicts) -> None:
    """The dice are rolled for fights and searches only"""
    verdicts.obeyed("R7", events.FAILED_SEARCH, events.FIGHT)


@check("R8", "rules", task=4, share=1)
def test_fight_outcomes(verdicts: Verdicts) -> None:
    """The higher roll wins a fight, and a tie does nothing"""
    verdicts.obeyed("R8", events.WIN, events.LOSS, events.TIE, batch="duels")


@check("R9", "rules", task=4, share=1)
def test_removal(verdicts: Verdicts) -> None:
    """An Adventurer is removed at $fatal_damage damage, and the removed do nothing more"""
    verdicts.obeyed("R9", events.REMOVAL, events.FIGHT, batch="melees")


@check("R11", "rules", task=5, share=1)
def test_bonuses(verdicts: Verdicts) -> None:
    """The Brawler and the Thief get their bonuses"""
    verdicts.obeyed("R11")
    # A bonus that the duels measured needs no other evidence, which a wrong R8 or R10 could hide.
    bonuses = {
        "brawler_fight_bonus": events.BONUS_WIN["Brawler"],
        "thief_fight_bonus": events.BONUS_WIN["Thief"],
        "thief_search_bonus": events.BONUS_FIND["Thief"],
    }
    verdicts.witnessed(*(seen for name, seen in bonuses.items() if name not in verdicts.measured))


@check("R12", "rules", task=5, share=1)
def test_sneaker(games: Games, verdicts: Verdicts) -> None:
    """The Sneaker avoids a fight with a chance of $sneak_chance, decided anew for each"""
    verdicts.obeyed("R12", events.SNEAKER_MEETING, events.FIGHT)
    # If other pieces skip fights too, a skipped fight is not evidence about the Sneaker.
    telling = {True: not verdicts.broke("R6"), False: not verdicts.broke("R9", "R18")}
    met = [each for tally in verdicts.samples("games") for each in tally.sneaks if not each.risky]
    met += [each for tally in verdicts.samples("ambushes") for each in tally.sneaks]
    if events.SNEAKER_MEETING in verdicts.thinned:
        return
    # If fights or removals go wrong, an ambush may remove the Sneaker too.
    if verdicts.broke("R8") or (verdicts.broke("R9") and not verdicts.leaves_pieces_behind):
        met = [each for each in met if not each.risky]
    meetings = Counter(each for each in met if telling[each.attacking])
    with verdicts.replay, about("Sneaker"):
        _expect_avoidance(games, meetings)
        _expect_each_decided_anew(games.term, meetings)


def _expect_avoidance(games: Games, meetings: Counter[Meeting]) -> None:
    def avoided(**fields: object) -> tuple[int, int]:
        fitting = [(m, n) for m, n in meetings.items() if fields.items() <= m._asdict().items()]
        return sum(n * (m.met - m.fought) for m, n in fitting), sum(n * m.met for m, n in fitting)

    chance, (seen, trials) = games.term.sneak_chance, avoided()
    sides = {
        " when it walks in": avoided(attacking=True),
        " when attacked": avoided(attacking=False),
    }
    sides |= {f" with {one(kind)}": avoided(foe=kind) for kind in CREATURES}
    sides |= {" once it is hurt": avoided(hurt=True)}
    try:
        expect_share("the Sneaker avoiding a fight", seen, trials, chance, running=True)
    except Failure as failure:
        own = round(round(seen / trials / SNEAK_STEP) * SNEAK_STEP, 2)
        if not any(beyond_belief(*side, own, True) for side in sides.values()):
            figure = wrong_figure(games.lab, "sneak_chance", own, games.term)
            failure.message = f"{figure.message}\n{failure.message[0].upper()}{failure.message[1:]}"
            raise
    for when, (times, fights) in (sides | {"": (seen, trials)}).items():
        expect_share(f"the Sneaker avoiding a fight{when}", times, fights, chance, running=True)


def _expect_each_decided_anew(term: Figures, meetings: Counter[Meeting]) -> None:
    chance = term.sneak_chance
    sizes = Counter[int]()
    for meeting, count in meetings.items():
        sizes[meeting.met] += count if meeting.met > 1 else 0
    crowd = max(sizes, key=sizes.__getitem__, default=0)
    avoided = Counter[int]()
    for meeting, count in meetings.items():
        avoided[crowd - meeting.fought] += count if meeting.met == crowd else 0
    chances = {
        n: comb(crowd, n) * chance**n * (1 - chance) ** (crowd - n) for n in range(crowd + 1)
    }
    what = f"the Sneaker avoiding just {{}} of {crowd} Creatures in one room".format
    expect_counts(what, +avoided, chances, running=True)


@check("R13", "rules", task=5, share=1)
def test_runner(verdicts: Verdicts) -> None:
    """The Runner takes two whole actions"""
    verdicts.obeyed("R13", events.TWO_ACTIONS)
