"""What `upgrade` does when the merged course does not work."""

import pytest

from coursepack.system.release import BUNDLED


def listed(run):
    assert run.returncode == 1, run.stdout + run.stderr
    return run.stdout.partition("Not carried over")[2]


@pytest.mark.slow
def test_a_mistake_in_staffs_own_page_is_listed_in_the_builds_words(old):
    old.write("docs/labs.md", "# Labs\n\n{{ gone() }}\n")
    assert "docs/labs.md, line 3: 'gone' is undefined" in listed(old.run("upgrade"))
    assert "{{ gone() }}" in old.read("docs/labs.md")


@pytest.mark.slow
def test_a_merge_of_code_that_does_not_run_is_taken_back(releases, tmp_path):
    term, name = (
        releases["1.1.0"].copy(tmp_path / "term"),
        "reference_solution/rotla/rotla/piece.py",
    )
    term.replace(
        name, "self._generator = generator", "self._generator = self.IS_HOSTILE and generator"
    )
    term.append("docs/faq.md", "\nOur own remark.\n")

    found = listed(term.run("upgrade"))

    assert f"{name}: left out" in found and "IS_HOSTILE" in found
    assert term.read(name) == (BUNDLED / name).read_text()
    assert term.run("build").returncode == 0
    assert "Our own remark." in term.read("out/site/faq/index.html")


@pytest.mark.slow
def test_a_page_that_the_new_site_needs_comes_back(old):
    old.write("docs/grading.md", "# Grades\n\nWe are generous.\n")  # without the anchors in use
    old.append("docs/faq.md", "\nOur own remark.\n")
    old.write("theme/main.html", '{% extends "base.html" %}')
    old.replace("mkdocs.yml", "  name: material\n", "  name: material\n  custom_dir: theme\n")

    assert "docs/grading.md: left out" in listed(old.run("upgrade"))

    assert "+We are generous." in next(old.root.glob("upgrade-backups/*.txt")).read_text()
    assert "custom_dir: theme" in old.read("mkdocs.yml")
    assert old.run("build").returncode == 0
    assert "Our own remark." in old.read("out/site/faq/index.html")


@pytest.mark.slow
def test_a_terms_own_figures_need_no_person(releases, second_release, tmp_path):
    term = releases["1.1.0"].copy(tmp_path / "term")
    term.replace("course.yml", "# rules: {max_guesses: 7}", "rules: {max_guesses: 7}")
    second_release.run("regen", cwd=term.root)

    run = term.run("upgrade")

    assert run.returncode == 0, run.stdout + run.stderr
    assert term.run("regen", "--check").returncode == 0
    assert "int = 7" in term.read("starter/guessing_game/guessing_game.py")


@pytest.mark.slow
def test_a_broken_edit_of_one_assignment_costs_no_edit_of_the_other(releases, tmp_path):
    term = releases["1.1.0"].copy(tmp_path / "term")
    broken, sound = "autograder/checks/rotla/__init__.py", "autograder/guessing_game/figures.py"
    term.append(broken, "\nimport autograder.rotla.play.no_such_module\n")
    term.append(sound, "\n# Our own remark.\n")

    found = listed(term.run("upgrade"))

    assert f"{broken}: left out" in found and sound not in found
    assert "Our own remark." in term.read(sound)
