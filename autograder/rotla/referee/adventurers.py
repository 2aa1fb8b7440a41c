"""Judges an Adventurer's turn: its moves, and what it did in each room."""

from autograder.rotla.figures import Figures
from autograder.rotla.record import Change, Roll
from autograder.rotla.referee import events
from autograder.rotla.referee.fights import (
    Fight,
    margin,
    note_fights,
    pairs,
    told,
    with_bonus,
    wrong_outcome,
)
from autograder.rotla.referee.position import Position, Visit, visits
from autograder.rotla.referee.verdict import Breach, Fork, Meeting, Tally
from autograder.text import counted

# A miscount under any of these rules makes the Runner's two actions hard to tell apart.
HIDE_THE_RUNNER = ("R4", "R5", "R6", "R10")


def searched_rightly(
    before: Position, piece: int, rolls: list[Roll], changes: list[Change], tally: Tally
) -> bool:
    """A fast path: tally a turn of correct moves and searches, or else return False."""
    kind, figures, exits = before.kinds[piece], before.figures, before.map.exits
    if len(rolls) != (2 if kind == "Runner" else 1) or len(changes) != 1:
        return False
    start, treasure, guarded = (
        before.rooms[piece],
        before.treasure[piece],
        before.rooms[before.party.stop :],
    )
    needed, moves = figures.search_target - figures.search_bonus.get(kind, 0), []
    for value, room in rolls:
        if (
            room in guarded
            or start not in exits
            or room not in exits[start]
            or needed <= value < figures.search_target
        ):
            return False  # the full judge counts a find that needed a bonus as an event of its own
        treasure += value >= needed
        moves.append((piece, start, room))
        start = room
    if (
        changes[0] != (piece, start, before.damage[piece], treasure)
        or before.damage[piece] >= figures.fatal_damage
    ):
        return False
    note_fork(before, piece, rolls[0].room, tally)
    tally.moves += moves
    tally.seen[events.MOVE] += len(moves)
    tally.seen[events.FIND if treasure > before.treasure[piece] else events.FAILED_SEARCH] += 1
    tally.seen[events.TWO_ACTIONS] += len(moves) > 1
    return True


def judge_adventurer(
    before: Position, piece: int, rolls: list[Roll], changes: list[Change], tally: Tally
) -> list[Breach]:
    start, after = str(before.rooms[piece]), before.after(piece, changes)
    stops = visits(rolls, after.room)
    runner = before.kinds[piece] == "Runner"
    judge_form = _judge_run if runner else _judge_walk
    if breach := judge_form(start, stops, after.room is None):
        tally.thinned.add(before.kinds[piece])
        return [breach._replace(miscount=True)]
    breaches = []
    if stops:
        note_fork(before, piece, stops[0].room, tally)
    for room, _ in stops:
        if breach := judge_move(before, piece, start, room, tally):
            if runner:
                breach = breach._replace(unless=("R13",), unless_miscount=("R6", "R10"))
            breaches.append(breach)
        start = room
    if breach := _judge_actions(before, after, stops, changes, tally):
        breaches.append(breach)
    elif len(stops) == 2:
        tally.seen[events.TWO_ACTIONS] += 1
    return breaches


def note_fork(before: Position, piece: int, end: str, tally: Tally) -> None:
    exits = before.map.exits.get(before.rooms[piece] or "", ())
    if len(exits) == 2 and end in exits:
        party = len(before.party)
        for company, rooms in (
            ("an Adventurer", before.rooms[:party]),
            ("a Creature", before.rooms[party:]),
        ):
            if (exits[0] in rooms) != (exits[1] in rooms):
                tally.forks.append(Fork(before.kinds[piece], company, end in rooms))


def judge_move(before: Position, piece: int, start: str, end: str, tally: Tally) -> Breach | None:
    exits = before.map.exits.get(start, ())
    if end in exits:
        tally.moves.append((piece, start, end))
        tally.seen[events.MOVE] += 1
        return None
    if end == start:
        message = f"stayed in {start}. Expected a move, whoever else is in the room."
        return Breach("R5", message, allowed=exits, miscount=True)
    if end == before.map.entrance:
        return Breach("R5", f"went from {start} back to the entrance.", allowed=exits)
    if exits:
        message = f"went from {start} to {end}. Expected a connected room (R5): {', '.join(exits)}."
        return Breach("R1", message, allowed=exits, doors=((start, end),))
    return None


def _judge_walk(start: str, stops: list[Visit], removed: bool) -> Breach | None:
    """Whether the turn has the form of one move and one action."""
    if len(stops) < 2:
        return None
    route = " to ".join(room for room, _ in stops)
    if stops[0].room == start and not stops[1].rolls:
        return Breach(
            "R4", f"rolled in {start} and then moved on. Expected the move first.", ("R7",)
        )
    if stops[0].room == start:
        return Breach(
            "R7", f"rolled the dice in {start} before moving, with no fight or search due."
        )
    if stops[1].rolls:
        return Breach("R13", f"acted twice, going from {start} to {route}. Only the Runner does.")
    return Breach("R5", f"went from {start} to {route}. Expected one move.")


