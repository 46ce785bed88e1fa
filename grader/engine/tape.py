"""The tape: a procedure's only link to the world."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Protocol, TypeVar

from grader.engine.decisions import YES, Decision
from grader.engine.events import Cell, Line, Place, place_id
from grader.engine.expressions import Expr, KeyPath, Symbol, Value
from grader.engine.freedom import FreeFactor
from grader.engine.prose import Deferred

Item = TypeVar("Item")


class Follower(Protocol):
    """Gives the lines their values: from the spec when solving, from a student when marking."""

    def take(self, line: Line) -> None: ...

    def branch(self, line: Line) -> Value:
        """Take a line at which the procedure branches, and say which way it goes."""

    def goes_beyond(self, place: Place) -> bool:
        """Whether to work a round that the exercise does not call for."""


class Tape:
    """Records a procedure's lines and hands each to a follower.

    A procedure is pure, so it can be taken up in the middle: `replay` lists the branch taken at
    each line that the follower has seen already, with None at the other lines.
    """

    def __init__(
        self,
        follower: Follower,
        replay: Sequence[Value | None] = (),
        story: list[tuple[Place, object]] | None = None,
        require: Callable[[Expr, KeyPath, str], None] | None = None,
    ) -> None:
        self._follower = follower
        self._replay = tuple(replay)
        self._story = story
        self._require = require
        self._count = 0
        self._place: Place = ()
        self._prefix = ""
        self._last_branch: Line | None = None

    def at(self, *place: int | str) -> None:
        """Move to a place of the form, such as epoch 2, sample 3."""
        self._place = place
        self._prefix = place_id(place, "")

    def rounds(self, fixed: int | None = None) -> Iterator[int]:
        """Count from 1, up to `fixed` if it is given, or as far as a student went on."""
        for number in count(1):
            if fixed is not None and number > fixed and not self._follower.goes_beyond((number,)):
                return
            yield number

    def rows(self, items: Iterable[Item], *outer: int | str) -> Iterator[Item]:
        """Take the items in turn, each in its own row under the place `outer`.

        All rows have the same cells, so a form is derived from the first alone.
        """
        for number, item in enumerate(items, 1):
            self.at(*outer, number)
            yield item

    def record(
        self,
        cell: Cell,
        expr: Expr,
        replaces: Expr | None = None,
        also: Expr | None = None,
        name: Symbol | None = None,
    ) -> Line:
        """Write a value down. One that `replaces` an old value may be left out if unchanged.

        Students may `also` reach it by an equal formula, which rounds and carries slips otherwise.
        A `name` says what the value is on this branch, as d(AB, C) does.
        """
        line = self._line(cell, expr)
        line.replaces, line.also, line.name = replaces, also, name
        if type(replaces) is Line and replaces is not expr and replaces not in set(line.inputs):
            line.operands = (*line.inputs, replaces)
        if line.index >= len(self._replay):
            self._follower.take(line)
        return line

    def repeat(self, cell: Cell, known: Expr) -> Line:
        """Write down a value that takes no work. It earns nothing, and may be left out."""
        return self.record(cell, known, known)

    def choose(self, cell: Cell, decision: Decision) -> Line:
        """Write a decision down. The procedure may branch on the line's `outcome`."""
        return self._branch(self._line(cell, decision))

    def choose_silently(self, cell: Cell, choice: Expr) -> Line:
        """Branch on something that no solution shows, such as which of equal formulas to use."""
        line = self._branch(self._line(cell, choice))
        if self._story is not None:
            self._story.pop()
        return line

    def free_factor(self, cell: Cell, entries: Sequence[Cell], *, any_length: bool) -> Line:
        """Let the vector with these entries have either sign, or with `any_length` any length too.

        The procedure multiplies the vector by the line's `outcome`.
        """
        free = FreeFactor([self._prefix + each.name for each in entries], any_length=any_length)
        return self.choose_silently(cell, free)

    def stop(self, cell: Cell, decision: Decision, also: Decision | None = None) -> bool:
        """Write down whether the run ends with this round.

        Students may `also` stop when a second test shows that another round would change nothing.
        """
        line = self._line(cell, decision)
        line.ends_run, line.also = True, also
        return self._branch(line).outcome == YES

    def show(self, item: object) -> None:
        """Add a sentence, a formula or a heading to the worked solution, unless it is None."""
        if self._story is not None:
            self._story.append((self._place, item))

    def draw(self, make: Callable[..., object], *arguments: object) -> None:
        """Add what needs the numbers, such as a picture: `make(value, *arguments)`, if not None."""
        if self._story is not None:
            self._story.append((self._place, Deferred(make, arguments)))

    def require_positive(self, expr: Expr, path: KeyPath, remedy: str) -> None:
        """Refuse the spec, blaming the value at `path`, unless this is above zero in the key."""
        if self._require:
            self._require(expr, path, remedy)

    def _line(self, cell: Cell, expr: Expr) -> Line:
        line = Line(
            self._count, self._prefix + cell.name, self._place, cell, expr, self._last_branch
        )
        self._count += 1
        if self._story is not None:
            self._story.append((self._place, line))
        return line

    def _branch(self, line: Line) -> Line:
        seen = line.index < len(self._replay)
        line.outcome = self._replay[line.index] if seen else self._follower.branch(line)
        self._last_branch = line
        return line


class Procedure(Protocol):
    """An algorithm with its givens. `run` must be pure, and leave the procedure as it is."""

    def run(self, tape: Tape) -> None: ...
