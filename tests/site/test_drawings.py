"""The committed pictures: that they are true, that they spare Java, and that they follow edits."""

import re
from pathlib import Path

import pytest

from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate import plantuml
from coursepack.generate.answers import answers_pdf
from coursepack.generate.drawings import picture_of, redraw, stale_pictures

ROOT = Path(__file__).parents[2]


def labels(svg):
    """Where they stand depends on the machine's fonts."""
    return sorted(re.findall(r">([^<]+)</text>", svg))


def test_no_committed_picture_is_stale():
    assert stale_pictures(ROOT) == [], "run `coursepack regen`"


@pytest.mark.slow
@pytest.mark.parametrize("source", sorted(ROOT.glob("uml/*.puml")), ids=lambda path: path.stem)
def test_real_plantuml_draws_what_is_committed(source):
    drawn = labels(plantuml.render(source.read_text()))
    assert drawn
    assert labels(source.with_suffix(".svg").read_text()) == drawn


def test_a_new_date_builds_without_plantuml(copy, monkeypatch):
    monkeypatch.delattr(plantuml, "render")
    copy.set("rotla", due="2031-03-01 9:30")
    assert list(copy.build(staff=True).glob("diagrams/rotla_as_built*.svg"))
    assert answers_pdf(Course(copy.root)).startswith(b"%PDF")


def test_a_picture_follows_its_source(tmp_path, monkeypatch):
    monkeypatch.setattr(plantuml, "render", lambda source: f"<svg>{source.strip()}</svg>")
    (tmp_path / "uml").mkdir()
    (tmp_path / "uml/logo.svg").write_text("<svg>the staff's own</svg>")
    source, picture = tmp_path / "uml/a.puml", Path("uml/a.svg")
    for text in ("class A\n", "class B\n"):
        source.write_text(text)
        assert stale_pictures(tmp_path) == [picture]
        assert text.strip() in picture_of(text, tmp_path)
        redraw(tmp_path, picture)
        assert stale_pictures(tmp_path) == []
    source.write_bytes(b"class B\r\n")  # as a checkout on Windows has it
    assert stale_pictures(tmp_path) == []
    source.unlink()
    assert stale_pictures(tmp_path) == [picture]
    redraw(tmp_path, picture)
    assert [path.name for path in (tmp_path / "uml").iterdir()] == ["logo.svg"]


@pytest.mark.slow
def test_a_mistake_in_a_source_is_named(tmp_path):
    (tmp_path / "uml").mkdir()
    (tmp_path / "uml/a.puml").write_text("@startuml\nclass A\nno such thing\n@enduml\n")
    with pytest.raises(CourseError, match="^uml/a.puml, line 3: Syntax Error"):
        redraw(tmp_path, Path("uml/a.svg"))
