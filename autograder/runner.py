"""Runs the checks with pytest, and reads their outcomes from pytest-json-report."""

import contextlib
import copy
import gc
import io
import os
import re
import traceback
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from string import Template

import pytest
from pytest_jsonreport import plugin as json_report

from autograder.assignments import assignment_of
from autograder.faults import Failure, GraderError
from autograder.lab import Lab
from autograder.proxies.asserts import watching
from autograder.proxies.cases import run_cases
from autograder.released import restore_names
from autograder.settings import Settings

CHECKS = Path(__file__).with_name("checks")
NUMBER = re.compile(r"[A-Z]+\d+(\.\d+)*")
UNUSED_PLUGINS = """
    cacheprovider debugging doctest faulthandler junitxml logging pastebin stepwise subtests
    threadexception tmpdir unittest unraisableexception
""".split()  # noqa: SIM905


@dataclass
class Check:
    """One check, and how it went. One that pytest never reports on has not passed."""

    number: str
    title: str
    part: str
    task: int
    weight: float
    selected: bool = True
    failure: Failure | None = field(default_factory=lambda: Failure("The check did not run."))
    grader_fault: bool = True

    @property
    def rule(self) -> str:
        return self.number.partition(".")[0]


Wanted = Callable[[Check], bool]
Progress = Callable[[int, int, str], None]  # how many have run, of how many, and the next's title


class LabPlugin:
    """The pytest plugin that hands the checks their lab, and keeps their failures."""

    def __init__(
        self, settings: Settings, lab: Lab | None, wanted: Wanted, progress: Progress | None
    ) -> None:
        self.checks: dict[str, Check] = {}
        self.mistakes: list[str] = []  # of the staff's, in the checks or the rubric
        self.interrupted = False
        self._settings, self._lab, self._wanted, self._progress = settings, lab, wanted, progress

    @pytest.fixture(scope="session")
    def lab(self) -> Lab | None:
        return self._lab

    @pytest.fixture(scope="session")
    def selected_rules(self) -> set[str]:
        return {check.rule for check in self.checks.values() if check.selected}

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.mistakes.append(f"{report.nodeid} cannot be read:\n{report.longreprtext[-1200:]}")

    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        settings = self._settings
        figures = vars(assignment_of(settings).figures(**settings.figures))
        parts = [part for line in settings.rubric for part in line.automatic]
        for item in items:
            test, where = item.obj, f"{item.name} in autograder/checks/{item.location[0]}"
            if not NUMBER.fullmatch(getattr(test, "__number__", "")):
                self.mistakes.append(f'{where} needs its rule, as in @check("A1").')
                continue
            part, task = test.__tags__
            check = Check(test.__number__, "", part or parts[0], int(task), test.__weight__)
            if part not in parts and (part or len(parts) > 1):
                self.mistakes.append(
                    f"{where} has {f'the part {part!r}' if part else 'no part'}. Give it one that "
                    f'course.yml has under `automatic`, as in @check("{check.number}", '
                    f'"{parts[0]}"). They are: {", ".join(parts)}.'
                )
            rule = settings.rules.get(check.rule)
            title = (test.__doc__ or "").strip().partition("\n")[0] or (rule and rule.title)
            check.title = Template(title or item.name).safe_substitute(figures)
            self.checks[item.nodeid] = check
        _number_apart(list(self.checks.values()))
        for part in parts if not self.mistakes else ():
            if all(check.part != part for check in self.checks.values()):
                self.mistakes.append(
                    f"course.yml gives points to the part {part!r}, but no check in "
                    f"autograder/checks/{settings.assignment}/test_*.py has it. A check's "
                    "function has a name that starts with test_."
                )
        for check in self.checks.values():
            check.selected = self._wanted(check)
        runs = self._lab and not self.mistakes
        items[:] = [item for item in items if runs and self.checks[item.nodeid].selected]

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> Generator[None, None, None]:
        test, lab, number = pyfuncitem.obj, self._lab, self.checks[pyfuncitem.nodeid].number
        assert lab

        def each_case(**fixtures: object) -> None:
            run_cases(partial(test, **fixtures), lab, number, test.cases, test.seconds)

        pyfuncitem.obj = each_case
        return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        check, items = self.checks[item.nodeid], item.session.items
        if self._progress:
            self._progress(items.index(item), len(items), check.title)
        try:
            return (yield)
        except Failure as failure:
            # A copy, because several checks may raise one failure.
            check.failure, check.grader_fault = copy.copy(failure), False
            check.failure.rule = failure.rule or check.rule
        except (Exception, pytest.fail.Exception, pytest.skip.Exception):
            check.failure = Failure(traceback.format_exc(-3))
        pytest.fail("its Check has the failure", pytrace=False)

    pytest_runtest_setup = pytest_runtest_call

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        # pytest also calls this, with a subclass, when a file of checks cannot be imported.
        self.interrupted = excinfo.type is KeyboardInterrupt


def run_checks(
    settings: Settings, lab: Lab | None, wanted: Wanted, progress: Progress | None = None
) -> list[Check]:
    """Every check of the assignment. Without a lab they are only listed."""
    old_fixtures = restore_names(settings)
    plugin, reporter, log = (
        LabPlugin(settings, lab, wanted, progress),
        json_report.JSONReport(),
        io.StringIO(),
    )
    # No setting of the student's or the user's may reach pytest.
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    options = [
        *(settings.assignment, "-c", str(CHECKS / "pytest.ini"), f"--confcutdir={CHECKS}"),
        *("--disable-plugin-autoload", "--assert=plain", "--import-mode=importlib"),
        *("--capture=no", "--tb=short", "--quiet", "--json-report-file=none"),
        *(f"-pno:{name}" for name in UNUSED_PLUGINS),
        *("--json-report-omit", "log", "streams", "traceback", "keywords", "collectors"),
    ]
    with contextlib.ExitStack() as stack:
        # pytest refuses a path with a [ in it, so it is given one that starts from here.
        stack.callback(os.chdir, Path.cwd())
        os.chdir(CHECKS)
        stack.enter_context(contextlib.redirect_stdout(log))
        stack.enter_context(contextlib.redirect_stderr(log))
        stack.enter_context(_seldom_collecting())
        stack.enter_context(watching(CHECKS))
        status = pytest.main(options, plugins=[plugin, reporter, json_report, old_fixtures])
    if plugin.interrupted:
        raise KeyboardInterrupt
    if plugin.mistakes:
        raise GraderError("\n".join(plugin.mistakes))
    if status not in (0, 1, pytest.ExitCode.NO_TESTS_COLLECTED) or not plugin.checks:
        raise GraderError(f"pytest could not run the checks:\n{log.getvalue()[-1500:]}")
    for test in reporter.report["tests"]:
        # An interrupted test reads "passed" too, but has no call stage.
        if test.get("call", {}).get("outcome") == "passed":
            check = plugin.checks[test["nodeid"]]
            check.failure, check.grader_fault = None, False
    return sorted(plugin.checks.values(), key=_in_order_of_tasks)


def _number_apart(checks: list[Check]) -> None:
    """Checks that were given one number become its .1, .2 and so on."""
    counts = Counter(check.number for check in checks)
    used = set(counts)
    for check in checks:
        if counts[check.number] > 1:
            numbers = (f"{check.number}.{n}" for n in range(1, len(checks) + 1))
            check.number = next(number for number in numbers if number not in used)
            used.add(check.number)


@contextlib.contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Records have no cycles, yet collecting garbage among them would take a fifth of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _in_order_of_tasks(check: Check) -> tuple[int, list[int]]:
    return check.task, [*map(int, re.findall(r"\d+", check.number))]
