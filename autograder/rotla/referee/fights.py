"""What a fight's two rolls mean (R8, R11), whichever side attacked."""

from itertools import permutations

from autograder.rotla.figures import Figures
from autograder.rotla.referee import events
from autograder.rotla.referee.position import Position
from autograder.rotla.referee.verdict import Breach, Tally
from autograder.text import counted, listed

Fight = tuple[int, int]  # the Adventurer's roll, and then the Creature's
Order = tuple[int, ...]  # the Adventurers that a Creature fights, one after another
Effect = tuple[bool, list[int]]  # whether the Creature is removed, and each Adventurer's damage
LARGEST_PARTY = 4  # bounds the orders that are tried, whatever a record claims


def margin(figures: Figures, kind: str, own: int, other: int) -> int:
    """By how much an Adventurer of this kind wins. Below zero, it loses."""
    return own + figures.fight_bonus.get(kind, 0) - other


def pairs(rolls: list[int]) -> list[Fight]:
    return list(zip(rolls[::2], rolls[1::2], strict=False))


def legal_attacks(before: Position, party: list[int], fights: list[Fight]) -> dict[Order, Effect]:
    """Each order in which a Creature could fight `party` with just these rolls, and its effect.

    The rules leave the order free. The Creature stops once it loses, and otherwise fights everyone
    but a Sneaker that avoids it.
    """
    required = {each for each in party if before.kinds[each] != "Sneaker"}
    attacks = {}
    for order in permutations(party, len(fights)):
        leads = {
            each: margin(before.figures, before.kinds[each], *fight)
            for each, fight in zip(order, fights, strict=True)
        }
        winners = [each for each in order if leads[each] > 0]
        if winners == [*order[-1:]] if winners else required <= leads.keys():
            attacks[order] = bool(winners), [int(leads.get(each, 0) < 0) for each in party]
    return attacks


def note_fights(figures: Figures, tally: Tally, kind: str, fights: list[Fight]) -> None:
    for own, other in fights:
        lead = margin(figures, kind, own, other)
        tally.seen[events.WIN if lead > 0 else events.LOSS if lead else events.TIE] += 1
        if own <= other and lead > 0:
            tally.seen[events.BONUS_WIN[kind]] += 1


def told(rolls: list[int]) -> str:
    return f"the dice gave {listed(rolls, most=24)}" if rolls else "nobody rolled"


def with_bonus(roll: int, bonus: int) -> str:
    return f"{roll} ({roll + bonus} with its bonus)" if bonus else str(roll)


def wrong_outcome(
    figures: Figures,
    kind: str,
    fights: list[Fight],
    expected: tuple[int, int],
    observed: tuple[int, int],
    foes: list[int],
    met: str,
) -> Breach:
    """Fights whose (Creatures removed, damage taken) is not what their rolls call for."""
    bonus = figures.fight_bonus.get(kind, 0)
    rolled = ", then ".join(f"{with_bonus(own, bonus)} against {other}" for own, other in fights)
    rolls = f"The first roll is the {kind}'s, so it was {rolled}" if fights else "Nobody rolled"
    due, done = (
        _outcome(kind, *expected, "remove", "do"),
        _outcome(kind, *observed, "removed", "did"),
    )
    message = f"{met}. {rolls}. That should {due}, but it {done}."
    lingering = tuple(foes) if observed[0] < expected[0] else ()
    # A bonus is only to blame if the Adventurers who have none fight correctly.
    suspects = {"R8": bonus, "R9": lingering, "R12": kind == "Sneaker"}
    unless = tuple(rule for rule, could_explain in suspects.items() if could_explain)
    return Breach("R11" if bonus else "R8", message, unless, ("R9",), lingering=lingering)


def _outcome(kind: str, removed: int, damage: int, remove: str, do: str) -> str:
    parts = [f"{remove} {counted(removed, 'Creature')}"] if removed else []
    parts += [f"{do} {damage} damage to the {kind}"] if damage else []
    return " and ".join(parts) or f"{do} nothing"
