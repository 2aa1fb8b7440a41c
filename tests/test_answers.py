"""The model answers to Project 2.1: the examples do what the page says, and the PDF is whole."""

import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from pypdf import PdfReader

from coursepack.course import Course
from coursepack.errors import CourseError
from coursepack.generate import plantuml
from coursepack.generate.answers import PAGE, answers_pdf
from coursepack.generate.answers_markup import fence_language, fence_options, parse

ROOT = Path(__file__).resolve().parent.parent
MARKDOWN = (ROOT / PAGE).read_text(encoding="utf-8")
BLOCKS = parse(MARKDOWN)
REFUSED = "// Does not compile: "


class Example(NamedTuple):
    heading: str
    code: str
    output: str


def examples(language):
    heading = ""
    for block in BLOCKS:
        if block.type == "heading":
            heading = block.children[0].content
        elif block.type == "fence" and fence_language(block) == language:
            yield Example(heading, block.content, block.next_sibling.content)


def for_each(cases):
    return pytest.mark.parametrize("example", list(cases), ids=lambda example: example.heading)


def run(*command, folder):
    """Run a program in `folder`. Java starts faster without its optimiser."""
    settings = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
    if command[0] != sys.executable:
        settings["PATH"] = plantuml.tool_path()
    return subprocess.run(
        command, cwd=folder, env=os.environ | settings, capture_output=True, text=True, check=False
    )


def main_class(code):
    return re.search(r"public class (\w+)", code)[1]


def claimed_release(example):
    return re.search(r"\(Java (\d+)\)", example.heading)[1]


def javac(code, release, folder):
    file = folder / f"{main_class(code)}.java"
    file.write_text(code)
    return run("javac", "--release", release, "-XDrawDiagnostics", file.name, folder=folder)


def squeezed(text):
    """Text without the spacing that a PDF does not keep."""
    return "".join(text.split())


def pages_of(pdf):
    return [squeezed(page.extract_text()) for page in PdfReader(io.BytesIO(pdf)).pages]


def course_with(page, folder):
    shutil.copy(ROOT / "course.yml", folder)
    (folder / PAGE).parent.mkdir(parents=True)
    (folder / PAGE).write_text(page, encoding="utf-8")
    return Course(folder)


@pytest.fixture(scope="module")
def pdf():
    return answers_pdf(Course(ROOT))


def test_every_code_block_is_an_example_that_is_run_or_its_output():
    fences = [node for block in BLOCKS for node in block.walk() if node.type == "fence"]
    kinds = [
        fence_options(fence).get("title", fence_language(fence))
        for fence in fences
        if fence_language(fence) != "plantuml"
    ]
    assert kinds[0::2] == ["python"] * 2 + ["java"] * 3 + ["python"]
    assert kinds[1::2] == ["Output"] * 6


@for_each(examples("python"))
def test_a_python_example_prints_what_the_page_says(example, tmp_path):
    result = run(sys.executable, "-I", "-c", example.code, folder=tmp_path)
    assert (result.stdout, result.stderr) == (example.output, "")


@pytest.mark.slow
@for_each(examples("java"))
def test_a_java_example_prints_what_the_page_says_on_the_release_it_names(example, tmp_path):
    compiled = javac(example.code, claimed_release(example), tmp_path)
    assert compiled.returncode == 0, compiled.stderr
    result = run("java", "-cp", ".", main_class(example.code), folder=tmp_path)
    assert (result.stdout, result.returncode) == (example.output, 0)


@pytest.mark.slow
@for_each(example for example in examples("java") if REFUSED in example.code)
def test_a_line_said_not_to_compile_is_the_one_that_javac_refuses(example, tmp_path):
    line = example.code[: example.code.index(REFUSED)].count("\n") + 1
    result = javac(example.code.replace(REFUSED, ""), claimed_release(example), tmp_path)
    (error,) = re.findall(r"\.java:(\d+):\d+: compiler\.err\.([\w.]+)", result.stderr)
    assert error in {(str(line), "illegal.static.intf.meth.call"), (str(line), "report.access")}


