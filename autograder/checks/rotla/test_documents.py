"""H4 and H5: the README and the diagram."""

from autograder.checks import check, expect_diagram, expect_readme


@check("H4.1", "readme", task=9, share=1)
def test_readme_team() -> None:
    """The README names the team's members"""
    expect_readme("Team members")


@check("H4.2", "readme", task=9, share=1)
def test_readme_version() -> None:
    """The README gives the language version"""
    expect_readme("Python version")


@check("H4.3", "readme", task=9, share=1)
def test_readme_assumptions() -> None:
    """The README states assumptions and error policies"""
    expect_readme("Assumptions")


@check("H5.1", "diagram", task=9, share=1)
def test_diagram() -> None:
    """There is a class diagram"""
    expect_diagram()


@check("H5.2", "diagram", task=9, share=1)
def test_change_note() -> None:
    """A paragraph says what changed since Project 2.1"""
    expect_readme("What changed")
