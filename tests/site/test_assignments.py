"""A course with an assignment deleted, or with one added that the staff mark alone."""

import shutil

import pytest
import yaml

PROJECT3 = """
  project3:
    title: "Project 3: patterns | [draft 2]"
    status: open
    due: 2030-10-05 9:30
    late: [{hours: 24, penalty: 10}]
    points: 25
    rubric:
      - {title: Observer, points: 15, staff: 15}
      - {title: Report, points: 10}
"""


def delete(copy, *names):
    config = yaml.load((copy.root / "course.yml").read_text(), yaml.BaseLoader)
    copy.set(assignments={n: a for n, a in config["assignments"].items() if n not in names})


def add(copy, name="project3", **values):
    config = yaml.load((copy.root / "course.yml").read_text(), yaml.BaseLoader)
    added = yaml.load(PROJECT3, yaml.BaseLoader)["project3"] | values
    copy.set(assignments=config["assignments"] | {name: added})


def published(site):
    return {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "gone", "kept"),
    [
        (["guessing_game"], ["guessing"], ["rotla/tasks", "solutions/written"]),
        (["written"], ["written"], ["rotla/rules", "solutions/rotla-design"]),
        (["rotla"], ["rotla/tasks", "rotla-starter", "solutions/rotla"], ["rotla/rules"]),
        (["written", "rotla"], ["rotla", "written"], ["guessing-game"]),
    ],
)
def test_a_deleted_assignment_leaves_even_the_staff_edition(copy, names, gone, kept):
    delete(copy, *names)
    files = published(copy.build(staff=True))  # which is strict about links
    assert [file for file in files if any(word in file for word in gone)] == []
    assert all(f"{page}/index.html" in files for page in kept)


@pytest.mark.slow
def test_a_deleted_assignments_sources_may_go_too_and_its_old_zip_does(copy):
    delete(copy, "written", "rotla")
    for folder in ("docs/rotla", "reference_solution/rotla", "starter/rotla"):
        shutil.rmtree(copy.root / folder)
    (copy.root / "out/gradescope").mkdir(parents=True)
    (copy.root / "out/gradescope/rotla.zip").write_text("last week's")

    result = copy.run("coursepack", "build")

    assert result.returncode == 0, result.stderr
    assert published(copy.root / "out/gradescope") == {"guessing_game.zip"}
    assert "written" not in result.stdout
    refused = copy.run("coursepack", "grade", "rotla", "docs")
    assert refused.returncode == 2
    assert "has no assignment 'rotla'. It has: guessing_game" in refused.stderr


def test_an_added_assignment_needs_only_its_entry_in_the_course_file(copy):
    add(copy)
    add(copy, "lab", title="List<T> and __init__")
    site = copy.build()
    assert "List<T> and __init__" in copy.words("built/grading").split("Assignment Due")[-1]
    assert 'id="late-lab"' in (site / "grading/index.html").read_text()
    assert "<T>" not in (site / "lab/index.html").read_text().partition("<body")[2]
    assert 'href="project3/"' in (site / "index.html").read_text()
    assert "Project 3: patterns | [draft 2] Saturday 5 October 2030" in copy.words("built")
    page = copy.words("built/project3")
    assert "Due Saturday 5 October 2030, 9:30 AM" in page
    assert "Observer 15 Report 10" in page
    late = copy.words("built/grading").partition("Up to 24 hours late, 10% off")[2]
    assert "6 October 2030, 9:30 AM MDT Later work" in late
    assert "has no checks" in copy.run("coursepack", "grade", "project3", "docs").stderr


def test_an_added_assignments_files_follow_its_own_status(copy):
    statuses = {"project3": "solved", "project30": "draft", "rotla_extra": "draft", "lab": "open"}
    for name, status in statuses.items():
        add(copy, name, status=status)
        (copy.root / "docs" / name).mkdir()
        for file in (f"{name}/index.md", f"{name}/data.csv", f"solutions/{name}.md"):
            (copy.root / "docs" / file).write_text("# A page\n")

    site = copy.build()

    assert {file for file in published(site) if any(name in file for name in statuses)} == {
        "project3/index.html",
        "project3/data.csv",
        "solutions/project3/index.html",
        "lab/index.html",
        "lab/data.csv",
    }
