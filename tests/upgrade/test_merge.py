"""Merging staff's edits into files that the release has changed too."""

import random
import re

import jinja2
import pytest

from coursepack.system.release import BUNDLED, read_sources, record_of, unpack
from coursepack.upgrade.merge import merge_page
from coursepack.upgrade.plan import Plan, list_what_regen_undid, merge_files

NEW = read_sources(BUNDLED)


def merged(name, base, staff, new):
    """The plan for a course of one file. None stands for a file that is not there."""
    sides = [
        {"course.yml": b""} | ({} if text is None else {name: text.encode()})
        for text in (base, staff, new)
    ]
    plan = Plan(*sides)
    merge_files(plan)
    return plan


@pytest.mark.parametrize(
    ("base", "staff", "new", "page"),
    [
        # Other words of one paragraph, which the release also wrapped anew
        ("Ask on Piazza before\nthe due date.", "Ask on Ed before\nthe due date.",
         "Ask on Piazza before the\nlast day.", "Ask on Ed before the\nlast day."),
        # A sentence added where the release rewrote the start
        ("One PDF is due from a team.", "One PDF is due from a team. Use A4.",
         "A file is due from a team.", "A file is due from a team. Use A4."),
        # A paragraph after, and one before, a paragraph that the release rewrote
        ("Old.", "Old.\n\nMine.", "New.", "New.\n\nMine."),
        ("Old.", "Mine.\n\nOld.", "New.", "Mine.\n\nNew."),
        # Both added a row
        ("| a |", "| a |\n| mine |", "| a |\n| new |", "| a |\n| new |\n| mine |"),
        # A deletion
        ("One.\n\nTwo.\n\nThree.", "One.\n\nThree.", "Zero.\n\nOne.\n\nTwo.\n\nThree.",
         "Zero.\n\nOne.\n\nThree."),
        # A number that is no figure
        ("Work in teams of two for a week.", "Work in teams of three for a week.",
         "Work in teams of two for a month.", "Work in teams of three for a month."),
    ],
)  # fmt: skip
def test_edits_of_a_page_that_need_no_person(base, staff, new, page):
    assert merge_page(f"{base}\n", f"{staff}\n", f"{new}\n") == (f"{page}\n", [])


def test_where_both_changed_the_same_words_staffs_are_quoted_and_their_paragraphs_stay():
    base = "# Rules\n\nFind ten of them.\n"
    staff = "# Rules\n\nFind twelve of them.\n\nBring a laptop.\n"
    plan = merged("docs/a.md", base, staff, base.replace("ten", "{{ n }}"))
    assert (
        plan.result["docs/a.md"].split() == b"# Rules Find {{ n }} of them. Bring a laptop.".split()
    )
    assert "Find twelve of them." in plan.listed["docs/a.md"][0]


def test_text_behind_a_condition_never_comes_out_from_it():
    base = "Intro.\n{% if solved %}\nSee the answers.\n{% endif %}\nEnd.\n"
    staff = base.replace("answers.\n", "answers.\n\nThe secret.\n")
    plan = merged("docs/a.md", base, staff, "Intro.\n{{ link }}\nEnd.\n")
    page = jinja2.Template(plan.result["docs/a.md"].decode())
    assert "The secret." not in page.render(solved=False)
    assert "The secret." in plan.listed["docs/a.md"][0]


@pytest.mark.parametrize(
    "staff",
    [
        "# Handing in\n\nBring it on paper.\n",
        "A\n\nB\n\nC\n\nD\n\nE\n",  # without the condition, whose first line the release changed
    ],
)
def test_a_page_that_cannot_be_merged_stays_the_staffs(staff):
    base = "A\n\n{% if x %}\nB\n\nC\n\nD\n{% endif %}\n\nE\n"
    plan = merged("docs/a.md", base, staff, base.replace("if x", "if y"))
    assert (plan.result["docs/a.md"].decode(), [*plan.listed]) == (staff, ["docs/a.md"])


