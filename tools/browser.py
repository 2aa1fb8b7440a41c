"""`make browser`: the page of checks in Chromium must give every verdict that check.py gives."""

import re
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from coursepack.course import Course
from coursepack.generate.settings import make_settings
from coursepack.verification.specimens import Specimen, correct_solutions, planted_faults, variants
from tools.costs import measure

IS_IDLE = "document.getElementById('stop').hidden && document.getElementById('progress').hidden"


class QuietServer(ThreadingHTTPServer):
    def handle_error(self, *_: object) -> None:
        """A browser drops the downloads that it no longer needs."""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def check_page(site: Path) -> Iterator[Page]:
    if not (chromium := shutil.which("chromium")):
        sys.exit("there is no `chromium` on PATH")
    server = QuietServer(("127.0.0.1", 0), partial(QuietHandler, directory=site))
    with server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/check/")
        yield page
        server.shutdown()


def finished(page: Page) -> str:
    """Waits for the check that was begun, and gives the line of status."""
    page.wait_for_function(IS_IDLE, timeout=300_000)
    return page.inner_text("#status")


def choose(page: Page, upload: Path) -> str:
    page.evaluate("document.getElementById('progress').hidden = false")  # or it might seem done
    page.set_input_files("[webkitdirectory]" if upload.is_dir() else "#handing-in input", upload)
    return finished(page)


def seconds_to_check(page: Page) -> float:
    started = time.monotonic()
    page.click("#run")
    finished(page)
    return time.monotonic() - started


def verdict(report: str) -> list[str]:
    """A report's score, and what it says of each check."""
    return re.findall(r"Automatic score: [^<]+|[✓✗◐]&nbsp;[^<]+", report)


def verdict_in_browser(page: Page, folder: Path) -> list[str]:
    status = choose(page, folder)
    shown = page.is_visible("#report")
    return verdict(page.get_attribute("#report", "srcdoc") or "") if shown else [status]


def add_checks(site: Path, assignment: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as starter:
        shutil.unpack_archive(site / "downloads" / f"{assignment}-starter.zip", starter)
        for name in ("check.py", "checks.pyz"):
            shutil.copy(Path(starter, f"{assignment}-starter", name), folder)


def verdict_of_check_py(site: Path, assignment: str, folder: Path) -> list[str]:
    add_checks(site, assignment, folder)
    measure(folder, "python", "check.py", "--html", "../report.html", worst_status=1)
    return verdict((folder.parent / "report.html").read_text("utf-8"))


def specimens(course: Course, assignment: str) -> list[Specimen]:
    """Every correct solution and variant, and the first fault of each rule."""
    reference = course.reference(assignment)
    faults = {fault.rule: fault for fault in reversed(planted_faults(course, assignment))}
    return [
        *(Specimen(path.name, path) for path in correct_solutions(course, assignment)),
        *(Specimen(v.name, reference, edits=v.edits) for v in variants(course, assignment)),
        *(Specimen(f.name, reference, f.rule, f.edits) for f in reversed(faults.values())),
    ]


def main() -> int:
    course, site, count, differences = Course(Path.cwd()), Path("out/site"), 0, 0
    with check_page(site) as page:
        for assignment in course.programs:
            settings = make_settings(course, assignment)
            for specimen in specimens(course, assignment):
                with tempfile.TemporaryDirectory() as work:
                    folder = specimen.write(settings, Path(work, "submission"))
                    ours = verdict_in_browser(page, folder)
                    theirs = verdict_of_check_py(site, assignment, folder)
                differs = "" if ours == theirs else f" DIFFERS: {sorted({*ours} ^ {*theirs})}"
                print(f"{specimen.rule or 'right':6}{specimen.name}. {theirs[0]}{differs}")
                count, differences = count + 1, differences + bool(differs)
    print(f"{count - differences} of {count} got the same verdict")
    return int(differences > 0)


if __name__ == "__main__":
    sys.exit(main())
