"""Judges a Creature's turn: where it went, and whom it fought."""

from autograder.rotla.record import Change, Roll
from autograder.rotla.referee import events
from autograder.rotla.referee.fights import (
    LARGEST_PARTY,
    legal_attacks,
    note_fights,
    pairs,
    told,
    wrong_outcome,
)
from autograder.rotla.referee.position import Position
from autograder.rotla.referee.turns import SKIPPING
from autograder.rotla.referee.verdict import Blink, Breach, Meeting, Tally
from autograder.text import listed


def moved_rightly(before: Position, piece: int, changes: list[Change], tally: Tally) -> bool:
    """A fast path: tally a correct move with no fight, or return False to have the turn judged."""
    start = end = before.rooms[piece]
    if changes:
        if len(changes) > 1 or changes[0].piece != piece:
            return False
        end = changes[0].room
    occupied, judge = before.rooms[: before.party.stop], MOVES.get(before.kinds[piece])
    if start in occupied or end in occupied or not (judge and end and start in before.map.level):
        return False
    if judge(before, piece, start, end, occupied, tally):
        return False
    tally.seen[events.CREATURE_MOVE] += end != start
    return True


def judge_creature(
    before: Position, piece: int, rolls: list[Roll], changes: list[Change], tally: Tally
) -> list[Breach]:
    start, end = str(before.rooms[piece]), before.after(piece, changes).room
    room = rolls[0].room if rolls else end or start
    occupied = before.rooms[: len(before.party)]
    if rolls and room not in occupied:
        stray = Breach("R7", f"rolled the dice in {room}, where no Adventurer is.", ("R9",))
        proper = [roll for roll in rolls if roll.room in occupied]
        return [stray, *judge_creature(before, piece, proper, changes, tally)]
    if start not in occupied and end not in (room, None):
        tally.thinned.add(before.kinds[piece])
        return [Breach("R18", f"fought in {room} and then went to {end}. Expected the move first.")]
    breaches = judge_creatures_move(
        before, piece, room if end is None or end == start else end, tally
    )
    if start in occupied and breaches:
        return breaches
    if room in occupied or end is None:
        values = [value for value, _ in rolls]
        if breach := _judge_attack(before, piece, room, values, changes, tally):
            breaches.append(breach)
    return breaches


def judge_creatures_move(before: Position, piece: int, end: str, tally: Tally) -> list[Breach]:
    start, occupied = str(before.rooms[piece]), before.rooms[: len(before.party)]
    if start in occupied:
        if end != start:
            message = f"left {start}, where an Adventurer is. Expected it to stay."
            return [Breach("R14", message, allowed=(start,))]
        tally.seen[events.CREATURE_STAY] += 1
    elif start in before.map.level and (judge := MOVES.get(before.kinds[piece])):
        if breach := judge(before, piece, start, end, occupied, tally):
            return [breach]
        tally.seen[events.CREATURE_MOVE] += end != start
    return []


def _orbit(
    before: Position, piece: int, start: str, end: str, occupied: list[str | None], tally: Tally
) -> Breach | None:
    if start not in before.map.orbit:
        return None  # the move or set-up that put it there has been reported
    if end not in before.map.orbit[start]:
        return Breach(
            "R15",
            f"{_went(start, end)}. Expected {' or '.join(before.map.orbit[start])}.",
            allowed=before.map.orbit[start],
        )
    clockwise = end == before.map.orbit[start][0]
    tally.orbit_starts.setdefault(piece, start)
    if tally.clockwise.setdefault(piece, clockwise) != clockwise:
        expected = before.map.orbit[start][clockwise]
        return Breach(
            "R15",
            f"{_went(start, end)}, and so turned round. Expected {expected}.",
            allowed=(expected,),
        )
    tally.seen[events.ORBIT] += 1
    return None


def _seek(
    before: Position, piece: int, start: str, end: str, occupied: list[str | None], tally: Tally
) -> Breach | None:
    targets = [room for room in before.map.adjacent[start] if room in occupied]
    if end in (targets or [start]):
        tally.seen[events.SEEKER_MOVE if targets else events.SEEKER_WAIT] += 1
        return None
    on_its_level = before.map.level.get(end) == before.map.level[start]
    if not on_its_level:
        expected = "Seekers stay on their level."
    elif targets:
        expected = f"Expected it to join the Adventurer in {' or '.join(targets)}."
    else:
        expected = "Expected it to stay, as no Adventurer is to its north, south, east or west."
    # If the program's map has wrong doors, a Seeker that uses them is R1's fault.
    through = targets if end == start else [end] if end in occupied and on_its_level else []
    doors = [(start, room) for room in through]
    message = f"{_went(start, end)}. {expected}"
    return Breach("R16", message, allowed=tuple(targets or [start]), doors=tuple(doors))


