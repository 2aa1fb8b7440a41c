"""Merging staff's text into pages that the release has rewritten."""

import random

import jinja2
import pytest

from coursepack.system.release import BUNDLED, FIRST_RECORD, read_sources, unpack
from coursepack.upgrade.pages import merge_page
from coursepack.upgrade.paragraphs import join, split

OLD, NEW = unpack(FIRST_RECORD), read_sources(BUNDLED)
PAGES = [name for name in OLD if name.startswith("docs/") and name.endswith(".md") and name in NEW]


@pytest.mark.parametrize(
    ("base", "staff", "new", "merged"),
    [
        # Other words of one paragraph, which the release also wrapped anew
        ("Ask on Piazza before\nthe due date.", "Ask on Ed before\nthe due date.",
         "Ask on Piazza\nbefore the last day.", "Ask on Ed before\nthe last day."),
        # A sentence added where the release rewrote the end
        ("Hand in one PDF for the team.", "Hand in one PDF for the team. Use A4.",
         "Hand in one PDF for the pair.", "Hand in one PDF for the pair. Use A4."),
        # A sentence put in front, and one taken from the front
        ("Hand in one PDF for the team.", "Use A4. Hand in one PDF for the team.",
         "Hand in one PDF for the pair.", "Use A4. Hand in one PDF for the pair."),
        ("Note: hand in one PDF for the team.", "hand in one PDF for the team.",
         "Note: hand in one PDF for the pair.", "hand in one PDF for the pair."),
        # A paragraph after one that moved
        ("First things.\n\nThen more.\n\nLast.", "First things.\n\nMine.\n\nThen more.\n\nLast.",
         "Then more.\n\nLast.\n\nFirst things.", "Then more.\n\nLast.\n\nFirst things.\n\nMine."),
        # A section does not take in the release's new paragraph
        ("## A\n\nText.\n\n## B", "## A\n\nText.\n\n## Mine\n\n## B",
         "## A\n\nText.\n\nMore.\n\n## B", "## A\n\nText.\n\nMore.\n\n## Mine\n\n## B"),
        # A row stays in its table, and a paragraph stays out of it
        ("| a |\n| b |\n\nEnd.", "| a |\n| mine |\n| b |\n\nMine.\n\nEnd.",
         "| a |\n| b |\n| c |\n\nEnd.", "| a |\n| mine |\n| b |\n| c |\n\nMine.\n\nEnd."),
        # A deletion
        ("One.\n\nTwo.\n\nThree.", "One.\n\nThree.", "Zero.\n\nOne.\n\nTwo.\n\nThree.",
         "Zero.\n\nOne.\n\nThree."),
        # A deleted section, to which the release added
        ("# T\n\n## A\n\nOld.\n\n## B", "# T\n\n## B", "# T\n\n## A\n\nOld.\n\nNew.\n\n## B",
         "# T\n\n## B"),
        # A figure that is now filled in, beside a change of wording
        ("Win with ten treasures or more.", "Win with twelve treasures or better.",
         "Win with {{ n }} treasures or more.", "Win with {{ n }} treasures or better."),
    ],
)  # fmt: skip
def test_edits_that_are_carried_without_doubt(base, staff, new, merged):
    page = merge_page(base, staff, new, has_figures=True)
    assert (page.text, page.doubts) == (f"{merged}\n", [])


def test_where_both_changed_the_same_words_the_staffs_stay_and_are_listed():
    page = merge_page(
        "Work in teams of people.", "Work in teams of friends.", "Work in teams of 2."
    )
    assert page.text == "Work in teams of friends.\n"
    assert "kept your" in page.doubts[0]


def test_a_figure_that_only_the_page_had_is_listed():
    page = merge_page("Find ten of them.", "Find twelve of them.", "Find {{ n }} of them.")
    assert page.text == "Find {{ n }} of them.\n"
    assert "now comes from course.yml" in page.doubts[0]


def test_text_behind_a_condition_stays_behind_it():
    base = "Intro.\n\n{% if solved %}\nSee the answers.\n{% endif %}\n"
    staff = base.replace("answers.\n", "answers.\n\nThe secret.\n")
    page = jinja2.Template(merge_page(base, staff, "Intro.\n\nSee the answers.\n").text)
    assert "The secret." in page.render(solved=True)
    assert "The secret." not in page.render(solved=False)


@pytest.mark.parametrize("name", PAGES)
def test_words_added_anywhere_on_a_real_page_survive_once_and_under_their_conditions(name):
    base, new, chance = OLD[name].decode(), NEW[name].decode(), random.Random(name)
    assert join(split(new)).split() == new.split()
    parts, marks = [], []
    for paragraph in split(base):
        parts.append(paragraph.gap + paragraph.text)
        if paragraph.text.endswith(".") and chance.random() < 0.5:
            marks.append(f"Remark{len(marks)}x.")
            parts.append(chance.choice([" ", "\n\n" + " " * paragraph.indent]) + marks[-1])
    staff = "".join(parts)

    merged = merge_page(base, staff, new).text

    assert [merged.count(mark) for mark in marks] == [1] * len(marks)
    rest = merged
    for mark in marks:
        rest = rest.replace(mark, "")
        mine, placed = (next(p for p in split(text) if mark in p.text) for text in (staff, merged))
        if mine.text.strip() == mark:
            assert placed.conditions == mine.conditions
    remaining = iter(rest.split())
    assert all(word in remaining for word in new.split())  # the release's text is whole too
    if not name.startswith(("docs/staff/", "docs/solutions/written")):
        jinja2.Environment(comment_start_string="{##", comment_end_string="##}").parse(merged)
