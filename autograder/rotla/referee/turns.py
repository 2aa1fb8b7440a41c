"""Judges what goes for every piece: turn order, removal and the ending."""

from autograder.rotla import names
from autograder.rotla.record import Change, Roll, Step
from autograder.rotla.referee import events
from autograder.rotla.referee.position import Position
from autograder.rotla.referee.verdict import Breach, Tally
from autograder.text import counted

SKIPPING = "One common cause is removing from a list while looping over it, which skips an item."


def judge_changes(
    before: Position, actor: int, rolls: list[Roll], changes: list[Change], tally: Tally
) -> Breach | None:
    """Whether a step changed only what its actor may change, and removed just whom it should."""
    for piece, room, damage, treasure in changes:
        if piece == actor and piece in before.creatures:
            continue
        was = before.rooms[piece]
        if piece in before.party:
            then = f"took its turn, and then {'it' if piece == actor else before.name(piece)} had"
            if damage < 0:
                message = f"{then} no number in `damage` or `treasure`."
                return Breach(
                    "R9", f"{message} Both stay readable after removal.", lingering=(piece,)
                )
            if treasure < before.treasure[piece]:
                message = f"{then} less treasure than before."
                return Breach("R9" if room is None else "R10", message)
            if (room is None) != (damage >= before.figures.fatal_damage):
                message = (
                    f"{then} {damage} damage and was "
                    f"{'still in' if room else 'no longer in'} `engine.adventurers`. Expected "
                    f"removal at {before.figures.fatal_damage} damage, before the next piece acts."
                )
                return Breach("R9", message, lingering=(piece,) if room else ())
            if room is None:
                tally.seen[events.REMOVAL] += 1
        if piece == actor:
            continue
        fought = (piece in before.party) != (actor in before.party) and any(
            r.room == was for r in rolls
        )
        if not fought or room not in (was, None) or treasure != before.treasure[piece]:
            other = before.name(piece) + (f" in {was}" if was else ", removed earlier,")
            message = f"took its turn, and then {other} {_change(before, piece, room, treasure)}."
            message += "" if fought else " There was no fight between the two."
            if room is None or was is None:
                return Breach("R9", message, ("R8",))
            return Breach("R4", message, ("R8",), miscount=True)
    return None


def _change(before: Position, piece: int, room: str | None, treasure: int) -> str:
    if room != before.rooms[piece]:
        return f"was in {room}" if room else "was removed"
    return (
        "had another amount of damage"
        if treasure == before.treasure[piece]
        else "had another amount of treasure"
    )


def moves_come_first(position: Position, steps: list[Step]) -> bool:
    """Whether all the Adventurers moved before any of them fought or searched."""
    if steps and steps[0].rolls and steps[0].crash is None and steps[0].piece in position.party:
        return False
    own = [step for step in steps if step.piece in position.party and step.crash is None]
    moved_silently = all(step.changes and not step.rolls for step in own[:3])
    return moved_silently and sum(len(step.rolls) for step in own[3:]) >= 4


def judge_order(
    position: Position, due: list[int], order_after: list[int], acted: list[int], tally: Tally
) -> Breach | None:
    """`due` was active when the turn began, and `position` is that at its end."""
    if acted == due:
        tally.seen[events.WHOLE_TURN] += (
            len(due) > 2 and due[1] in position.party and due[-1] not in position.party
        )
        return None
    # Adventurers act before any Creature can remove them. Creatures may be removed first.
    expected = [p for p in due if p in position.party or position.rooms[p] or p in acted]
    reordered = [piece for piece in due if piece in order_after] != order_after
    party = len([piece for piece in expected if piece in position.party])
    if acted == expected or (
        reordered and acted[:party] == expected[:party] and sorted(acted) == sorted(expected)
    ):
        tally.seen[events.WHOLE_TURN] += party > 1 and len(acted) > party
        return None
    called, wanted = ([position.kinds[piece] for piece in pieces] for pieces in (acted, expected))
    skipped = [position.name(piece) for piece in expected if piece not in acted]
    if skipped and (ending := position.due_ending()):
        if not position.active(position.party):
            return None  # what the Creatures would have done cannot matter
        message = f"the turn stopped early at '{ending}'. Expected the rest of the turn first."
        return Breach("R19", message, unless_miscount=("R4",))
    if skipped:
        hint = f" {SKIPPING}" if acted != due[: len(acted)] else ""
        problem = f"{skipped[0]} got no call of `take_turn`.{hint}"
    elif twice := [piece for piece in acted if acted.count(piece) > 1]:
        problem = f"{position.name(twice[0])} got more than one turn."
    else:
        problem = "the pieces did not act in the order of the engine's lists."
    return Breach(
        "R4",
        f"{problem}\nExpected: {', '.join(wanted)}\nCalled:   {', '.join(called) or 'nobody'}",
        miscount=bool(skipped),
    )


def judge_ending(
    position: Position, reported: str | None, lingering: bool, tally: Tally
) -> Breach | None:
    """`lingering` says that a piece which should be gone may still be on the engine's lists."""
    due = position.due_ending()
    for ending in names.ENDINGS if reported else ():
        tally.seen[events.ENDING[ending]] += names.is_ending(reported, ending)
    if names.is_ending(reported, due):
        return None
    early = (
        lingering and reported and not due and not names.is_ending(reported, names.TREASURE_FOUND)
    )
    message = (
        f"the party had {counted(sum(position.treasure), 'treasure')}, with "
        f"{counted(len(position.active(position.party)), 'Adventurer')} and "
        f"{counted(len(position.active(position.creatures)), 'Creature')} left. Expected "
        f"`ending()` to return {due!r}, but it returned {reported!r}."
    )
    return Breach("R19", message, ("R8", "R9") if early else ())