def _blink(
    before: Position, piece: int, start: str, end: str, occupied: list[str | None], tally: Tally
) -> Breach | None:
    if not before.map.level.get(end):
        return Breach(
            "R17",
            f"{_went(start, end)}. Expected a room on levels 1 to {before.figures.levels}.",
            allowed=before.map.underground,
        )
    tally.blinks.append(Blink(piece, start, end, before.rooms[:]))
    if end != start:
        tally.seen[events.BLINK] += 1
    return None


MOVES = {"Orbiter": _orbit, "Seeker": _seek, "Blinker": _blink}


def _went(start: str, end: str) -> str:
    return f"stayed in {start}" if start == end else f"went from {start} to {end}"


def _judge_attack(
    before: Position, piece: int, room: str, rolls: list[int], changes: list[Change], tally: Tally
) -> Breach | None:
    present, fights = before.within(room, before.party)[:LARGEST_PARTY], pairs(rolls)
    kinds = [before.kinds[adventurer] for adventurer in present]
    damage = [before.after(each, changes).damage - before.damage[each] for each in present]
    observed = before.after(piece, changes).room is None, damage
    if kinds == ["Sneaker"] and len(rolls) in (0, 2):
        hurt = before.damage[present[0]] > 0
        tally.sneaks.append(Meeting(False, 1, len(fights), before.kinds[piece], hurt))
    possible = [] if len(rolls) % 2 else list(legal_attacks(before, present, fights).values())
    if observed in possible:
        if len(present) == 1:
            note_fights(before.figures, tally, kinds[0], fights)
        if fights:
            tally.seen[events.ATTACK] += 1
        return None
    if possible and len(present) == 1:
        removed, (hurt_by,) = possible[0]
        expected, seen = (int(removed), hurt_by), (int(observed[0]), damage[0])
        return wrong_outcome(
            before.figures, kinds[0], fights, expected, seen, [piece], f"met the {kinds[0]}"
        )
    if not kinds:
        return Breach("R9", f"left `engine.creatures` in {room}, where it had nobody to fight.")
    met = f"was in {room} with {listed(map(before.name, present))}, and {told(rolls)}"
    if len(rolls) % 2 and "Sneaker" in kinds:
        message = f"{met}. Avoiding a fight takes no roll."
        return Breach("R12", message, ("R6", "R7", "R18"), miscount=True)
    shorter = (fights[:count] for count in range(min(len(fights), len(kinds) + 1)))
    effects = (
        effect for each in shorter for effect in legal_attacks(before, present, each).values()
    )
    if observed[0] and any(removed for removed, _ in effects):
        message = f"{met}. So it fought on after it had lost a fight."
        return Breach("R9", message, ("R7", "R8", "R11"), unless_miscount=("R12",))
    effects_seen = [
        f"the {kind} took {n} damage" for kind, n in zip(kinds, damage, strict=True) if n
    ]
    effects_seen += [f"the {before.kinds[piece]} was removed"] * observed[0]
    message = f"{met}. Then {listed(effects_seen)}. " if effects_seen else f"{met}. "
    if possible:
        message += "No order of fighting them gives that result from those rolls."
    else:
        message += (
            "Expected one fight of two rolls with each Adventurer, until the Creature is removed."
        )
    too_few = not observed[0] and len(fights) < len(kinds) - kinds.count("Sneaker")
    unless: tuple[str, ...] = ()
    miscounts = ("R6", "R9") if len(rolls) % 2 else ("R9",)
    if too_few and any(before.after(each, changes).room is None for each in present):
        message += f" {SKIPPING}"
    if fights and len(present) > 1:  # a Creature that should be gone may fight no more
        unless = ("R9",) if too_few else ("R7", "R8", "R9", "R11", "R12")
    lingering = (piece,) if fights and not observed[0] else ()
    return Breach("R18", message, unless, miscounts, lingering=lingering)
