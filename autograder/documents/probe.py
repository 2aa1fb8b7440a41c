"""Reads the classes in the student's source. That can crash a parser, so the probe does it."""

from collections.abc import Callable
from typing import Any

from autograder.documents.source import Source
from autograder.sandbox.probe.student import StudentCode


def classes(student: StudentCode, modules: list[str]) -> dict[str, Any]:
    source = Source()
    for module in modules:
        for path, data in student.sources(module).items():
            source.add(path, data)
    source.finish()
    boxes = [vars(box) for box in source.code.classes]
    return {"boxes": boxes, "other_names": source.code.other_names}


OPERATIONS: dict[str, Callable[..., Any]] = {"classes": classes}
