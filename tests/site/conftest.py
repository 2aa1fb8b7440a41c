"""A scratch copy of the course's sources, the two editions built from one, and a browser."""

import html
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin

import pytest
import yaml
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from coursepack.course import Course
from coursepack.site.builder import build_site

ROOT = Path(__file__).parents[2]
FOLDERS = ("autograder", "docs", "reference_solution", "starter", "templates", "uml")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FEWER_PROCESSES = ("--disable-gpu", "--in-process-gpu", "--renderer-process-limit=1")


class Copy:
    """The course's sources without the coursepack package, as `coursepack init` leaves them."""

    def __init__(self, root):
        self.root = root
        for name in FOLDERS:
            shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("course.yml", "mkdocs.yml"):
            shutil.copy(ROOT / name, root)
        for name in ("guessing_game", "written", "rotla"):
            self.set(name, status="open")

    def set(self, assignment=None, **values):
        path = self.root / "course.yml"
        config = yaml.load(path.read_text(), yaml.BaseLoader)
        (config["assignments"][assignment] if assignment else config).update(values)
        path.write_text(yaml.safe_dump(config))

    def replace(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        (self.root / name).write_text(text.replace(old, new))

    def append(self, name, text):
        """Add `text` to a file, and return the number of its first line there."""
        before = (self.root / name).read_text() + "\n"
        (self.root / name).write_text(f"{before}{text}\n")
        return before.count("\n") + 1

    def run(self, *command):
        command = [Path(sys.executable).with_name(command[0]), *command[1:]]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True)

    def build(self, staff=False):
        build_site(Course(self.root), self.root / "built", staff)
        return self.root / "built"

    def words(self, page):
        """The text of a built page, on one line."""
        markup = (self.root / page / "index.html").read_text()
        return " ".join(html.unescape(re.sub("<[^>]+>", "", markup)).split())


@pytest.fixture
def copy(tmp_path, monkeypatch):
    # Building in this process activates the copy. Its place on the path is last, and is undone.
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path / "my course")])
    return Copy(tmp_path / "my course")


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A copy after `coursepack build`. Tests only read it."""
    course = Copy(tmp_path_factory.mktemp("course"))
    course.result = course.run("coursepack", "build")
    assert course.result.returncode == 0, course.result.stderr
    return course


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()


@pytest.fixture(scope="module")
def served(built, tmp_path_factory):
    root = tmp_path_factory.mktemp("served")
    (root / "out").symlink_to(built.root / "out")
    (root / "axe.js").write_text(Axe().axe_script)  # a file, so that the browser compiles it once
    return root


@pytest.fixture(scope="module")
def address(served):
    handler = partial(QuietHandler, directory=served)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/out/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("there is no `chromium` on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        # No name resolves, so a request to another site is seen but never leaves this machine.
        options = [*FEWER_PROCESSES, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=options)


@pytest.fixture
def page(browser, address):
    """A tab that fails its test on any outside request, failed request or console error."""
    troubles = []
    with browser.new_context(base_url=address, reduced_motion="reduce") as context:
        tab = context.new_page()
        ours = (urljoin(address, "/"), "blob:")
        tab.on("request", lambda sent: sent.url.startswith(ours) or troubles.append(sent.url))
        tab.on("response", lambda reply: reply.status < 400 or troubles.append(reply.url))
        tab.on("console", lambda line: line.type != "error" or troubles.append(line.text))
        tab.on("pageerror", lambda error: troubles.append(error.message))
        yield tab
    assert troubles == []
