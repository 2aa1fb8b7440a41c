"""A recorded game in words, for the terminal's replay and for the viewer.

It tells what was observed, right or wrong: a fight's result is never inferred from its rolls.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, permutations
from typing import NamedTuple

from autograder.rotla.figures import Figures
from autograder.rotla.record import SAT_OUT, Change, Record, Step, Turn
from autograder.rotla.referee.fights import LARGEST_PARTY, Fight, legal_attacks, margin, pairs
from autograder.rotla.referee.position import Position, one, visits
from autograder.rotla.referee.verdict import Moment

TURNS_TOLD = 3


class Passage(NamedTuple):
    """One piece's turn, or what comes before or after the pieces' turns."""

    turn: int
    lines: list[str]
    changes: list[Change]
    step: int | None = None  # its index in the turn
    piece: int | None = None
    path: tuple[str, ...] = ()  # the rooms that the piece was in, in order
    eventful: bool = True  # more than a Creature's move
    certain: bool = True  # whether the record shows who was in each fight


def tell(record: Record, figures: Figures) -> Iterator[Passage]:
    """The start, and then each turn's staging, steps and end."""
    position = Position(record, figures)
    yield Passage(0, ["The game is set up."], record.start)
    for number, turn in enumerate(record.turns, 1):
        if turn.staged:
            moves = (f"{position.name(c.piece)} in {c.room}" for c in turn.staged)
            yield Passage(number, [f"The grader puts {', '.join(moves)}."], turn.staged)
            position.apply(turn.staged)
        for index, step in enumerate(turn.steps):
            told = _StepInWords(position, step)
            lines = told.lines + _about_crash(record, "It", step.crash)
            eventful = len(lines) > 1 or step.piece in position.party
            path = tuple(told.path)
            yield Passage(
                number, lines, step.changes, index, step.piece, path, eventful, told.certain
            )
            position.apply(step.changes)
        yield Passage(number, _about_the_end(record, position, turn), [])


def narrate(moment: Moment) -> Iterator[str]:
    """The turns that lead up to the step that broke a rule, as lines for a terminal."""
    told = [each for each in tell(moment.record, moment.figures) if each.turn <= moment.turn]
    shown = told[: place_of(moment, told) + 1]
    for number, passages in groupby(shown, lambda passage: passage.turn):
        if number > max(0, moment.turn - TURNS_TOLD):
            yield f"Turn {number}"
            for passage in passages:
                first, *rest = passage.lines
                yield f"{'>' if passage is shown[-1] else ' '} {first}"
                yield from (f"    {line}" for line in rest)
    if shown[-1].turn:
        yield "The replay stops here: > marks where the rule was found broken."


def place_of(moment: Moment, passages: list[Passage]) -> int:
    """The index of the passage that tells of `moment`, or the last if the game stops short."""
    # Of a turn's passages that have no step, the last is its end.
    places = {(each.turn, each.step): index for index, each in enumerate(passages)}
    return places.get((moment.turn, moment.step), len(passages) - 1)


def _about_the_end(record: Record, position: Position, turn: Turn) -> list[str]:
    found, target = sum(position.treasure), position.figures.treasure_to_win
    ends = f"The turn ends, with {found} of {target} treasures found."
    return [
        *(_about_crash(record, "The engine's play_turn()", turn.crash) or [ends]),
        *_about_crash(record, "The engine's ending()", turn.ending_crash),
        *([f"Game over: {turn.ending}."] if turn.ending else []),
    ]


def _about_crash(record: Record, who: str, crash: int | None) -> list[str]:
    if crash is None:
        return []
    if crash == SAT_OUT:
        return [f"{who} sits out, because of an earlier failure."]
    if record.crashes[crash]["kind"] == "NotImplementedError":
        return [f"{who} reaches code that is not written yet."]
    return [f"{who} is stopped by {record.crashes[crash]['exception']}."]