def _judge_run(start: str, stops: list[Visit], removed: bool) -> Breach | None:
    """Whether the turn has the form of two moves, each with an action."""
    acted = [room for room, rolls in stops if rolls]
    if len(acted) == len(stops) and (len(stops) == 2 or (removed and len(stops) == 1)):
        stayed = Breach(
            "R5", f"acted in {start} without moving first.", ("R7", "R13"), HIDE_THE_RUNNER
        )
        return stayed if acted[0] == start else None
    return Breach(
        "R13",
        f"set out from {start}, and fought or searched in {' and '.join(acted) or 'no room'}. "
        "Expected two actions, each a move and then a fight or a search.",
        ("R7",),
        HIDE_THE_RUNNER,
    )


def _judge_actions(
    before: Position, after: Change, stops: list[Visit], changes: list[Change], tally: Tally
) -> Breach | None:
    piece, end, damage, treasure = after
    kind = before.kinds[piece]
    fights: list[Fight] = []
    searches: list[int] = []
    foes: list[int] = []
    hurt = before.damage[piece]
    for room, rolls in stops:
        here = before.within(room, before.creatures)
        for index in range(len(rolls)) if damage >= before.figures.fatal_damage or here else ():
            if hurt >= before.figures.fatal_damage and damage >= before.figures.fatal_damage:
                message = (
                    f"went on rolling in {room} after the rolls had brought it to {hurt} damage."
                )
                return Breach("R9", message, ("R7", "R8", "R11"), ("R12",))
            if here and index % 2:
                hurt += margin(before.figures, kind, rolls[index - 1], rolls[index]) < 0
        if breach := _judge_roll_count(kind, room, rolls, len(here), end is None):
            return breach._replace(miscount=True)
        if here:
            tally.seen[events.FIGHT] += bool(rolls)
            tally.seen[events.SEVERAL_FIGHTS] += len(rolls) > 2
            fights += pairs(rolls)
            foes += here
        else:
            searches += rolls
    if kind == "Sneaker" and foes:
        tally.seen[events.SNEAKER_MEETING] += 1
        _note_meeting(before, after, foes, fights, tally)
    if foes or damage != hurt:
        expected = (
            sum(margin(before.figures, kind, *fight) > 0 for fight in fights),
            hurt - before.damage[piece],
        )
        removed = sum(change.room is None for change in changes if change.piece in foes)
        if expected != (observed := (removed, damage - before.damage[piece])):
            met = f"met {counted(len(foes), 'Creature')}"
            return wrong_outcome(before.figures, kind, fights, expected, observed, foes, met)
        note_fights(before.figures, tally, kind, fights)
    breach = _judge_searches(
        before.figures, kind, searches, treasure - before.treasure[piece], tally
    )
    if breach and end is None:  # removal may have cleared what it found
        return breach._replace(unless=(*breach.unless, "R9"))
    return breach


def _note_meeting(
    before: Position, after: Change, foes: list[int], fights: list[Fight], tally: Tally
) -> None:
    foe, *others = {before.kinds[each] for each in foes}
    damage = before.damage[after.piece]
    risky = damage + len(foes) > before.figures.fatal_damage
    if after.room or not risky:
        tally.sneaks.append(
            Meeting(True, len(foes), len(fights), "" if others else foe, damage > 0, risky)
        )


def _judge_roll_count(
    kind: str, room: str, rolls: list[int], foes: int, removed: bool
) -> Breach | None:
    if not foes:
        if len(rolls) == 1:
            return None
        message = (
            f"was in {room} with no Creature. Expected one roll, to search, but {told(rolls)}."
        )
        return Breach("R10", message, ("R7", "R9") if rolls else (), unless_miscount=("R9",))
    may_skip = removed or kind == "Sneaker"
    if len(rolls) == 2 * foes or (may_skip and len(rolls) < 2 * foes and len(rolls) % 2 == 0):
        return None
    message = (
        f"met {counted(foes, 'Creature')} in {room}. Expected {2 * foes} rolls, two for each "
        f"fight, but {told(rolls)}."
    )
    if kind == "Sneaker":
        return Breach("R12", f"{message} Avoiding a fight takes no roll.", ("R6", "R7"))
    if len(rolls) > 2 * foes:
        return Breach("R6", message, ("R7",), unless_miscount=("R5", "R9"))
    return Breach("R6", message, unless_miscount=("R9",))


def _judge_searches(
    figures: Figures, kind: str, rolls: list[int], found: int, tally: Tally
) -> Breach | None:
    bonus = figures.search_bonus.get(kind, 0)
    expected = sum(roll + bonus >= figures.search_target for roll in rolls)
    if found == expected:
        if rolls:
            tally.seen[events.FIND if found else events.FAILED_SEARCH] += 1
        if bonus and found and max(rolls) < figures.search_target:
            tally.seen[events.BONUS_FIND[kind]] += 1
        return None
    if not rolls:
        return Breach("R6", "gained treasure in a room with a Creature, where it does not search.")
    rolled = " and ".join(with_bonus(roll, bonus) for roll in rolls)
    message = (
        f"searched for treasure and rolled {rolled}. Expected it to find {expected or 'none'}, "
        f"but it found {found or 'none'}."
    )
    return Breach("R11", message, ("R10",)) if bonus else Breach("R10", message)
