"""A student's work once it is read: all that reading hands to marking."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from grader.engine.events import Place
from grader.engine.expressions import Expr, Value
from grader.engine.numbers import Number
from grader.engine.precision import Precision
from grader.engine.prose import Text
from grader.engine.reasons import Reason


class Answer(NamedTuple):
    """One written value. Without a `value` it is unreadable, and `problem` says why.

    `places` is how many decimals it was typed with: 2 for 2.20, and None for a fraction.
    """

    text: str
    value: Value | None
    working: Expr | None = None
    problem: Text | None = None
    places: int | None = None

    def restates(self, other: "Answer") -> bool:
        """Whether it is the other's value, or that value's last link: 0.571 after 4/7 = 0.571."""
        if self.value == other.value:
            return True
        if (
            self.places is None
            or self.places != other.places
            or not isinstance(other.value, Number)
        ):
            return False
        return self.value in Precision(self.places).short_forms(other.value)


class Picked(NamedTuple):
    """A student's choice in an exam. If it is unclear, there are no `options`, but reasons."""

    options: frozenset[int] | None
    text: str = ""
    review_reasons: Sequence[Reason] = ()


class Spot(NamedTuple):
    """Where a value stands in its file, counted from 1. `page` names one of several worksheets."""

    line: int
    column: int = 0
    page: str = ""

    @property
    def cell(self) -> str | None:
        """As a spreadsheet calls it, such as D5."""
        return _cell_name(*self)


@lru_cache(maxsize=4096)  # a class's files have their values in the same cells
def _cell_name(line: int, column: int, page: str) -> str | None:
    letters = ""
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(ord("A") + rest) + letters
    return f"{page}{'!' * bool(page)}{letters}{line}" if letters else None


class Title(NamedTuple):
    """A loose one is also used for a value that no form asks, as w·x is for a sum without bias."""

    text: str
    is_loose: bool


@dataclass(slots=True)
class Sheet:
    """Answers and copied givens by id.

    Any of the `review_reasons` sends the sheet to a person. So do `leftovers`, the numbers that
    found no place, and `pictures`, if anything is missing that they might hold; and what was
    `passed_over` as prose or as a remark, if it stands just where a value is missing. So does a
    result that is `unused` and would have been right, or steps found only `by_turn` of which one
    is absent.
    `titles` has the student's own word for a cell's name, and `account` says how it was read.
    """

    source: str | None = None
    student: str | None = None
    code: str | None = None  # of a variant
    answers: dict[str, Answer] = field(default_factory=dict)
    givens: dict[str, Answer] = field(default_factory=dict)
    places: set[Place] = field(default_factory=set)  # each place that has an answer
    spots: dict[str, Spot] = field(default_factory=dict)
    review_reasons: list[Reason] = field(default_factory=list)
    leftovers: list[Spot] = field(default_factory=list)
    passed_over: list[Spot] = field(default_factory=list)
    unused: list[tuple[Spot, Value]] = field(default_factory=list)
    by_turn: set[Place] = field(default_factory=set)
    titles: dict[str, Title] = field(default_factory=dict)
    # In an exam, the tasks that the whole work names, and whether it has answers by id for each.
    tasks: dict[int, bool] = field(default_factory=dict)
    pictures: int = 0
    attachments: list[str] = field(default_factory=list)
    account: list[Text] = field(default_factory=list)