class _StepInWords:
    """Puts each observed effect beside the roll that explains it, and lists the rest at the end."""

    def __init__(self, before: Position, step: Step) -> None:
        self._before, self._actor = before, step.piece
        self._kind, self._crashed = before.kinds[step.piece], step.crash is not None
        changes = step.changes
        self._removed = [c.piece for c in changes if c.room is None and before.rooms[c.piece]]
        self._damage = Counter({c.piece: c.damage - before.damage[c.piece] for c in changes})
        self._treasure = Counter({c.piece: c.treasure - before.treasure[c.piece] for c in changes})
        self.lines: list[str] = []
        self.certain = True
        start, end = before.rooms[step.piece], before.after(step.piece, changes).room
        self.path = [start] if start else []
        stops = visits(step.rolls, end if end or step.rolls else start)
        self._searches = sorted(
            (rolls[0] for room, rolls in stops if len(rolls) == 1 and not self._foes(room)),
            reverse=True,
        )[: max(0, self._treasure[step.piece])]  # those that found something
        for room, rolls in stops:
            self._visit(room, rolls)
        if not stops:
            self._say(f"{before.name(step.piece)} is called, though it has been removed")
        self._list_the_rest(changes)

    def _say(self, words: str) -> None:
        self.lines.append(f"{words[0].upper()}{words[1:]}.")

    def _foes(self, room: str) -> list[int]:
        before = self._before
        side = before.creatures if self._actor in before.party else before.party
        return before.within(room, side)

    def _visit(self, room: str, rolls: list[int]) -> None:
        who = "then it" if self.lines else self._before.name(self._actor)
        if self.path[-1:] == [room]:
            self._say(f"{who} {'is' if self._crashed else 'stays'} in {room}")
        else:
            origin = f" from {self.path[-1]}" if self.path else ""
            self._say(f"{who} moves{origin} to {room}")
            self.path.append(room)
        foes, is_adventurer = self._foes(room), self._actor in self._before.party
        fights = pairs(rolls)
        if is_adventurer and not foes and len(rolls) == 1:
            self._search(rolls[0])
        elif len(rolls) % 2 or len(fights) > len(foes):
            self._say(f"the dice give {', '.join(map(str, rolls))}")
        elif is_adventurer:
            self._walk_in_on(foes, fights)
        elif foes:
            self._attack(foes[:LARGEST_PARTY], fights[:LARGEST_PARTY])

    def _search(self, roll: int) -> None:
        total = _total(roll, self._before.figures.search_bonus.get(self._kind, 0))
        if found := roll in self._searches:
            self._searches.remove(roll)
            self._treasure[self._actor] -= 1
        result = " and finds a treasure" if found else "" if self._crashed else " and finds nothing"
        self._say(f"it searches, rolls {total}{result}" if result else f"it rolls {total}")

    def _walk_in_on(self, foes: list[int], fights: list[Fight]) -> None:
        """The Adventurer's fights. A fight that it won was with a Creature that was removed."""
        beaten = [foe for foe in foes if foe in self._removed]
        survivors = [foe for foe in foes if foe not in beaten]
        unmet = list(foes)
        for fight in fights:
            likely = beaten if self._lead(self._actor, fight) > 0 else survivors
            foe = next((each for each in likely if each in unmet), unmet[0])
            self._fight(self._actor, foe, fight, likely if foe in likely else foes)
            unmet.remove(foe)
        for foe in unmet:
            self._no_fight(self._actor, self._one_of(survivors if foe in survivors else [foe]))

    def _attack(self, party: list[int], fights: list[Fight]) -> None:
        """The Creature's fights. Their order is free, so it is worked out from their effects."""
        orders = list(permutations(party, len(fights)))
        legal = legal_attacks(self._before, party, fights)
        observed = self._actor in self._removed, [self._damage[each] for each in party]
        hurt = {each for each in party if self._damage[each] > 0}
        fitting = (
            [order for order in legal if legal[order] == observed]
            or [order for order in orders if hurt <= {*order}]  # a rule was broken
            or orders
        )
        for index, fight in enumerate(fights):
            possible = [each for each in party if any(order[index] == each for order in fitting)]
            if len(possible) == 1:
                self._fight(possible[0], self._actor, fight, [self._actor])
            else:
                self._fight_of_any(possible, fight)
        beaten = fights and any(self._lead(order[-1], fights[-1]) > 0 for order in fitting)
        if self._before.rooms[self._actor] and not beaten:
            for adventurer in party:
                if not any(adventurer in order for order in fitting):
                    self._no_fight(adventurer, f"the {self._kind}")

    def _fight_of_any(self, adventurers: list[int], fight: Fight) -> None:
        self.certain = False
        *others, last = map(self._before.name, adventurers)
        bonus = " before any bonus" if any(map(self._bonus, adventurers)) else ""
        rolled = f"{', '.join(others)} or {last} rolls {fight[0]}{bonus}"
        self._say(f"fight: {rolled}, and the {self._kind} rolls {fight[1]}")

    def _bonus(self, adventurer: int) -> int:
        return self._before.figures.fight_bonus.get(self._before.kinds[adventurer], 0)

    def _lead(self, adventurer: int, fight: Fight) -> int:
        return margin(self._before.figures, self._before.kinds[adventurer], *fight)

    def _one_of(self, creatures: list[int]) -> str:
        if creatures == [self._actor]:
            return f"the {self._kind}"
        kinds = dict.fromkeys(self._before.kinds[each] for each in creatures)
        self.certain &= len(kinds) == 1
        return " or ".join(map(one, kinds))

    def _fight(self, adventurer: int, creature: int, fight: Fight, likely: list[int]) -> None:
        name, foe = self._before.name(adventurer), self._one_of(likely)
        lead = self._lead(adventurer, fight)
        if lead > 0 and creature in self._removed:
            self._removed.remove(creature)
            kind = "Creature" if " or " in foe else self._before.kinds[creature]
            result = f"The {kind} is removed"
        elif lead < 0 and self._damage[adventurer] > 0:
            attacked = self._actor == creature  # then this is its only fight of the step
            taken = self._damage[adventurer] if attacked else 1
            self._damage[adventurer] -= taken
            result = f"The {self._before.kinds[adventurer]} takes {taken} damage"
            if attacked and adventurer in self._removed:
                self._removed.remove(adventurer)
                result += ", and is removed"
        elif self._crashed:
            result = ""
        elif lead:
            result = "The Creature is not removed" if lead > 0 else "It does no damage"
        else:
            result = "It is a tie"
        total = _total(fight[0], self._bonus(adventurer))
        self._say(f"fight: {name} rolls {total}, and {foe} rolls {fight[1]}. {result}".rstrip(". "))

    def _no_fight(self, adventurer: int, foe: str) -> None:
        if adventurer not in self._removed and not self._crashed:  # which may have come first
            verb = "avoids a" if self._before.kinds[adventurer] == "Sneaker" else "has no"
            self._say(f"{self._before.name(adventurer)} {verb} fight with {foe}")

    def _list_the_rest(self, changes: list[Change]) -> None:
        for piece, room, _, _ in changes:
            name = f"the {self._kind}" if piece == self._actor else self._before.name(piece)
            if treasure := self._treasure[piece]:
                self._say(f"{name} {'gains' if treasure > 0 else 'loses'} {abs(treasure)} treasure")
            if damage := self._damage[piece]:
                self._say(f"{name} {'takes' if damage > 0 else 'sheds'} {abs(damage)} damage")
            if piece in self._removed:
                self._say(f"{name} is removed")
            elif piece != self._actor and room not in (None, self._before.rooms[piece]):
                self._say(f"{name} is now in {room}")


def _total(roll: int, bonus: int) -> str:
    return f"{roll} + {bonus} = {roll + bonus}" if bonus else str(roll)
