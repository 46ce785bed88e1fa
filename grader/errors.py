"""The one exception that bad input raises."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Problem(NamedTuple):
    """What is wrong with a file, and what to do about it."""

    source: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: {self.message}"


class InputError(ValueError):
    """An input was refused. `problems` lists every reason, in the file's order."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = sorted(dict.fromkeys(problems), key=lambda problem: problem.line)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def quoted(text: str) -> str:
    """A user's text, short enough and plain enough to stand in a one-line message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def some(names: Iterable[str], most: int = 8) -> str:
    listed = list(names)
    return ", ".join(listed[:most]) + f" and {len(listed) - most} more" * (len(listed) > most)


def nearest(name: str, known: Collection[str]) -> str | None:
    return next(iter(get_close_matches(name[:60].lower(), list(known), n=1)), None)


def suggestion(name: str, known: Collection[str]) -> str:
    """The remedy for an unknown name: the nearest known one, or else all of them."""
    meant = nearest(name, known)
    return f"did you mean '{meant}'?" if meant else f"use one of: {', '.join(known)}"