def test_a_line_of_python_is_not_left_behind_where_its_neighbours_were():
    plan = merged("autograder/a.py", "a\nb\nc\n", "a\nb\nmine\nc\n", "a\nc\n")
    assert (plan.result["autograder/a.py"], [*plan.listed]) == (b"a\nc\n", ["autograder/a.py"])


@pytest.mark.parametrize("new", [None, "import new\n\n\ndef test_released(): ...\n"])
def test_a_check_that_staff_added_to_a_released_file_keeps_its_imports(new):
    base, own = (
        "import old\n\n\ndef test_released(): ...\n",
        "\n\n@old.check\ndef test_own(): ...\n",
    )
    plan = merged("autograder/checks/x/test_a.py", base, base + own, new)
    assert plan.result["autograder/checks/x/test_a_staff.py"].decode() == f"import old\n{own}"
    assert plan.result.get("autograder/checks/x/test_a.py") == (new and new.encode())
    assert plan.listed == {}


def test_a_hint_in_a_starter_is_listed_though_its_reference_was_edited_too():
    starter, reference = "starter/rotla/rotla/dice.py", "reference_solution/rotla/rotla/dice.py"
    reworded = {
        n: NEW[n].replace(b"The dice that", b"Our dice, which") for n in (starter, reference)
    }
    for hint, listed in ((b"", []), (b"# a hint\n", [starter])):
        plan = Plan(NEW, NEW | reworded | {starter: reworded[starter] + hint}, NEW)
        merge_files(plan)
        list_what_regen_undid(plan, plan.result | reworded)
        assert [*plan.listed] == listed


def test_a_solution_that_staff_deleted_stays_deleted():
    folder = "verification/solutions/rotla/from_the_site/"
    staff = {name: data for name, data in NEW.items() if not name.startswith(folder)}
    plan = Plan(NEW, staff, NEW | {f"{folder}extra.py": b""})
    merge_files(plan)
    list_what_regen_undid(plan, None)
    assert [name for name in plan.result if name.startswith(folder)] == []
    assert plan.listed == {}


@pytest.mark.parametrize("version", ["1.0.0", "1.1.0"])
def test_paragraphs_added_anywhere_on_real_pages_are_carried_once(releases, version):
    base, chance = unpack(record_of(releases[version].root)), random.Random(version)
    pages = [name for name in base if re.fullmatch(r"docs/.*\.md", name) and name in NEW]
    staff, marks = dict(base), {}
    for name in pages:
        paragraphs = base[name].split(b".\n\n")
        marks[name] = [b"Bring a laptop to lab %d" % n for n in range(min(3, len(paragraphs) - 1))]
        for mark in marks[name]:
            paragraphs.insert(chance.randrange(1, len(paragraphs)), mark)
        staff[name] = b".\n\n".join(paragraphs)
    plan = Plan(base, staff, NEW)

    merge_files(plan)

    counts = {(name, mark): plan.result[name].count(mark) for name in pages for mark in marks[name]}
    assert {key: count for key, count in counts.items() if count != 1} == {}


def test_a_paragraph_that_lands_under_another_condition_is_listed():
    base = "Intro.\n\nUpload it.\n\nOr push it.\n\nEnd.\n"
    new = base.replace("Upload", "{% if x %}\nUpload").replace("push it.", "push it.\n{% endif %}")
    plan = merged("docs/a.md", base, base.replace("Or push", "Mine.\n\nOr push"), new)
    assert plan.listed["docs/a.md"] == ['"Mine." is now under {% if x %}. Check that']


def test_a_released_check_that_staffs_own_calls_is_there_for_it_and_is_not_run_twice():
    base = "def test_a(): return 1\ndef test_b(): return test_a()\ndef test_c(): ...\n"
    own = "\n\ndef test_own():\n    return test_b()\n"
    plan = merged("autograder/checks/x/test_a.py", base, base + own, "pass\n")
    names = {}
    exec(plan.result["autograder/checks/x/test_a_staff.py"], names)
    assert [name for name in names if name.startswith("test")] == ["test_own"]
    assert names["test_own"]() == 1
