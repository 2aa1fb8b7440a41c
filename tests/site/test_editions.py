"""What each edition publishes, and what it must never publish."""

import html
import itertools
import re
import subprocess
import zipfile
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from coursepack.course import Course

STATUSES = ("draft", "open", "solved")
SITE_PATH = "/ooad/"


def texts_in_zip(file):
    with zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            if name.endswith(".pyz"):
                yield from texts_in_zip(archive.open(name))
            elif not name.startswith("packages/"):
                yield f"{name}\n{archive.read(name).decode()}"


def everything_in(site):
    """All the text of a site, zips opened, both as it is and with its markup removed."""
    texts = []
    for path in (path for path in site.rglob("*") if path.is_file()):
        texts.append(path.relative_to(site).as_posix())
        if path.suffix == ".zip":
            texts += texts_in_zip(path)
        else:
            texts.append(path.read_bytes().decode(errors="replace"))
            if path.suffix in (".html", ".json", ".svg"):
                texts.append(html.unescape(re.sub("<[^<>]+>", "", texts[-1])))
    return "\n".join(texts)


def long_lines(folder):
    texts = (path.read_text() for path in folder.rglob("*.py"))
    return {line.strip() for text in texts for line in text.splitlines() if len(line.strip()) > 45}


def broken_links(site):
    """Links and anchors that lead nowhere, including those in raw HTML, which mkdocs ignores."""
    pages = {path: path.read_text() for path in site.rglob("*.html")}
    broken = []
    for path, markup in pages.items():
        here = SITE_PATH + path.relative_to(site).as_posix()
        for link in set(re.findall(r'<\w[^<>]* (?:href|src)="([^"]+)"', markup)):
            url = urlsplit(urljoin(here, html.unescape(link)))
            if url.scheme:
                continue
            target = site / unquote(url.path).removeprefix(SITE_PATH)
            target = target / "index.html" if target.is_dir() else target
            anchored = not url.fragment or f'id="{url.fragment}"' in pages.get(target, "")
            if not (target.is_file() and anchored):
                broken.append((here, link))
    return broken


@pytest.mark.slow
def test_plain_mkdocs_publishes_nothing_that_is_private(copy):
    root = copy.root
    (root / "docs/solutions/extra.txt").write_text("canary-asset")
    (root / "docs/staff/notes.txt").write_text("canary-staff-asset")
    pages = [*root.glob("docs/staff/*.md"), *root.glob("docs/solutions/[gr]*.md")]
    for page in pages:
        copy.append(page, f"canary-{page.stem}")
    # The grader names its constants as the reference does, and a list of them is no secret.
    given = long_lines(root / "starter") | long_lines(root / "autograder/rotla")
    given |= {line.partition("  # TODO")[0] for line in given}
    code = long_lines(root / "reference_solution") - given
    captured = (root / "reference_solution/rotla/SingleGameRun.txt").read_text()
    secrets = [
        *("canary-asset", "canary-staff-asset", *(f"canary-{page.stem}" for page in pages)),
        *code,
        *("LeakyBoard", "written-answers.pdf", "rotla_planned", "rotla_as_built", "_open_doors"),
        *("Run 30: all", captured[:600], "solutions/rotla-code/", "staff/site/"),
    ]

    result = copy.run("mkdocs", "build", "--strict")

    assert result.returncode == 0, result.stderr
    public, private = everything_in(root / "site"), everything_in(copy.build(staff=True))
    assert len(code) > 50
    assert [secret for secret in secrets if secret not in private] == []  # the search works
    assert [secret for secret in secrets if secret in public] == []
    assert Course(root).config.seed not in public + private
    assert "rotla-starter/rotla/engine.py" in public
    boards = re.findall(r"RotLA Turn (\d+):\s+0-1-1", everything_in(root / "site/rotla"))
    assert len(set(boards)) == 1  # an example, and no run to hand in


