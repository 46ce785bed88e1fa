"""Tracegrade: solves and marks machine-learning exercises that are worked by hand."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.api import (
        Exam,
        ExamResult,
        ExamTrace,
        Exercise,
        InputError,
        Result,
        Trace,
        grade,
        load,
        loads,
        render,
        sheet,
        solve,
        variant,
    )

__all__ = [
    "Exam",
    "ExamResult",
    "ExamTrace",
    "Exercise",
    "InputError",
    "Result",
    "Trace",
    "grade",
    "load",
    "loads",
    "render",
    "sheet",
    "solve",
    "variant",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `grader --help` does not wait for pydantic.
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    from grader import api

    globals()[name] = getattr(api, name)
    return globals()[name]
