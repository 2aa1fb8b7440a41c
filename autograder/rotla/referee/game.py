"""Referees one recorded game, step by step."""

from collections.abc import Iterator

from autograder.rotla.figures import Figures
from autograder.rotla.record import SAT_OUT, Change, Record, Step, Turn
from autograder.rotla.referee import events
from autograder.rotla.referee.adventurers import (
    judge_adventurer,
    judge_move,
    note_fork,
    searched_rightly,
)
from autograder.rotla.referee.creatures import judge_creature, judge_creatures_move, moved_rightly
from autograder.rotla.referee.position import Position
from autograder.rotla.referee.turns import (
    judge_changes,
    judge_ending,
    judge_order,
    moves_come_first,
)
from autograder.rotla.referee.verdict import Breach, GameSummary, Stoppage, Tally, Verdict


def referee(record: Record, figures: Figures) -> Verdict:
    """After a breach the referee carries on from what was observed, so one bug costs one rule.

    It stops only where the program and its own lists may no longer agree on who is in the game.
    """
    verdict, position = Verdict(tally=Tally(record.kinds)), Position(record, figures)
    order, following = list(position.creatures), True
    left_behind = dict(record.left_behind)
    for number, turn in enumerate(record.turns, 1):
        position.apply(turn.staged)
        following = following and _referee_turn(position, number, turn, order, left_behind, verdict)
        if not following or turn.crash is not None:  # the ending can still be judged
            position.apply([change for step in turn.steps for change in step.changes])
        order = turn.order
        if turn.crash is not None:
            verdict.stoppages.append(
                Stoppage(turn.crash, number, None, "", _engines_rule(record, turn))
            )
        elif turn.ending_crash is not None:
            verdict.stoppages.append(Stoppage(turn.ending_crash, number, None, "", "R19"))
        elif breach := judge_ending(position, turn.ending, not following, verdict.tally):
            if any(each.rule == "R9" for each in verdict.breaches):  # the totals may be off
                breach = breach._replace(unless=(*breach.unless, "R9"))
            verdict.breaches.append(
                breach._replace(message=f"after turn {number} {breach.message}", turn=number)
            )
    verdict.breaches += _judge_chance(record)
    verdict.tally.drop_late_samples()
    if record.turns and not (record.crashes or verdict.sat_out):
        verdict.tally.summary = GameSummary(
            record.turns[-1].ending, len(record.turns), sum(position.damage)
        )
    return verdict


def _engines_rule(record: Record, turn: Turn) -> str:
    """What an engine that crashed was doing. It may run the last piece's fight itself."""
    if not turn.steps or len(turn.steps[-1].rolls) < 2:
        return "R4"
    return "R6" if turn.steps[-1].piece < record.party else "R18"


def _judge_chance(record: Record) -> Iterator[Breach]:
    if record.global_random:
        message = "the game drew on the global `random` module, not on the engine's generator."
        yield Breach("R22", message)
    if record.other_dice:
        yield Breach("R22", "a roll came from other Dice than the engine was given.")
    if record.stray_rolls:
        yield Breach("R7", "the dice were rolled before any piece had begun its turn.")


def _referee_turn(
    position: Position,
    number: int,
    turn: Turn,
    order: list[int],
    left_behind: dict[int, str],
    verdict: Verdict,
) -> bool:
    """Add one turn to `verdict`, and return whether the game can be followed further."""
    steps, tally, party, acted = turn.steps, verdict.tally, len(position.party), []
    gone_early: list[int] = []  # Creatures that the referee has removed before the program did
    due = [*position.active(position.party), *order]
    if moves_come_first(position, steps):
        message = "all the Adventurers moved before any of them fought or searched."
        verdict.breaches.append(
            Breach("R4", f"on turn {number} {message}", miscount=True, turn=number)
        )
        return False
    # If the engine crashed, it may have left the last step unfinished.
    if turn.crash is not None and steps:
        tally.thinned.add(position.kinds[steps[-1].piece])
    for index, step in enumerate(steps if turn.crash is None else steps[:-1]):
        piece, rolls, changes, crash = step
        if crash is None and (
            searched_rightly(position, piece, rolls, changes, tally)
            if piece < party
            else not rolls and moved_rightly(position, piece, changes, tally)
        ):
            acted.append(piece)
            if changes:
                position.apply(changes)
            continue
        if gone_early:
            step = step._replace(changes=[c for c in step.changes if c.piece not in gone_early])
        if position.rooms[step.piece] is not None:
            acted.append(step.piece)
            if step.crash is None:
                breaches = _judge_step(position, step, tally)
            else:
                breaches = _judge_crash(position, number, index, step, verdict)
                if len(step.rolls) > 1:
                    return False
        elif step.rolls or step.changes:
            breaches = [Breach("R9", "acted after it was removed.")]
        else:
            continue
        if breaches and (late := _removed_late(position, breaches[-1], steps[index + 1 :])):
            gone_early += late
            step = step._replace(changes=[*step.changes, *(Change(p, None, 0, 0) for p in late)])
            message = (
                f"had a fight that the {position.kinds[late[0]]} lost. Expected the loser to leave "
                "`engine.creatures` before the next piece acts, but it left later in the turn."
            )
            breaches = [Breach("R9", message, miscount=True), *_judge_step(position, step, tally)]
        for breach in breaches:
            if not _may_follow_from_a_crash(position, step, breach.allowed):
                told = _in_context(position, number, step, breach._replace(step=index))
                verdict.breaches.append(_with_the_removed(position, step, told, left_behind))
            if breach.lingering:
                return False
        if crash is not None and crash != SAT_OUT:
            position.crashed.add(piece)
        for change in step.changes:
            if change.room is None:
                position.removed_at.setdefault(change.piece, (number, index))
                if change.piece in left_behind:
                    tally.close_samples(is_adventurer=change.piece < party)
        position.apply(step.changes)
    if turn.crash is None and (disorder := judge_order(position, due, turn.order, acted, tally)):
        verdict.breaches.append(
            disorder._replace(message=f"on turn {number} {disorder.message}", turn=number)
        )
    return True


