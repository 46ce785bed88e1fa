"""The values that a quiz asks for, each with the answers that it accepts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice
from typing import NamedTuple

from grader.engine.decisions import AnyOrder, Decision, Lookup, Selected, Step
from grader.engine.events import Event, Line, Sort, place_id
from grader.engine.expressions import Free, Value
from grader.engine.forms import split_id
from grader.engine.numbers import ZERO, Number
from grader.engine.ranking import Best, BestFew
from grader.errors import InputError, Problem
from grader.rendering import extents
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
    skill: str = ""


class Width(NamedTuple):
    """Of what a gap accepts, in units of the last place."""

    units: Number
    id: str
    low: Number
    high: Number


def require_fixed_givens(exercise: Exercise) -> None:
    if any(isinstance(event.line.expr, Free) for event in exercise.key.events):
        cause = "a quiz has one key, so students cannot choose their own numbers in it"
        raise refusal(exercise, f"{cause}; write numbers in place of 'student'")


def gaps_of(exercise: Exercise) -> Sequence[Gap]:
    """Without the stop decisions, which the quiz's fixed rows give away."""
    return _gaps_of(exercise.unlabelled)


@lru_cache(maxsize=256)  # a variant's are looked at before it is chosen, and again to write it
def _gaps_of(exercise: Exercise) -> Sequence[Gap]:
    tolerance = Tolerance(exercise)
    asked = [e for e in exercise.key.events if e.asked and not e.line.ends_run]
    gaps = [
        gap._replace(skill=skill)
        for event in asked
        if (skill := exercise.skill_of(event.line.cell, event.id))
        for gap in _gaps(exercise, event, tolerance)
    ]
    if not gaps:
        raise refusal(exercise, "it asks for nothing that a quiz can mark; add values to 'ask'")
    return [gap for gap in gaps if exercise.shares[gap.skill]] or gaps


def widest_gap(exercise: Exercise) -> Width:
    unit = exercise.precision.unit
    widths = (
        Width((own.high - own.low) / unit(max(-own.low, own.high)), event.id, own.low, own.high)
        for event, own, term, _ in gaps_of(exercise)
        if isinstance(own, Window) and term is None
    )
    return max(widths, default=Width(ZERO, "", ZERO, ZERO))


def gaps_without_clues(exercise: Exercise) -> list[Gap]:
    """The gaps that every solution would have, for a quiz in which no decoy can stand.

    To ask for a value that the work might have lacked would give an earlier answer away.
    """
    gaps, form = gaps_of(exercise), exercise.form
    hidden = {(place[:-1][:1], name) for place, name in map(split_id, decoys(exercise))}

    def is_certain(line: Line) -> bool:
        block = form.block_of(line.place, line.cell.name)
        if block and block.may_end_early:
            return line.place[-1] == 1
        return (line.place[:-1][:1], line.cell.name) not in hidden

    if not (certain := [gap for gap in gaps if is_certain(gap.event.line)]):
        cause = "each value that it asks for would give an earlier one away; add values to 'ask'"
        raise refusal(exercise, cause)
    return certain


def decoys(exercise: Exercise) -> dict[str, Sequence[Value]]:
    """The ids that the sheet asks for and the key lacks, each with the options that it offers.

    A tree has no gain for a feature that it has used, and an epoch that restarts has no further
    steps. To leave such cells empty would give an earlier answer away.
    """
    key, form = exercise.key, exercise.form
    heads = {event.line.place[:1] for event in key.events}
    alike = {event.line.cell.name: event for event in key.events}
    lacking = (
        (cell, id)
        for place, block in form.places(extents.of_ids(form, key.by_id))
        if not place or isinstance(place[0], int) or (len(place) > 1 and place[:1] in heads)
        for cell in block.cells_at(place)
        if (id := place_id(place, cell.name)) not in key.by_id
    )
    return {
        id: _offered(alike[cell.name]) if cell.name in alike else cell.labels
        for cell, id in lacking
        if exercise.shares.get(exercise.skill_of(cell, id) or "") and exercise.asks(cell, id)
    }


def _offered(event: Event) -> Sequence[Value]:
    """Nothing where the answer is typed."""
    cell = event.line.cell
    if cell.kind.is_number:
        return ()
    return _sets(event) if cell.is_set else list(dict.fromkeys(_outcomes(event)))


def has_tie(exercise: Exercise) -> bool:
    """Whether the exercise leaves a choice, after which the quiz can follow one way only."""
    lines = (event.line for event in exercise.key.events if not event.line.ends_run)
    decisions = (line.expr for line in lines if isinstance(line.expr, Decision))
    return any(len(decision.tied(exercise.key.values)) > 1 for decision in decisions)


def has_rows_in_any_order(exercise: Exercise) -> bool:
    decisions = (e.line.expr for e in exercise.key.events if e.asked and not e.line.cell.digits)
    return any(isinstance(each, AnyOrder) and len(each.remain) > 1 for each in decisions)


def refusal(exercise: Exercise, cause: str) -> InputError:
    return InputError(Problem(exercise.source, 1, cause))


def _gaps(exercise: Exercise, event: Event, tolerance: Tolerance) -> Iterator[Gap]:
    expr = event.line.expr
    if event.line.cell.kind.sort is Sort.EQUATION:
        for term in _terms(exercise, event):
            yield Gap(event, tolerance.ratio(event, *term), term)
    elif event.line.cell.kind.is_number:
        yield Gap(event, tolerance.number(event))
    elif event.line.cell.digits and isinstance(digits := event.result, Number):
        yield Gap(event, Window(digits, digits, digits))
    else:
        # A quiz has one key, so the rows of a table must keep its order.
        right = [event.result]
        if isinstance(expr, Decision) and not isinstance(expr, AnyOrder):
            right = tolerance.outcomes(expr)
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
    return labels or (decision.labels if isinstance(decision, Best | Selected) else ())


def _sets(event: Event) -> list[Value]:
    decision, labels = event.line.expr, event.line.cell.labels
    sizes = [decision.count] if isinstance(decision, BestFew) else range(len(labels) + 1)
    every = chain.from_iterable(combinations(labels, size) for size in sizes)
    sets: list[Value] = list(islice(every, MOST_SETS_OFFERED + 1))
    return sets if 1 < len(sets) <= MOST_SETS_OFFERED else []