def test_questions_one_to_three_cite_sources_and_every_source_is_cited():
    _, *answers, _, sources = re.split(r"^## ", MARKDOWN, flags=re.MULTILINE)
    cited = [{int(n) for n in re.findall(r"\[\[(\d+)\]\]", answer)} for answer in answers]
    listed = [int(n) for n in re.findall(r"^(\d+)\. ", sources, flags=re.MULTILINE)]
    assert len(cited) == 3 and all(cited)
    assert sorted(set().union(*cited)) == listed


def test_question_four_names_only_methods_that_its_diagram_has():
    answer = re.split(r"^## ", MARKDOWN, flags=re.MULTILINE)[4]
    diagram = (ROOT / "uml" / "rotla_planned.puml").read_text()
    named = set(re.findall(r"(\w+)\(\)`", answer))
    assert named and named <= set(re.findall(r"(\w+)\(", diagram))


def test_the_pdf_opens_with_the_course_the_title_and_a_sample_team(pdf):
    config = Course(ROOT).config
    top = f"{config.name} {config.assignments['written'].title} Team: Sample Student 1 and Sample"
    assert pages_of(pdf)[0].startswith(squeezed(top))


def test_the_pdf_has_all_of_the_answers_text_and_code_in_order(pdf):
    title = squeezed(Course(ROOT).config.assignments["written"].title)
    text = "".join(page.rpartition(title)[0] for page in pages_of(pdf))  # without the footers
    first = next(index for index, block in enumerate(BLOCKS) if block.tag == "h2")
    position = 0
    for node in (node for block in BLOCKS[first:] for node in block.walk()):
        if node.type in {"text", "code_inline", "fence"}:
            position = text.find(squeezed(node.content), position)
            assert position >= 0, node.content
            position += len(squeezed(node.content))
    assert "Download" not in text


def test_the_pdf_shows_both_diagrams_as_text_with_each_question_on_its_own_pages(pdf):
    pages = pages_of(pdf)
    (planned,) = [page for page in pages if page.startswith("4.Plannedclassdiagram")]
    assert "clockwise:bool" in planned
    assert "handsoutacopy" in "".join(pages)
    assert sum(page.startswith(("2.Modern", "3.Abstraction")) for page in pages) == 2


def test_the_pdf_links_to_every_source(pdf):
    notes = [note for page in PdfReader(io.BytesIO(pdf)).pages for note in page.annotations or []]
    linked = {note.get_object().get("/A", {}).get("/URI") for note in notes} - {None}
    assert linked == set(re.findall(r"<(http\S+)>", MARKDOWN))


def test_the_pdf_is_the_same_whenever_and_wherever_it_is_made(pdf, tmp_path):
    shutil.copytree(ROOT / "uml", tmp_path / "uml")
    assert answers_pdf(course_with(MARKDOWN, tmp_path)) == pdf
    assert not PdfReader(io.BytesIO(pdf)).metadata.creation_date


def test_characters_that_are_markup_to_typst_stay_text(tmp_path):
    text = "#emph[x] costs $5 @home // a_b = c ~ <1> ] \\n"
    page = f'## Signs\n\n{text}\n\n```text\n"{text}"\n```\n'
    (printed,) = pages_of(answers_pdf(course_with(page, tmp_path)))
    assert squeezed(f'{text}"{text}"') in printed


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("# Only a title\n", "no answers found"),
        ("## A\n\n![map](map.png)\n", "line 3: the PDF cannot show this image"),
        ("## A\n\n<div>b</div>\n", "line 3: the PDF cannot show this html block"),
        ("## A\n\n!!! note\n    b\n", "line 3: the PDF cannot show an admonition"),
        ("## A\n\n- b\n- [c](../rotla.md)\n", "line 4: a PDF cannot follow ../rotla.md"),
        ("## A\n\n[b](#nowhere)\n", "cannot make the PDF: .*nowhere"),
        ('## A\n\n```plantuml source="uml/no.puml"\n```\n', "line 3: there is no uml/no.puml"),
        pytest.param(
            "## A\n\n```plantuml\nclass A\n<<<\n```\n",
            "line 3: diagram line 2: ",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_what_cannot_be_typeset_is_an_error_that_names_the_page(page, message, tmp_path):
    with pytest.raises(CourseError, match=rf"written\.md[:,] {message}"):
        answers_pdf(course_with(page, tmp_path))
