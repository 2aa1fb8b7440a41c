"""All that a file of checks imports. docs/staff/adding.md describes each name.

A check is a pytest test that reads like a rule. Its docstring is its title.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import TypeVar

from gradescope_utils.autograder_utils.decorators import number, tags, weight
from pytest import approx

from autograder.faults import Failure
from autograder.proxies.session import Session, chance
from autograder.proxies.student import (
    printed,
    raises,
    read_file,
    run,
    student,
    will_type,
    write_file,
)
from autograder.sandbox.remote import CASE_SECONDS

__all__ = ["about", "approx", "chance", "check", "fails", "printed", "raises", "require", "run"]
__all__ += ["student", "will_type", "expect_comments", "expect_diagram", "expect_readme"]
__all__ += ["read_file", "write_file"]

Test = TypeVar("Test", bound=Callable[..., None])


def check(
    name: str,
    part: str = "",
    *,
    task: int = 1,
    share: float = 1,
    cases: int = 1,
    seconds: float = CASE_SECONDS,
) -> Callable[[Test], Test]:
    """Name a check after its rule. It gets `share` shares of its part's points in course.yml."""
    if not isinstance(name, str) or min(share, cases, seconds) <= 0:
        raise TypeError('write @check("A1") with the rule, and no share, cases or seconds of 0')

    def decorate(test: Test) -> Test:
        for decorator in (number(name), tags(part, str(task)), weight(share)):
            test = decorator(test)
        vars(test).update(cases=cases, seconds=seconds)
        return test

    return decorate


def expect_readme(*headings: str) -> None:
    from autograder.documents import expect  # slow to load, and many assignments do without

    for heading in headings:
        expect.readme_part(Session.now().lab, heading)


def expect_comments(*terms: str) -> None:
    from autograder.documents import expect

    expect.comments_on(Session.now().lab, terms)


def expect_diagram() -> None:
    from autograder.documents import expect

    expect.class_diagram(Session.now().lab)


def require(condition: object, message: str) -> None:
    if not condition:
        raise Failure(message)


@contextlib.contextmanager
def about(piece: str) -> Iterator[None]:
    """Mark any failure inside the block as being about this kind of piece."""
    try:
        yield
    except Failure as failure:
        failure.piece = failure.piece or piece
        raise


def fails(test: Callable[..., object], *arguments: object) -> bool:
    """Whether another check fails. Use it to avoid charging one mistake twice."""
    try:
        test(*arguments)
    except Failure:
        return True
    return False
