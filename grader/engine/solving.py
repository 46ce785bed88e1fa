"""Solving: running a procedure on its own numbers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Self

from grader.engine.decisions import NO, AnyOrder, AtLimit
from grader.engine.events import Cell, Event, Line, Place, Run, place_id
from grader.engine.expressions import Expr, KeyPath, Value, is_inexact
from grader.engine.numbers import TIE, Number, UndefinedError, bounded
from grader.engine.ranking import TooManyTiesError
from grader.engine.tape import Procedure, Tape
from grader.errors import Grouped, Message

MAX_EVENTS = 20_000


class UnsolvableError(Exception):
    """A run cannot be finished. The message says where, and what to do."""

    def __init__(self, message: str, path: KeyPath = ()) -> None:
        super().__init__(message)
        self.path = path


class Step(str):
    """A value or a place in a message. It reads as its id, and is shown as the sheet names it."""

    place: Place
    cell: Cell | None

    @classmethod
    def at(cls, place: Place, cell: Cell | None = None) -> Self:
        step = cls(place_id(place, cell.name) if cell else ".".join(map(str, place)))
        step.place, step.cell = place, cell
        return step

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A cell cannot be sent to another process."""
        return str, (str(self),)


class _Solver:
    def __init__(
        self, asks: Callable[[Line], bool], chosen: Mapping[str, Value], most: int
    ) -> None:
        self._most = most
        self._asks = asks
        self._chosen = chosen
        self._has_rounded = False
        self.events: list[Event] = []
        self.values: list[Value] = []

    def take(self, line: Line) -> None:
        if line.index >= self._most:
            raise UnsolvableError(
                Message(
                    "the run is longer than the limit of {most} events; "
                    "use fewer samples, inputs or rounds",
                    most=Grouped(self._most),
                )
            )
        try:
            full = self._evaluate(line)
            value = bounded(full) if isinstance(full, Number) else full
        except TooManyTiesError as error:
            raise UnsolvableError(
                Message(
                    "too many choices tie at {step}; set ties: first, or change the numbers",
                    step=Step.at(line.place, line.cell),
                )
            ) from error
        except UndefinedError as error:
            raise UnsolvableError(
                Message(
                    "the run diverges at {step}: the value is undefined or beyond 10^30; "
                    "use a smaller rate or smaller numbers",
                    step=Step.at(line.place, line.cell),
                )
            ) from error
        self.values.append(value)
        exact = value is full and self._exact(line)
        self._has_rounded |= not exact
        self.events.append(Event(line, value, exact, self._asks(line)))

    def branch(self, line: Line) -> Value:
        self.take(line)
        return self.values[-1]

    def goes_beyond(self, place: Place) -> bool:
        return False

    def require(self, expr: Expr, path: KeyPath, remedy: str) -> None:
        if expr.evaluate(self.values) <= TIE:
            raise UnsolvableError(remedy, path)

    def _evaluate(self, line: Line) -> Value:
        if self._chosen and isinstance(line.expr, AnyOrder):
            return self._in_chosen_order(line, line.expr.remain)
        if line.id in self._chosen:
            return self._chosen[line.id]
        value: Value = line.expr.evaluate(self.values)
        return value

    def _in_chosen_order(self, line: Line, remain: Sequence[Value]) -> Value:
        """The student's own pick if it is right, and else one that they pick nowhere."""
        if (picked := self._chosen.get(line.id)) is not None and picked in remain:
            return picked
        table, name = place_id(line.place[:-1], ""), f".{line.cell.name}"
        rows = (id for id in self._chosen if id.startswith(table) and id.endswith(name))
        elsewhere = {self._chosen[id] for id in rows}
        return next((each for each in remain if each not in elsewhere), remain[0])

    def _exact(self, line: Line) -> bool:
        if self._has_rounded and not all(self.events[each.index].exact for each in line.inputs):
            return False
        return not any(map(is_inexact, line.expr.nodes()))


def solve(
    procedure: Procedure,
    asks: Callable[[Line], bool],
    chosen: Mapping[str, Value] | None = None,
    most: int = MAX_EVENTS,
) -> Run:
    """Run a procedure. `chosen` holds, by id, the values that a student was free to pick."""
    solver = _Solver(asks, chosen or {}, most)
    story: list[tuple[Place, object]] = []
    procedure.run(Tape(solver, story=story, require=solver.require))
    events, values = solver.events, solver.values
    at_limit = any(
        type(event.line.expr) is AtLimit and NO in event.line.expr.outcomes(values)
        for event in events
    )
    return Run(events, values, story, {event.id: event for event in events}, at_limit)
