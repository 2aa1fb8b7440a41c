"""Builds small records of RotLA games, with no program behind them."""

from autograder.rotla.figures import Figures
from autograder.rotla.record import Change, Record, Roll, Step, Turn

FIGURES = Figures()
CORNER, EAST, SOUTH, CENTRE, FAR = "1-0-0", "1-0-1", "1-1-0", "1-1-1", "3-2-2"


def step(room, *rolls, crash=None, **changes):
    """A turn that ends in `room`, where it rolled. A change is (room, damage, treasure)."""
    return room, rolls, changes, crash


def game(rooms, ending=None, crashes=(), **steps):
    """One turn. `rooms` has each kind's start, Adventurers first, and `steps` each kind's step."""
    kinds = list(rooms)
    party = sum(kind not in FIGURES.map.start_rooms for kind in kinds)
    played, removed = [], set()
    for kind, (room, rolls, changes, crash) in steps.items():
        after = {kind: (room, 0, 0)} | changes
        removed |= {name for name, state in after.items() if state[0] is None}
        made = [Roll(value, room) for value in rolls]
        changed = [Change(kinds.index(name), *state) for name, state in after.items()]
        played.append(Step(kinds.index(kind), made, changed, crash))
    order = [piece for piece in range(party, len(kinds)) if kinds[piece] not in removed]
    start = [Change(piece, room, 0, 0) for piece, room in enumerate(rooms.values())]
    return Record(kinds, party, start, [Turn([], played, order, ending, None, None)], [*crashes])


def search(kind, room, roll, found=0):
    """An Adventurer leaves the corner for `room` and searches, while a Seeker waits far away."""
    steps = {kind: step(room, roll, **{kind: (room, 0, found)}), "Seeker": step(FAR)}
    return game({kind: CORNER, "Seeker": FAR}, **steps)


def fight(kind, *rolls, damage=0, removed=False):
    """An Adventurer walks in on an Orbiter. If that survives, it attacks and the fight is a tie."""
    changes = {kind: (EAST, damage, 0)} | ({"Orbiter": (None, 0, 0)} if removed else {})
    tie = step(EAST, 5, 5 + FIGURES.fight_bonus.get(kind, 0))
    steps = {kind: step(EAST, *rolls, **changes)} | ({} if removed else {"Orbiter": tie})
    return game({kind: CORNER, "Orbiter": EAST, "Seeker": FAR}, **steps, Seeker=step(FAR))


def creature(kind, start, its_step, **options):
    """The Brawler goes east from the corner and finds nothing, and then one Creature acts."""
    steps = {"Brawler": step(EAST, 2), kind: its_step}
    return game({"Brawler": CORNER, kind: start}, **options, **steps)
