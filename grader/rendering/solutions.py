"""A worked solution: the run's story in chapters, for the template to set."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from grader.engine.events import Line, Place, Run
from grader.engine.expressions import LinearEquation
from grader.engine.numbers import Number
from grader.engine.prose import Heading, Plane, Shown
from grader.rendering.grids import Entry, Grid, grids
from grader.rendering.places import place_labels
from grader.rendering.plots import Plot
from grader.rendering.working import equation, working
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise


class Row(NamedTuple):
    content: object
    is_remark: bool


@dataclass
class Passage:
    """The lines at one place, such as one sample of an epoch."""

    heading: object
    label: object
    rows: list[Row] = field(default_factory=list)


class Figure(NamedTuple):
    plot: Plot
    equation: object


@dataclass
class Chapter:
    title: object
    passages: list[Passage] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)


def chapters(exercise: Exercise, writer: Writer) -> Iterator[Chapter]:
    run = exercise.key
    for _, items in groupby(run.story, key=lambda told: told[0][:1]):
        story = list(items)
        chapter = Chapter(place_labels(exercise.form, story[0][0])[0])
        heading, last_place = None, None
        for place, item in story:
            if isinstance(item, Heading):
                heading = item.text
            elif isinstance(item, Plane):
                chapter.figures.append(_figure(item, run, writer))
            elif row := _row(item, run, writer):
                if place != last_place or heading:
                    chapter.passages.append(_passage(exercise, place, heading))
                    heading, last_place = None, place
                chapter.passages[-1].rows.append(row)
        yield chapter


def summary(exercise: Exercise) -> list[Grid]:
    """The answer sheet's rounds, filled in with the key."""
    run = exercise.key

    events = [event for event in run.events if isinstance(event.line.place[0], int)]
    entries = {event.id: Entry(Shown(event.result)) for event in events}
    rounds = range(1, len({event.line.place[0] for event in events}) + 1)
    return list(grids(exercise.form, rounds, lambda _, id: entries.get(id)))


def shows_rounded_values(exercise: Exercise) -> bool:
    precision = exercise.precision
    return any(isinstance(v, Number) and precision.round(v) != v for v in exercise.key.values)


def _passage(exercise: Exercise, place: Place, heading: object) -> Passage:
    return Passage(heading, place_labels(exercise.form, place)[-1] if len(place) > 1 else None)


def _row(item: object, run: Run, writer: Writer) -> Row | None:
    if not isinstance(item, Line):
        return Row(item, is_remark=True)
    kind = item.cell.kind
    if item.expr is item.replaces and not kind.implied:
        return None  # as on the slides, an unchanged weight is not written again
    return Row(working(writer, item, run.values[item.index], run.values), is_remark=False)


def _figure(plane: Plane, run: Run, writer: Writer) -> Figure:
    assert isinstance(plane.boundary, LinearEquation)
    line = plane.boundary.evaluate(run.values)
    earlier = (
        None if plane.earlier_boundary is None else plane.earlier_boundary.evaluate(run.values)
    )
    return Figure(Plot(plane, line, earlier), equation(writer, plane.boundary, line))
