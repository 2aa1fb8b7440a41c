def test_students_are_told_only_the_way_that_their_course_uses(copy):
    for name in ("guessing_game", "written", "rotla"):
        copy.set(name, hand_in="repository")
    copy.set("rotla", hand_in_form="https://example.edu/form")
    copy.build()
    words = copy.words("built/submitting")
    assert "Gradescope" not in words
    assert words.count("Lateness goes by that commit's time") == 2
    assert words.count("Lateness goes by the time of your team's first form") == 1
    assert "The staff collect each team's repository" in copy.words("built/rulings")


def test_a_course_may_use_both_ways(copy):
    copy.set("rotla", hand_in="repository")
    copy.build()
    words = copy.words("built/submitting")
    assert "open the assignment on Gradescope" in words
    assert "diagram included, in a repository" in words
    assert "rotla.zip" not in words
