"""The benchmark's rows for the page of checks, by the clock."""

import shutil
import statistics
from pathlib import Path

from tools.costs import measure, report

ROUNDS = 3


def browser(work: Path, course: Path) -> list[bool]:
    # Not at the top, or every process that the benchmark starts would count Playwright's memory.
    from tools.browser import add_checks, check_page, choose, seconds_to_check

    measure(course, "coursepack", "build")
    site, references = course / "out" / "site", course / "reference_solution"
    rotla = shutil.copytree(references / "rotla", work / "own-rotla")
    add_checks(site, "rotla", rotla)
    with check_page(site) as page:
        choose(page, references / "guessing_game")
        tasks = []
        for task in page.locator("#task option").all_inner_texts()[1:]:
            page.select_option("#task", label=task)
            tasks.append(seconds_to_check(page))
        choose(page, references / "rotla")
        rounds = [
            (seconds_to_check(page), measure(rotla, "python", "check.py").wall)
            for _ in range(ROUNDS)
        ]
    ours, local = map(statistics.median, zip(*rounds, strict=True))
    detail = f"{ours:.1f} s against {local:.1f} s"
    return [
        report("slowest GuessingGame task in Chromium, s", max(tasks), 0, 2, ""),
        report("RotLA in Chromium / check.py", ours / local, 0, 3, detail),
    ]
