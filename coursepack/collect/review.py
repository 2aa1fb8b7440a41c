"""What staff should know about a chosen commit. A doubt is what may make the grade wrong."""

from collections.abc import Collection, Iterator
from datetime import datetime

from autograder.lateness import Windows, seconds_after, verdict
from autograder.text import first_few
from coursepack.collect.addresses import CannotCollect
from coursepack.collect.commits import Asked, Choice
from coursepack.collect.hand_ins import HandIn, Request
from coursepack.collect.history import History, last_by
from coursepack.collect.students import who
from coursepack.config.times import show_time

MOST_BRANCHES = 50  # that are compared with the commit
MOST_REFS = 500  # of an earlier run's, that are given to git at once


def review(
    history: History, team: HandIn, choice: Choice, windows: Windows
) -> tuple[list[str], list[str]]:
    """The notes and the doubts."""
    asked, commit, folder = choice.asked, choice.commit, choice.asked.folder
    notes = list(_lateness(history, team, choice, windows))
    doubts = [*_rows(history, team, choice), *_dates(choice), *_pushed_late(history, choice)]
    if commit != choice.latest:
        notes.append(
            f"Late commits that did not change {folder or 'the files'} were left out, "
            f"up to {choice.latest}."
            if seconds_after(asked.due, choice.latest.time)
            else f"Later commits have the same files, up to {choice.latest}."
        )
    if later_ones := choice.line[: choice.line.index(choice.latest)]:
        text = f"Later commits were left out: {len(later_ones)}, up to {later_ones[0]}."
        if changed := history.changes(commit.hash, later_ones[0].hash, folder):
            doubts.append(f"{text} They change {_some(changed)}.")
        else:
            notes.append(text)
    if asked.is_branch:
        doubts += _unmerged(history, choice)
    return notes, doubts


def _lateness(history: History, team: HandIn, choice: Choice, windows: Windows) -> Iterator[str]:
    if not (late := seconds_after(choice.asked.due, choice.submitted)):
        return
    by_hours = {float(student.extension or 0): student for student in team.students}
    if len(by_hours) > 1:
        least = by_hours[min(by_hours)]
        yield f"Extensions differ. For {who(least)}, it is {verdict(late, windows)}."
    else:
        yield f"It is {verdict(late, windows)}."
    commit = choice.commit
    if on_time := last_by(choice.asked.due, choice.line[choice.line.index(commit) :]):
        if changed := history.changes(on_time.hash, commit.hash, choice.asked.folder):
            yield f"Took {commit}. The last commit on time is {on_time}."
            yield f"They differ in {_some(changed)}."
        else:
            yield "Its files were committed before the deadline, but submitted after it."


def _rows(history: History, team: HandIn, choice: Choice) -> Iterator[str]:
    requests = choice.asked.requests
    if ignored := len(team.requests) - len(requests):
        yield f"Rows that were submitted after late work closed were left out: {ignored}."
    last = [request for request in requests if request.seconds == requests[-1].seconds]

    def ref(request: Request) -> str:
        return request.row.commit or history.split_page(request.address.page)[0]

    if not choice.asked.is_branch and all(ref(one) in ("", *history.branches) for one in last):
        yield "Its Commit is from another row than the last hand-in, which gives none."
    if seconds_after(choice.asked.due, choice.submitted):
        for one in [*requests, *team.replaced]:
            is_gone = ref(one) not in ("", *history.branches) and not history.find(ref(one))
            if is_gone and 0 < one.seconds < choice.submitted.timestamp():
                yield f"Line {one.row.line} was earlier, but {ref(one)} is gone."
    if choice.asked.is_default:
        for part in {request.address.unfollowed for request in requests} - {""}:
            yield f"The {part} in its address was not followed, and {choice.asked.ref} was taken."


def _dates(choice: Choice) -> Iterator[str]:
    commit, until = choice.commit, choice.asked.requests[-1].row.until
    if until and seconds_after(until, commit.time):
        yield f"Its commit {commit} is dated after it was submitted."
    # From the latest too, since a back-dated commit may have been followed by an empty one.
    for each in dict.fromkeys([choice.latest, commit]):
        for parent in choice.line[choice.line.index(each) + 1 :][:1]:
            if seconds_after(each.time, parent.time):
                yield f"Its commit {each} is dated before its parent {parent}."


def rewritten(history: History, asked: Asked) -> Iterator[str]:
    """Whether the branch or tag has lost what an earlier run saw. For a hash, any branch."""
    sightings = history.copy.sightings()[:-1]

    def earlier(ref: str, now: str) -> list[str]:
        seen = dict.fromkeys(sighting.refs.get(ref, now) for sighting in sightings)
        return [hash for hash in seen if hash != now]

    lead = "History was rewritten: an earlier run saw"
    if asked.ref in history.tags and not asked.is_branch:
        for hash in earlier(f"refs/tags/{asked.ref}", history.tags[asked.ref])[-1:]:
            yield f"{lead} the tag {asked.ref} as {hash[:10]}."
        return
    for branch in [asked.ref] if asked.is_branch else list(history.branches)[:MOST_BRANCHES]:
        now = history.branches[branch]
        if lost := [t for t in earlier(f"refs/heads/{branch}", now) if history.beyond(t, [now])]:
            yield f"{lead} {lost[-1][:10]} on {branch}, and it is no longer there."


def _pushed_late(history: History, choice: Choice) -> Iterator[str]:
    """A commit's date is its author's word. What an earlier run saw on the server is not."""
    claimed = max(choice.asked.due.timestamp(), choice.submitted.timestamp())
    for sighting in reversed(history.copy.sightings()[:-1]):
        tips = list(set(sighting.refs.values()))
        can_tell = sighting.time > claimed and len(tips) <= MOST_REFS
        if can_tell and history.beyond(choice.commit.hash, tips):
            when = show_time(datetime.fromtimestamp(sighting.time, history.zone))
            yield f"Its commit {choice.commit} had not been pushed at {when}."
            return


def _unmerged(history: History, choice: Choice) -> Iterator[str]:
    """Each other branch that changes the work."""
    taken, folder = choice.latest.hash, choice.asked.folder
    listed = history.copy.run(
        *("for-each-ref", f"--no-merged={taken}", "--sort=-committerdate"),
        *("--format=%(refname:lstrip=2)", "refs/heads"),
    )
    names = [name for name in listed.split("\n") if name and name != choice.asked.ref]
    for name in names[:MOST_BRANCHES]:
        tip = history.branches[name]
        changed = history.changes(taken, tip, folder)
        try:
            fork = history.copy.run("merge-base", taken, tip).strip()
            changed &= history.changes(fork, tip, folder)
        except CannotCollect:
            pass  # they share no commit, so all that differs is the branch's own
        if changed:
            yield (
                f"Branch {name} was not merged into the commit that was taken. Up to "
                f"{history.beyond(tip, [taken])[0]}, it changes {_some(changed)}."
            )
    if unseen := names[MOST_BRANCHES:]:
        yield f"{len(unseen)} more branches were not merged, and were not compared."


def _some(paths: Collection[str]) -> str:
    return first_few(sorted(paths), 3)