def combinations():
    """Of the assignments' statuses. Three are quick, and give each assignment each status."""
    quick = [STATUSES[turn:] + STATUSES[:turn] for turn in range(3)]
    for each in itertools.product(STATUSES, repeat=3):
        yield pytest.param(*each, marks=() if each in quick else pytest.mark.slow)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "written", "rotla"), list(combinations()))
def test_each_status_acts_alone_and_breaks_no_link(copy, game, written, rotla):
    copy.set(site_url=f"https://example.edu{SITE_PATH}")
    for name, status in {"guessing_game": game, "written": written, "rotla": rotla}.items():
        copy.set(name, status=status)
    expected = {
        "guessing-game": game != "draft",
        "downloads/guessing_game-starter.zip": game != "draft",
        "diagrams/guessing_game*": game != "draft",
        "solutions/guessing-game": game == "solved",
        "written": written != "draft",
        "solutions/written": written == "solved",
        "solutions/written-answers.pdf": written == "solved",
        "diagrams/rotla_planned*": written == "solved",
        "rotla/rules": (written, rotla) != ("draft", "draft"),
        "rotla/replay*": (written, rotla) != ("draft", "draft"),
        "rotla/tasks": rotla != "draft",
        "rotla/interface": rotla != "draft",
        "rotla/hand-in": rotla != "draft",
        "downloads/rotla-starter.zip": rotla != "draft",
        "diagrams/rotla_starter*": rotla != "draft",
        "solutions/rotla*": rotla == "solved",
        "diagrams/rotla_as_built*": rotla == "solved",
        "staff": False,
    }

    site = copy.build()

    assert {pattern: any(site.glob(pattern)) for pattern in expected} == expected
    assert broken_links(site) == []
    index = (site / "search/search_index.json").read_text()
    assert ("GuessingGame" in index) == (game != "draft")
    assert ("Seeker" in index) == expected["rotla/rules"]


def test_the_staff_edition_has_everything_even_in_draft(copy):
    for name in ("guessing_game", "written", "rotla"):
        copy.set(name, status="draft")
    site = copy.build(staff=True)
    pages = list((copy.root / "docs").rglob("*.md"))
    assert len(list(site.rglob("index.html"))) == len(pages)
    assert (site / "solutions/written-answers.pdf").read_bytes().startswith(b"%PDF")
    assert "This is a draft" in copy.words("built/rotla/tasks")
    assert [link for link in broken_links(site) if not link[0].endswith("404.html")] == []


def test_a_link_to_a_withheld_page_becomes_its_words(copy):
    copy.append("docs/faq.md", "See [the manual](staff/site.md#publishing) now.")
    assert "See the manual now." in (copy.build() / "faq/index.html").read_text()


@pytest.mark.slow
def test_withdrawn_solutions_leave_the_built_site(copy):
    copy.set("rotla", status="solved")
    assert (copy.build() / "solutions").exists()
    copy.set("rotla", status="open")
    assert not (copy.build() / "solutions").exists()


@pytest.mark.slow
def test_gh_deploy_pushes_the_student_edition_and_no_sources(copy, tmp_path):
    def git(*arguments, folder=copy.root):
        return subprocess.check_output(["git", *arguments], cwd=folder, text=True)

    git("init", "--quiet", "--bare", tmp_path / "public.git")
    git("init", "--quiet")
    for key, value in {"user.name": "Sample Staff", "user.email": "staff@example.edu"}.items():
        git("config", key, value)
    git("add", ".")
    git("commit", "--quiet", "--no-gpg-sign", "--message", "The course")
    git("remote", "add", "pages", tmp_path / "public.git")

    result = copy.run("mkdocs", "gh-deploy", "--remote-name", "pages", "--no-history")

    assert result.returncode == 0, result.stderr
    pushed = git("rev-list", "--all", "--objects", folder=tmp_path / "public.git")
    assert "downloads/rotla-starter.zip" in pushed
    assert "rotla/rules/index.html" in pushed
    assert not re.search("solution|staff|course.yml|planned|as_built", pushed)
