"""The values that a quiz asks for, each with the answers that it accepts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice
from typing import NamedTuple

from grader.engine.decisions import Decision, Lookup, Step
from grader.engine.events import Event, Sort, place_id
from grader.engine.expressions import Value
from grader.engine.forms import split_id
from grader.engine.numbers import ZERO, Number
from grader.engine.ranking import Best, BestFew
from grader.errors import InputError, Problem
from grader.rendering.quizzes.tolerance import Tolerance, Window
from grader.specs.exercise import Exercise

MOST_SETS_OFFERED = 64


class Options(NamedTuple):
    """A decision's outcomes. Sets that are too many to list have none `offered`, and are typed."""

    offered: Sequence[Value]
    right: Sequence[Value]


class Term(NamedTuple):
    """A coefficient of an equation that is scaled to have 1 at `pivot`."""

    position: int
    pivot: int


class Gap(NamedTuple):
    event: Event
    accepted: Window | Options
    term: Term | None = None

    @property
    def skill(self) -> str:
        return self.event.line.cell.kind.skill or ""


class Width(NamedTuple):
    """Of what a gap accepts, in units of the last place."""

    units: Number
    id: str
    low: Number
    high: Number


def require_fixed_givens(exercise: Exercise) -> None:
    if any(event.line.cell.kind.sort is Sort.CHOICE for event in exercise.key.events):
        cause = "a quiz has one key, so students cannot choose their own numbers in it"
        raise refusal(exercise, f"{cause}; write numbers in place of 'student'")


def gaps_of(exercise: Exercise) -> Sequence[Gap]:
    """Without the stop decisions, which the quiz's fixed rows give away."""
    return _gaps_of(exercise.unlabelled)


@lru_cache(maxsize=256)  # a variant's are looked at before it is chosen, and again to write it
def _gaps_of(exercise: Exercise) -> Sequence[Gap]:
    tolerance = Tolerance(exercise)
    asked = [e for e in exercise.key.events if e.asked and not e.line.ends_run]
    gaps = [gap for event in asked for gap in _gaps(exercise, event, tolerance) if gap.skill]
    if not gaps:
        raise refusal(exercise, "it asks for nothing that a quiz can mark; add values to 'ask'")
    return [gap for gap in gaps if exercise.shares[gap.skill]] or gaps


def widest_gap(exercise: Exercise) -> Width:
    unit = exercise.precision.unit
    widths = (
        Width((own.high - own.low) / unit(max(-own.low, own.high)), event.id, own.low, own.high)
        for event, own, term in gaps_of(exercise)
        if isinstance(own, Window) and term is None
    )
    return max(widths, default=Width(ZERO, "", ZERO, ZERO))


def gaps_without_clues(exercise: Exercise) -> list[Gap]:
    """Where no decoy can stand, to ask for such a value in another row would give the same away."""
    gaps = gaps_of(exercise)
    hidden = {(place[0], name) for place, name in map(split_id, decoys(exercise, gaps))}
    return [g for g in gaps if (g.event.line.place[0], g.event.line.cell.name) not in hidden]


def decoys(exercise: Exercise, gaps: Sequence[Gap]) -> set[str]:
    """The ids that a row lacks though others have them, as for a feature that a tree has used.

    To leave their cells empty would give an earlier answer away.
    """
    rows = {gap.event.line.place for gap in gaps if len(gap.event.line.place) > 1}
    names = {gap.event.line.cell.name for gap in gaps if isinstance(gap.accepted, Window)}
    cells = ((row, exercise.form.cell_at(row, name)) for row in rows for name in names)
    ids = ((cell, place_id(row, cell.name)) for row, cell in cells if cell)
    return {id for cell, id in ids if exercise.asks(cell, id) and id not in exercise.key.by_id}


def has_tie(exercise: Exercise) -> bool:
    """Whether the exercise leaves a choice, after which the quiz can follow one way only."""
    lines = (event.line for event in exercise.key.events if not event.line.ends_run)
    decisions = (line.expr for line in lines if isinstance(line.expr, Decision))
    return any(len(decision.outcomes(exercise.key.values)) > 1 for decision in decisions)


def refusal(exercise: Exercise, cause: str) -> InputError:
    return InputError(Problem(exercise.source, 1, cause))


def _gaps(exercise: Exercise, event: Event, tolerance: Tolerance) -> Iterator[Gap]:
    expr = event.line.expr
    if event.line.cell.kind.sort is Sort.EQUATION:
        for term in _terms(exercise, event):
            yield Gap(event, tolerance.ratio(event, *term), term)
    elif event.line.cell.kind.is_number:
        yield Gap(event, tolerance.number(event))
    else:
        right = tolerance.outcomes(expr) if isinstance(expr, Decision) else [event.result]
        if event.line.cell.is_set:
            yield Gap(event, Options(_sets(event), right))
        elif len(offered := list(dict.fromkeys([*_outcomes(event), *right]))) > 1:
            yield Gap(event, Options(offered, right))


def _terms(exercise: Exercise, event: Event) -> list[Term]:
    """An equation is right up to a factor, so the first coefficient that is there is made 1."""
    assert isinstance(event.result, tuple)
    sizes = [exercise.precision.round(each) for each in event.result if isinstance(each, Number)]
    pivot = next((position for position, size in enumerate(sizes) if size), None)
    if pivot is None:
        return []
    return [Term(position, pivot) for position in range(len(sizes)) if position != pivot]


def _outcomes(event: Event) -> Sequence[Value]:
    """The form's own labels where it has them, since a decision's may tell of earlier ones."""
    decision, labels = event.line.expr, event.line.cell.labels
    if not labels and isinstance(decision, Step):
        return decision.levels[::-2] + decision.levels[1:2]
    if not labels and isinstance(decision, Lookup):
        return list(decision.table.values())
    return labels or (decision.labels if isinstance(decision, Best) else ())


def _sets(event: Event) -> list[Value]:
    decision, labels = event.line.expr, event.line.cell.labels
    sizes = [decision.count] if isinstance(decision, BestFew) else range(len(labels) + 1)
    every = chain.from_iterable(combinations(labels, size) for size in sizes)
    sets: list[Value] = list(islice(every, MOST_SETS_OFFERED + 1))
    return sets if 1 < len(sets) <= MOST_SETS_OFFERED else []
