"""The checks: pytest tests that read like the rules. A test's docstring is its title."""

import contextlib
from collections.abc import Callable, Iterator
from typing import TypeVar

from gradescope_utils.autograder_utils.decorators import number, tags, weight

from autograder.faults import Failure

Test = TypeVar("Test", bound=Callable[..., None])


def check(name: str, part: str, *, task: int, share: int) -> Callable[[Test], Test]:
    """Name a check after its rule. It gets `share` shares of its part's points in course.yml."""

    def decorate(test: Test) -> Test:
        for decorator in (number(name), tags(part, str(task)), weight(share)):
            test = decorator(test)
        return test

    return decorate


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
