"""What a procedure records: typed lines of working, and the events that they become."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any, TypeAlias

from grader.engine.equations import Monomial
from grader.engine.expressions import Expr, Symbol, Value, Values
from grader.engine.numbers import Number, spell
from grader.engine.prose import Text

Place: TypeAlias = tuple[int | str, ...]


class Sort(Enum):
    """How a value is read and compared."""

    NUMBER = "number"
    DECISION = "decision"
    EQUATION = "equation"  # a list of coefficients, right up to a factor
    CHOICE = "choice"  # a number that the student picks
    GOAL = "goal"  # whether those picks do what was asked; the sheet's claim is always yes


@dataclass(frozen=True, slots=True)
class Kind:
    """A type of event. An `implied` one need not be written where the work already shows it.

    A solution gives the formula of a `routine` one only where it first occurs in a chapter.
    A `state` is taken over from step to step, so people write it before a step or after.
    Textbooks define a loss with ½ or without, so one that `is_a_loss` has no single right factor.
    A number that is below `least` or above `most` cannot be, however it was rounded.
    """

    name: str
    caption: Text
    skill: str | None
    sort: Sort = Sort.NUMBER
    asked: bool = True
    implied: bool = False
    routine: bool = False
    state: bool = False
    is_a_loss: bool = False
    least: int | None = None
    most: int | None = None
    # Whether it is one calculated number, and so may be rounded. Marking asks this very often.
    is_number: bool = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "is_number", self.sort is Sort.NUMBER)

    def allows(self, number: Number) -> bool:
        """Whether a value of this kind can be this number."""
        return (self.least is None or number >= self.least) and (
            self.most is None or number <= self.most
        )


@dataclass(frozen=True, slots=True, eq=False)
class Array:
    """A vector or a matrix. Its entries are cells, which a form lists row by row."""

    name: str
    symbol: Symbol
    columns: int
    bracketed: bool = True  # False: a form shows each entry under its own name
    aliases: tuple[str, ...] = ()
    symmetric: bool = False  # either triangle will then do
    augmented_by: str = ""  # a cell that people also write as its first or last entry


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """A named value of a form, which a procedure fills in at one place after another.

    `labels` are the words that a decision may take, one or, if it `is_set`, several at once.
    `monomials` are what an equation's coefficients multiply. `symbol_at` gives a symbol that also
    shows the place, such as the class. A cell that is the same quantity `again`, as in a second
    pass, names the first.
    """

    name: str
    kind: Kind
    symbol: Symbol | None = None
    aliases: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    is_set: bool = False
    monomials: tuple[Monomial, ...] = ()
    array: Array | None = None
    symbol_at: Callable[[Any], Symbol] | None = None
    again: str = ""
    digits: int = 0  # a string of this many digits, such as 01101, keeps its leading zeros
    coordinates: tuple[tuple[Value, ...], ...] = ()  # of each label, if the labels name points


class Line(Expr):
    """One line of working: a cell at a place, and how it follows from earlier lines.

    It holds no number, so the same line serves the key and every student on the same branch.
    As an expression it stands for its own result.
    """

    __slots__ = (
        "after",
        "also",
        "cell",
        "ends_run",
        "expr",
        "id",
        "index",
        "inputs",
        "name",
        "operands",
        "outcome",
        "place",
        "replaces",
    )

    def __init__(
        self, index: int, id: str, place: Place, cell: Cell, expr: Expr, after: Line | None
    ) -> None:
        self.index = index
        self.id = id
        self.place = place
        self.cell = cell
        self.expr = expr
        self.after = after  # the latest branch; its own `after` leads to the one before
        self.inputs = (expr,) if type(expr) is Line else tuple(_lines_in(expr, {}).values())
        self.operands = self.inputs  # and the line that it replaces, to tell whether it changed
        self.also: Expr | None = None  # another usual formula for the same value
        self.replaces: Expr | None = None  # the old value, if this line is an update
        self.outcome: Value | None = None  # the way taken, if this line is a branch
        self.ends_run = False
        self.name: Symbol | None = None  # what the value is on this branch, as in d(AB, C)

    @property
    def symbol(self) -> Symbol | None:
        cell = self.cell
        return self.name or (cell.symbol_at(self.place) if cell.symbol_at else cell.symbol)

    def evaluate(self, values: Values) -> Any:
        return values[self.index]

    def by_formula(self, expr: Expr) -> Line:
        """This line as it is if worked out another way."""
        other = Line(self.index, self.id, self.place, self.cell, expr, self.after)
        other.replaces, other.name = self.replaces, self.name
        other.operands = tuple(dict.fromkeys((*other.inputs, *self.operands)))
        return other


def _lines_in(expr: Expr, found: dict[int, Line]) -> dict[int, Line]:
    for part in expr.parts:
        if type(part) is Line:
            found[part.index] = part
        elif part.parts:
            _lines_in(part, found)
    return found


def place_id(place: Iterable[int | str], name: str) -> str:
    return ".".join([*map(str, place), name])


def spelled(value: Value, *, exact: bool = True) -> str | list[str]:
    """A value as JSON carries it."""
    if isinstance(value, tuple):
        return [str(spelled(entry, exact=exact)) for entry in value]
    return value if isinstance(value, str) else spell(value, exact=exact)


@dataclass(slots=True, eq=False)
class Event:
    """A line of the key, with its value."""

    line: Line = field(repr=False)
    result: Value
    exact: bool
    asked: bool

    @property
    def id(self) -> str:
        return self.line.id

    @property
    def kind(self) -> str:
        return self.line.cell.kind.name

    @property
    def value(self) -> str | list[str]:
        return spelled(self.result, exact=self.exact)

    @property
    def decision(self) -> bool:
        return self.line.cell.kind.sort in (Sort.DECISION, Sort.GOAL)

    @property
    def inputs(self) -> list[str]:
        return [line.id for line in self.line.inputs]

    def __repr__(self) -> str:
        return f"Event({self.id} = {self.value})"


@dataclass(frozen=True, eq=False)
class Run:
    """A solved procedure. `story` is its lines, sentences and pictures, each with its place."""

    events: Sequence[Event]
    values: Sequence[Value]
    story: Sequence[tuple[Place, object]]
    by_id: Mapping[str, Event]
    stopped_at_limit: bool

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        """The single values as JSON carries them, by id: every sheet's marks repeat them."""
        return {e.id: text for e in self.events if isinstance(text := e.value, str)}
