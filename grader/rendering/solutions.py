"""A worked solution: the run's story in chapters, for the template to set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from grader.engine.decisions import Settled, WholeNumber
from grader.engine.events import Line, Place, Run, Sort
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis, Block, Form, is_hidden
from grader.engine.numbers import Number
from grader.engine.pictures import Picture
from grader.engine.prose import Deferred, Heading, Text
from grader.rendering import extents
from grader.rendering.grids import Entry, Grid, grids
from grader.rendering.places import AT_THE_END, axis_label, joined, place_labels
from grader.rendering.working import shown, working
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise


class Row(NamedTuple):
    content: object
    is_remark: bool = False


class _Where(NamedTuple):
    block: Block
    place: Place
    is_a_row: bool  # a turn of an innermost loop, unless a picture makes it a chapter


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
    run, form = exercise.key, exercise.form
    for _, items in groupby(_located(form, list(_told(run))), lambda told: _part(told[0])):
        story = list(items)
        chapter = Chapter(_title(form, story[0][0]))
        heading, last = None, None
        explained: set[str] = set()
        for where, item in story:
            if isinstance(item, Heading):
                heading = item.text
            elif isinstance(item, Picture):
                chapter.pictures.append(item)
            elif row := _row(item, run, writer, explained):
                if heading or not (last and _is_same_turn(where, last)):
                    chapter.passages.append(_passage(form, where, last, heading))
                heading, last = None, where
                chapter.passages[-1].rows.append(row)
        if chapter.passages or chapter.pictures:
            yield chapter


def summary(exercise: Exercise) -> list[Grid]:
    """The answer sheet, filled in with the key."""
    events = exercise.key.events
    entries = {e.id: Entry(shown(e.line.cell, e.result)) for e in events if e.line.cell.kind.skill}
    return list(
        grids(exercise.form, extents.of_ids(exercise.form, entries), lambda _, id: entries.get(id))
    )


def shows_rounded_values(exercise: Exercise) -> bool:
    precision = exercise.precision
    return any(isinstance(v, Number) and precision.round(v) != v for v in exercise.key.values)


def _told(run: Run) -> Iterator[tuple[Place, object]]:
    for place, item in run.story:
        if isinstance(item, Deferred):
            item = item.make(lambda expr: expr.evaluate(run.values), *item.arguments)
        if item is not None:
            yield place, item


def _located(form: Form, story: Sequence[tuple[Place, object]]) -> Iterator[tuple[_Where, object]]:
    """Adds the block. A remark belongs to that of the line before it, or else the line after."""
    block = form.blocks[0]
    drawn = {place for place, item in story if isinstance(item, Picture) and len(place) == 1}
    for place, group in groupby(story, key=lambda told: told[0]):
        items = [item for _, item in group]
        homes = [
            form.block_of(place, item.cell.name) if isinstance(item, Line) else None
            for item in items
        ]
        block = next(filter(None, homes), None) or _nearest_block(form, block, place)
        for item, home in zip(items, homes, strict=True):
            block = home or block
            yield _Where(block, place, _is_a_row(form, block) and place not in drawn), item


def _nearest_block(form: Form, last: Block, place: Place) -> Block:
    """For a place with remarks alone. A loop may have no block, but then its inner loop has."""
    start = form.blocks.index(last) if last in form.blocks else 0
    blocks = [*form.blocks[start:], *reversed(form.blocks[:start])]
    around = Block(last.place[: len(place)], ())
    return next((block for block in blocks if block.holds(place)), around)


def _is_a_row(form: Form, block: Block) -> bool:
    """Whether the block's places are the turns of an innermost loop."""
    loop = form.loops.get(block.place)
    return bool(block.place) and (loop is None or loop.is_innermost)


def _part(where: _Where) -> object:
    """What makes a chapter: a block outside all loops, a loop, or a turn that has inner loops."""
    block, place, is_a_row = where
    if not block.place:
        return block
    return block.place[0], None if len(place) == 1 and is_a_row else place[0]


def _title(form: Form, where: _Where) -> object:
    if len(where.place) == 1 and where.is_a_row:
        return form.part_title(where.block)
    return place_labels(form, where.block, where.place)[0]


def _is_same_turn(where: _Where, other: _Where) -> bool:
    return (where.block.place, where.place) == (other.block.place, other.place)


def _passage(form: Form, where: _Where, last: _Where | None, heading: object) -> Passage:
    """A counter stands in the margin, and a longer name above its lines."""
    block, place, is_a_row = where
    above, in_margin = _outer_labels(form, where, last), None
    axis = block.place[-1] if is_a_row else None
    if isinstance(axis, Axis) and (axis.count > 1 or not form.is_plain):
        label = axis_label(axis, int(place[-1]))
        if isinstance(axis.heading, Symbol) and not (axis.names or axis.label):
            in_margin = label
        else:
            above.append(label)
    return Passage(heading or (joined(above) if above else None), in_margin)


def _outer_labels(form: Form, where: _Where, last: _Where | None) -> list[object]:
    """The turns around a passage, unless the title or an earlier heading has named them."""
    block, place, is_a_row = where
    depth = len(place) - is_a_row
    labels = place_labels(form, block, place)[:depth]
    if last is None or (last.block.place[:depth], last.place[:depth]) != (
        block.place[:depth],
        place[:depth],
    ):
        return labels[1:]
    is_from_deeper = len(last.place) - last.is_a_row > depth
    if depth < len(place):
        return labels * is_from_deeper
    is_after_a_loop = len(last.place) > depth
    return [*labels, AT_THE_END] * (is_after_a_loop and not form.is_plain)


def _row(item: object, run: Run, writer: Writer, explained: set[str]) -> Row | None:
    if not isinstance(item, Line):
        return Row(item, is_remark=isinstance(item, Text))
    kind = item.cell.kind
    if item.expr is item.replaces and not kind.implied:
        return None  # as on the slides, an unchanged weight is not written again
    if type(item.expr) is WholeNumber and not item.expr.parts[0].parts:
        return None  # an index that stands in an earlier line as it is
    if is_hidden(item.cell) and type(item.expr) is Settled:
        return None  # such as the end of a table, which has no grounds to show
    terse = kind.routine and item.cell.name in explained
    explained.add(item.cell.name)
    is_a_condition = kind.sort is Sort.DECISION and is_hidden(item.cell)
    content = working(writer, item, run.values[item.index], run.values, terse=terse)
    return Row(content, is_remark=is_a_condition)
