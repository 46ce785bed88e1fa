"""A worked solution: the run's story in chapters, for the template to set."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from grader.engine.events import Line, Place, Run
from grader.engine.expressions import Symbol
from grader.engine.numbers import Number
from grader.engine.pictures import Picture
from grader.engine.prose import Deferred, Heading, Text
from grader.rendering.grids import Entry, Grid, grids, rounds_of
from grader.rendering.places import place_labels
from grader.rendering.working import shown, working
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise


class Row(NamedTuple):
    content: object
    is_remark: bool = False


@dataclass
class Passage:
    """The lines at one place, such as one sample of an epoch."""

    heading: object
    label: object
    rows: list[Row] = field(default_factory=list)


@dataclass
class Chapter:
    title: object
    passages: list[Passage] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)

    @property
    def has_labels(self) -> bool:
        return any(passage.label for passage in self.passages)


def chapters(exercise: Exercise, writer: Writer) -> Iterator[Chapter]:
    run = exercise.key
    for _, items in groupby(_told(run), key=lambda told: told[0][:1]):
        story = list(items)
        chapter = Chapter(place_labels(exercise.form, story[0][0])[0])
        heading, last_place = None, None
        explained: set[str] = set()
        for place, item in story:
            if isinstance(item, Heading):
                heading = item.text
            elif isinstance(item, Picture):
                chapter.pictures.append(item)
            elif row := _row(item, run, writer, explained):
                if place != last_place or heading:
                    chapter.passages.append(_passage(exercise, place, heading))
                    heading, last_place = None, place
                chapter.passages[-1].rows.append(row)
        if chapter.passages or chapter.pictures:
            yield chapter


def summary(exercise: Exercise) -> list[Grid]:
    """The answer sheet, filled in with the key."""
    events = exercise.key.events
    entries = {e.id: Entry(shown(e.line.cell, e.result)) for e in events if e.line.cell.kind.skill}
    return list(grids(exercise.form, rounds_of(events), lambda _, id: entries.get(id)))


def shows_rounded_values(exercise: Exercise) -> bool:
    precision = exercise.precision
    return any(isinstance(v, Number) and precision.round(v) != v for v in exercise.key.values)


def _told(run: Run) -> Iterator[tuple[Place, object]]:
    for place, item in run.story:
        if isinstance(item, Deferred):
            item = item.make(lambda expr: expr.evaluate(run.values), *item.arguments)
        if item is not None:
            yield place, item


def _passage(exercise: Exercise, place: Place, heading: object) -> Passage:
    """A counter stands in the margin, and a longer name above its lines."""
    axis = exercise.form.row_axis(place[0]) if len(place) > 1 else None
    if axis is None or axis.count == 1:
        return Passage(heading, None)
    label = place_labels(exercise.form, place)[-1]
    if isinstance(axis.heading, Symbol) and not axis.names:
        return Passage(heading, label)
    return Passage(heading or label, None)


def _row(item: object, run: Run, writer: Writer, explained: set[str]) -> Row | None:
    if not isinstance(item, Line):
        return Row(item, is_remark=isinstance(item, Text))
    kind = item.cell.kind
    if item.expr is item.replaces and not kind.implied:
        return None  # as on the slides, an unchanged weight is not written again
    terse = kind.routine and item.cell.name in explained
    explained.add(item.cell.name)
    return Row(working(writer, item, run.values[item.index], run.values, terse=terse))
