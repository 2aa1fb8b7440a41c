"""The files in libreoffice/ were saved by LibreOffice Calc 7.4, with English and German settings.

It opened the file that `open_in_a_spreadsheet` makes. There, `honest` got 1.5 for Code, and `odd`
got a date for README and 9 for Class diagram.
"""

import shutil
from pathlib import Path

import pytest

from coursepack.records.marks import MarksFile

CODE, DIAGRAM = "Code (3 pts)", "Class diagram (8 pts)"
DEDUCTED = "6\nminus 2: The note on what changed is thin."
COMMENT = '- Très bien; say "why".\n=Room'


def open_in_a_spreadsheet(scores, course):
    teams = ["copier", "honest", "odd", "refused"]
    file = MarksFile(scores, course.config.assignments["rotla"], teams)
    file.save(
        "copier", {DIAGRAM: DEDUCTED, "Adjustment": "+1", "Comment": COMMENT}, files="1e" * 16
    )
    return file


@pytest.mark.parametrize("settings", ["english", "german"])
def test_each_replaced_value_is_listed_and_the_marker_chooses(shipped, scores, site, settings):
    file, client = open_in_a_spreadsheet(scores, shipped), site.test_client()
    file.save("honest", {CODE: "3", DIAGRAM: "7"})
    shutil.copy(Path(__file__).with_name("libreoffice") / f"{settings}.csv", file.path)

    def listed():
        replaced = client.get(site.paths["copier"] + "marks").json["replaced"]
        return [(f"/team/{r['team']}/", r["column"], r["saved"], r["now"]) for r in replaced]

    honest, typed = site.paths["honest"], file.read()["honest"].cells[CODE]
    assert listed() == [(honest, CODE, "3", typed), (honest, DIAGRAM, "7", "")]
    client.post(honest + "replaced", json={"column": CODE, "restore": False})
    client.post(honest + "replaced", json={"column": DIAGRAM, "restore": True})
    marks = file.read()
    assert listed() == []
    assert [file.number(each, marks["honest"].cells[each]) for each in (CODE, DIAGRAM)] == [1.5, 7]
    assert [marks["copier"].cells[each] for each in (DIAGRAM, "Comment")] == [DEDUCTED, COMMENT]
    assert list(file.problems(marks["odd"])) == ["README (2 pts)", DIAGRAM]
