"""Parts of a class, and merging the markers' files."""

import json
from contextlib import closing

import pytest

from coursepack.cli import main
from coursepack.marking.session import MarkingSession
from coursepack.records.marks import MarksFile
from coursepack.records.results import read_results

CODE, DIAGRAM = "Code (3 pts)", "Class diagram (8 pts)"
THIN = "minus 2: The note on what changed is thin."
TEAMS = ["copier", "honest", "odd", "refused"]


@pytest.fixture
def marker(shipped, scores):
    """A marker's file, by the name of their copy of the results."""
    rotla = shipped.config.assignments["rotla"]
    return lambda name="scores": MarksFile(scores.with_name(f"{name}.csv"), rotla, TEAMS)


@pytest.fixture
def merge(scores, capsys):
    def run(*files):
        status = main(["merge", str(scores), *(str(file.path) for file in files)])
        return status, " ".join("".join(capsys.readouterr()).split())

    return run


def test_the_parts_cover_the_class_once_and_a_late_team_moves_nobody(shipped, tmp_path):
    def parts(folder, count):
        for number in range(count):
            (tmp_path / "class" / f"team-{number}").mkdir(parents=True, exist_ok=True)
        scores = tmp_path / folder / "scores.csv"
        main(["batch", "written", str(tmp_path / "class"), "--csv", str(scores)])
        for part in (1, 2, 3):
            with closing(MarkingSession(shipped, scores, (part, 3))) as session:
                yield {team.entry.name for team in session.class_list().teams.values()}

    before = list(parts("here", 12))
    assert all(before) and sum(map(len, before)) == len(set.union(*before)) == 12
    (tmp_path / "class/a-late-one").mkdir()
    assert [part - {"a-late-one"} for part in parts("elsewhere", 12)] == before


@pytest.mark.parametrize("part", ["0/3", "4/3", "2", "a/b"])
def test_a_part_that_is_none_is_refused(part, capsys):
    with pytest.raises(SystemExit):
        main(["mark", "scores.csv", "--part", part])
    assert "is no part such as 2/3" in capsys.readouterr().err


def test_cells_and_comments_are_added_once(marker, merge):
    ours, one, two = marker(), marker("one"), marker("two")
    one.save("honest", {DIAGRAM: f"6\n{THIN}", "Comment": "Both say this.\nOne's."})
    one.save("odd", {DIAGRAM: "7", CODE: "1"})
    two.save("honest", {CODE: "2,5", DIAGRAM: "6.0", "Comment": "Both say this.\nTwo's."})
    status, said = merge(two, one)
    assert (status, "one-marks.csv 1.00 (1) - 6.50 (2)" in said) == (0, True)
    cells = ours.read()["honest"].cells
    assert (cells[CODE], cells[DIAGRAM]) == ("2,5", f"6\n{THIN}")
    assert cells["Comment"] == "Both say this.\nTwo's.\nOne's."
    stored = ours.path.read_bytes(), ours.history.path.read_bytes()
    assert merge(one, two, ours)[0] == 0
    assert (ours.path.read_bytes(), ours.history.path.read_bytes()) == stored


def test_merging_again_undoes_no_correction_and_forgets_no_clash(marker, merge, coursepack, scores):
    ours, one = marker(), marker("one")
    ours.save("honest", {CODE: "3", "Comment": "Code:\nGood."})
    one.save("honest", {CODE: "2", "Adjustment": "-2", "Comment": "Diagram:\nGood."})
    assert merge(one)[0] == 1
    assert ours.read()["honest"].cells["Comment"] == "Code:\nGood.\nDiagram:\nGood."
    corrected = ours.save("honest", {"Adjustment": "", "Comment": "Fine."}).cells
    assert (merge(one)[0], ours.read()["honest"].cells) == (1, corrected)
    assert "one-marks.csv gave '2'" in coursepack("gradebook", "rotla", scores).stderr
    ours.save("honest", {CODE: "3"})
    assert merge(one)[0] == 0


def test_a_clash_or_a_bad_mark_is_listed_and_the_rest_is_added(marker, merge):
    ours, one = marker(), marker("one")
    ours.save("honest", {CODE: "3"})
    one.path.write_text(f"Submission;{CODE};{DIAGRAM}\nHONEST;2;5\nodd;2-Jan;4\nnobody;1;")
    status, said = merge(one)
    assert status == 1
    for words in (f"honest, {CODE}: 3 was kept, and one-marks.csv has 2", "'2-Jan'", "'nobody'"):
        assert words in said
    marks = ours.read()
    assert [[marks[team].cells[each] for each in (CODE, DIAGRAM)] for team in TEAMS[1:3]] == [
        ["3", "5"],
        ["", "4"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        "Submission,Question 1 (5 pts),Adjustment\nodd,1,1",
        "Submission,Code (7 pts)\nodd,1",
    ],
)
def test_a_wrong_file_stops_the_merge_before_it_adds_anything(marker, merge, text):
    ours, good, bad = marker(), marker("good"), marker("bad")
    good.save("odd", {CODE: "1"})
    if text is not None:
        bad.path.write_text(text)
    assert (merge(good, bad)[0], ours.read()["odd"].is_blank) == (2, True)


def test_marks_that_were_given_for_other_files_do_not_count_as_done(marker, merge, scores):
    one = marker("one")
    one.save("odd", {CODE: "1"}, files="before a regrade")
    one.save("honest", {CODE: "1"}, files=read_results(scores).entries["honest"].kept.fingerprint)
    status, said = merge(one)
    assert (status, said.count("other files"), "odd was marked with" in said) == (1, 1, True)


def test_marks_and_history_of_1_1_0_open_whole(
    second_release, shipped, scores, marker, coursepack, tmp_path
):
    comment = f"Class diagram, {THIN} Say more.\nCheck overruled, plus 0.5: H7.1 Runs."
    cells = {
        CODE: "3",
        "README (2 pts)": "2",
        DIAGRAM: "6",
        "Adjustment": "0.5",
        "Comment": comment,
    }
    fingerprint = read_results(scores).entries["odd"].kept.fingerprint
    second_release.run_code(
        "import json, sys; from pathlib import Path; from coursepack.course import Course\n"
        "from coursepack.batch.marks import MarksFile\n"
        "rotla = Course(Path.cwd()).config.assignments['rotla']\n"
        f"file = MarksFile(Path(sys.argv[1]), rotla, {TEAMS})\n"
        f"file.save('odd', json.loads(sys.argv[2]), files='{fingerprint}')\n"
        "file.save('honest', json.loads(sys.argv[2]), files='before a regrade')",
        scores,
        json.dumps(cells),
    )
    before = coursepack("gradebook", "rotla", scores)
    with closing(MarkingSession(shipped, scores)) as session:
        progress = session.progress()
    assert (progress.changed, progress.replaced) == ({"honest"}, [])
    now = marker().read()["odd"].cells
    assert (now[DIAGRAM], now["Comment"]) == (f"6\n{THIN}", "Say more.")
    after = coursepack("gradebook", "rotla", scores)
    assert (after.stdout, after.stderr) == (before.stdout, before.stderr)
    assert all(words in after.stdout for words in (THIN, "Say more.", "plus 0.5: H7.1"))
