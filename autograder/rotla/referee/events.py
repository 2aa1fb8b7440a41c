"""The things that a check must see going right, since an unwritten program breaks no rule."""

from typing import NamedTuple

from autograder.rotla.names import ADVENTURERS, ENDINGS, TREASURE_FOUND


class Absence(NamedTuple):
    """How to explain that an event was never seen."""

    blockers: tuple[str, ...]  # the rules whose failure can prevent it, likeliest first
    otherwise: str  # what to say if none of them has failed


ABSENCES: dict[str, Absence] = {}  # by event


def _event(name: str, absence: Absence) -> str:
    ABSENCES[name] = absence
    return name


_FIGHTS = ("R6", "R8", "R9", "R18", "R5", "R4")
_ALL_FIGHTS = (*_FIGHTS, "R11", "R12", "R13")
_MOVES = ("R14", "R18", "R4")
ANY_ABSENCE = Absence(("R5", "R4", "R1", "R10"), "no piece ever did that.")
_NO_SEARCH = Absence(("R10", "R5", "R4"), "no Adventurer ever searched a room.")
_NO_FIGHT = Absence(_ALL_FIGHTS, "no fight ever went that way.")
_NO_BONUS_WIN = Absence(("R11", *_FIGHTS), "the bonus never won a fight.")
_NO_BONUS_FIND = Absence(("R11", "R10", "R5", "R4"), "the bonus never made a search succeed.")
_NO_REMOVAL = Absence(_ALL_FIGHTS, "no Adventurer was ever removed.")
_NO_SNEAKER = Absence(("R12", *_FIGHTS), "the Sneaker never came to a room with a Creature.")
_NO_RUNNER = Absence(("R13", "R10", *_FIGHTS), "the Runner never took two actions.")
_NO_CREATURE = Absence(("R14", "R18", "R15", "R16", "R17", *_FIGHTS), "no Creature ever did that.")
_NO_COMPANY = Absence(
    ("R14", "R18", *_FIGHTS), "no Creature was ever in a room with an Adventurer."
)
_NO_SEEKER = Absence(("R16", *_MOVES, "R5"), "no Seeker ever moved to an Adventurer.")
_NO_TREASURE = Absence(("R19", "R10", "R5", "R4"), "`ending()` never returned it.")
_NO_ENDING = Absence(("R19", *_ALL_FIGHTS), "the last of them was never removed.")

WHOLE_TURN = _event("A whole turn", ANY_ABSENCE)
MOVE = _event("An Adventurer's move", ANY_ABSENCE)
FIND = _event("A search that finds treasure", _NO_SEARCH)
FAILED_SEARCH = _event("A search that fails", _NO_SEARCH)
FIGHT = _event("A fight", _NO_FIGHT)
SEVERAL_FIGHTS = _event("An Adventurer fighting several Creatures", _NO_FIGHT)
WIN, LOSS, TIE = (_event(f"A fight that is {how}", _NO_FIGHT) for how in ("won", "lost", "tied"))
BONUS_WIN = {
    kind: _event(f"A fight that the {kind} wins by its bonus", _NO_BONUS_WIN)
    for kind in ADVENTURERS
}
BONUS_FIND = {
    kind: _event(f"A treasure that the {kind} finds by its bonus", _NO_BONUS_FIND)
    for kind in ADVENTURERS
}
REMOVAL = _event("An Adventurer's removal", _NO_REMOVAL)
SNEAKER_MEETING = _event("A Sneaker meeting a Creature", _NO_SNEAKER)
TWO_ACTIONS = _event("A Runner's turn of two actions", _NO_RUNNER)
CREATURE_MOVE = _event("A Creature's move", _NO_CREATURE)
CREATURE_STAY = _event("A Creature staying with an Adventurer", _NO_COMPANY)
ATTACK = _event("A Creature's attack", _NO_CREATURE)
ORBIT = _event("An Orbiter's step", Absence(("R15", *_MOVES), "no Orbiter ever moved."))
SEEKER_MOVE = _event("A Seeker's move", _NO_SEEKER)
SEEKER_WAIT = _event("A Seeker waiting", _NO_SEEKER)
BLINK = _event("A Blinker's move", Absence(("R17", *_MOVES), "no Blinker ever left its room."))
ENDING = {
    name: _event(f"The ending '{name}'", _NO_TREASURE if name == TREASURE_FOUND else _NO_ENDING)
    for name in ENDINGS
}
ANY_ENDING = _event("The ending of a whole game", _NO_ENDING)
