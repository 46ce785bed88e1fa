"""Words, formulas and tables as data, so that one template serves every model and language."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import Any, NamedTuple, TypeAlias

from grader.engine.equations import Monomial
from grader.engine.expressions import Expr, Value
from grader.engine.numbers import Number

MOST_NAMED = 8
OWN_WORDS = "{words}"

# Gives a quantity its value in the key.
Valuer: TypeAlias = Callable[[Expr], Any]


class Role(NamedTuple):
    """When a sheet prints a sentence of a statement. The methods of Text set and explain it."""

    is_needed: bool = False
    is_examined: bool = False
    is_for_closed_book: bool = False
    instead: tuple["Text", ...] = ()
    asks_for: tuple[str, ...] = ()
    facts: tuple["Text", ...] = ()


_NO_ROLE = Role()


class Text:
    """An English message for the catalogues, with `{name}` places for numbers, maths or text.

    Unless it is marked otherwise, a closed book leaves out a sentence that has a calculation in
    it, and an author's instruction replaces a sentence of the task.
    """

    __slots__ = ("arguments", "message", "role")

    def __init__(self, message: str, /, **arguments: object) -> None:
        self.message = message
        self.arguments = arguments
        self.role = _NO_ROLE

    def needed(self) -> "Text":
        """It is a given, such as a kernel, so a closed book and an instruction both keep it."""
        return self._with_role(self.role._replace(is_needed=True))

    def examined(self, *instead: "Text") -> "Text":
        """It tells the method. A closed book prints only what makes the answer unique `instead`."""
        return self._with_role(self.role._replace(is_examined=True, instead=instead))

    def for_closed_book(self) -> "Text":
        """It is printed only there, since the formulas of an open book already say it."""
        return self._with_role(self.role._replace(is_for_closed_book=True))

    def asking(self, *names: str) -> "Text":
        """It is left out unless one of these is asked. They are names or words, as in `ask`."""
        return self._with_role(self.role._replace(asks_for=names))

    def stating(self, *facts: "Text") -> "Text":
        """A task holds these facts, which stay where it is replaced or not asked."""
        return self._with_role(self.role._replace(facts=facts))

    def with_arguments(self, arguments: dict[str, object]) -> "Text":
        changed = copy(self)
        changed.arguments = arguments
        return changed

    def _with_role(self, role: Role) -> "Text":
        changed = copy(self)
        changed.role = role
        return changed


class Plural(Text):
    """A message whose wording depends on `{count}`."""

    __slots__ = ("count", "plural")

    def __init__(self, one: str, many: str, count: int, /, **arguments: object) -> None:
        super().__init__(one, count=count, **arguments)
        self.plural = many
        self.count = count


class Capitalised(Text):
    """A caption, where it opens a sentence or heads a column."""

    __slots__ = ()

    def __init__(self, text: Text) -> None:
        super().__init__(text.message, **text.arguments)


def own_words(text: str) -> Text:
    """An author's words where a message is expected. Only the spec itself can translate them."""
    return Text(OWN_WORDS, words=text)


class Shown(NamedTuple):
    """A value as an argument of a Text, rounded as the exercise asks."""

    value: Value


class Polynomial(NamedTuple):
    """Coefficients, rounded as the exercise asks, with what each of them multiplies."""

    coefficients: Sequence[Number]
    monomials: Sequence[Monomial]


class Formula:
    """Expressions, symbols and signs, set side by side as mathematics."""

    __slots__ = ("parts",)

    def __init__(self, *parts: object) -> None:
        self.parts = parts


class Notation(Expr):
    """Mathematics that is only printed, such as ∑ⱼ aⱼ·xⱼ or s > 0, as a part of an expression.

    Its pieces stand side by side, as those of a Formula do. It takes brackets where a sum would
    if it `is_loose`, and where a product would if it `is_product`.
    """

    __slots__ = ("is_loose", "is_product", "pieces")

    def __init__(self, *pieces: object, is_loose: bool = False, is_product: bool = False) -> None:
        self.pieces = pieces
        self.is_loose = is_loose
        self.is_product = is_product


class Factor(NamedTuple):
    """A piece that takes brackets if it is a sum."""

    expr: Expr


class Subscripted(NamedTuple):
    """A quantity, or an operator such as ∑ or argmin, with pieces of mathematics below it."""

    base: Expr | str
    below: Sequence[object]


class Matrix(NamedTuple):
    """A named matrix, or with one row a vector, to be set in brackets."""

    name: object
    rows: Sequence[Sequence[object]]


class Deferred(NamedTuple):
    """A part of a solution that is made once the numbers are known."""

    make: Callable[..., object]
    arguments: Sequence[object]


class Heading(NamedTuple):
    """Opens a part within the current round, such as its second pass."""

    text: Text


class Table(NamedTuple):
    """A titled table, such as one of givens."""

    title: Text
    header: Sequence[object]
    rows: Sequence[Sequence[object]]


class Box(NamedTuple):
    """One box of a flowchart.

    A question has a `no` branch, which passes the box `aside`, if any, and leads to the box with
    the index `no`. Yes, and every other box, lead to the next one.
    """

    text: Text
    no: int | None = None
    aside: Text | None = None


class Flowchart(NamedTuple):
    boxes: Sequence[Box]


class Instruction(NamedTuple):
    """One line of an algorithm. `depth` counts the loops and conditions around it."""

    depth: int
    text: Text


class Statement(NamedTuple):
    """All that a student is told. It is made from the spec, never from a trace."""

    task: Sequence[Text]
    givens: Sequence[Table | Matrix]
    conventions: Sequence[Text]
    flowchart: Flowchart | None = None
    pictures: Sequence[object] = ()
    algorithm: Sequence[Instruction] = ()


def some_of(names: Iterable[str]) -> list[str]:
    """The first few different names, for a message that lists them."""
    distinct = list(dict.fromkeys(names))
    return distinct[:MOST_NAMED] + ["…"] * (len(distinct) > MOST_NAMED)