def _judge_crash(
    before: Position, number: int, index: int, step: Step, verdict: Verdict
) -> list[Breach]:
    """Note what a piece was doing when it crashed. A move that it made first still counts."""
    piece, _, changes, crash = step
    kind, start = before.kinds[piece], str(before.rooms[piece])
    end, tally = before.after(piece, changes).room, verdict.tally
    met = before.within(step.rolls[0].room if step.rolls else end or start, before.party)
    if piece in before.creatures:
        rule = "R18" if met else "R14"
    elif end == start and not step.rolls:
        rule = "R5"
    else:
        rule = "R6" if end is None or before.within(end, before.creatures) else "R10"
    breaches = []
    if end and piece in before.creatures and crash != SAT_OUT and (end != start or rule == "R18"):
        breaches = judge_creatures_move(before, piece, end, tally)
    elif end and rule in ("R6", "R10") and kind != "Runner":
        note_fork(before, piece, end, tally)
        breaches = [*filter(None, [judge_move(before, piece, start, end, tally)])]
    else:
        tally.thinned.add(kind)
    # Whether the Sneaker would have fought is lost too, whichever side crashed.
    here = met if rule == "R18" else [piece] * (rule == "R6")
    if "Sneaker" in (before.kinds[each] for each in here):
        tally.thinned.add(events.SNEAKER_MEETING)
    if crash == SAT_OUT:
        verdict.sat_out = True
    elif crash is not None and not _may_follow_from_a_crash(before, step):
        verdict.stoppages.append(Stoppage(crash, number, index, kind, rule))
    return breaches


def _rooms_of(before: Position, step: Step) -> set[str | None]:
    ends = before.rooms[step.piece], before.after(step.piece, step.changes).room
    return {*ends, *(roll.room for roll in step.rolls)} - {None}


def _may_follow_from_a_crash(before: Position, step: Step, rooms: tuple[str, ...] = ()) -> bool:
    """A crash can leave a piece half moved. At home the game would have ended there, so what goes
    wrong later with that piece, or with its opponents near it, proves nothing."""
    near, side = _rooms_of(before, step).union(rooms), step.piece in before.party
    return any(
        piece == step.piece or (before.rooms[piece] in near and (piece in before.party) != side)
        for piece in before.crashed
    )


def _with_the_removed(
    before: Position, step: Step, breach: Breach, left_behind: dict[int, str]
) -> Breach:
    """The breach as R9's, if it happened in a room that still held a piece removed earlier."""
    for piece, room in left_behind.items():
        if piece in before.removed_at and room in _rooms_of(before, step):
            turn, index = before.removed_at[piece]
            message = (
                f"on turn {turn} {before.name(piece)} was removed, but room {room} still held it "
                "when the game ended. A removed piece must leave its room, as well as the "
                f"engine's list.\nThere, {breach.message.splitlines()[0]}"
            )
            return Breach(
                "R9", message, miscount=True, instead_of=breach.rule, turn=turn, step=index
            )
    return breach


def _judge_step(before: Position, step: Step, tally: Tally) -> list[Breach]:
    piece, rolls, changes, _ = step
    if stray := judge_changes(before, piece, rolls, changes, tally):
        return [stray]
    judge = judge_adventurer if piece in before.party else judge_creature
    return judge(before, piece, rolls, changes, tally)


def _removed_late(before: Position, breach: Breach, later: list[Step]) -> list[int]:
    """The Creatures that lost this fight but were removed only later in the turn."""
    rooms, late = list(before.rooms), []
    for actor, rolls, changes, _ in later if breach.rule != "R9" and breach.lingering else []:
        for piece, room, _, _ in changes:
            fought = any(piece == actor or roll.room == rooms[piece] for roll in rolls)
            rooms[piece] = room
            if piece in breach.lingering and room is None and not fought:
                late.append(piece)
    return late


def _in_context(before: Position, number: int, step: Step, breach: Breach) -> Breach:
    """The breach with its turn, its actor and the levels that matter."""
    piece, rooms = step.piece, _rooms_of(before, step)
    levels = sorted({before.map.level[room] for room in rooms if room in before.map.level})
    rows = [f"    {row}" for level in levels for row in before.draw(level)]
    board = ("Just before it acted:", *rows) if rows else ()
    message = "\n".join([f"on turn {number} {before.name(piece)} {breach.message}", *board])
    return breach._replace(message=message, turn=number, board=board)
