"""A key to mark paper by: the solution's values, and beside each step its points."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from grader.engine.events import Cell
from grader.engine.numbers import ZERO, Number, rounded
from grader.engine.prose import Text
from grader.marking.reference import reference_for
from grader.marking.score import most_for_one_slip
from grader.marking.worth import worth_by_id
from grader.rendering import extents
from grader.rendering.grids import Card, Entry, Field, Grid, Rows, grids
from grader.rendering.working import shown
from grader.specs.exercise import Exercise

FOLLOW_THROUGH = Text(
    "Charge each mistake once: a value that follows correctly from the student's own earlier "
    "values earns its points. Grey values have no points of their own."
)
WITHOUT_POINTS = Number(100)


class MarkingKey(NamedTuple):
    grids: Sequence[Grid]
    remarks: Sequence[Text]


class _Valued(NamedTuple):
    value: object
    points: Number
    part: Text | None  # its letter, if the exercise has parts


def marking_key(exercise: Exercise, points: Number) -> MarkingKey:
    """A step is a row of a table, or a field. Their points are rounded so that they add up."""
    worths = {id: points * worth for id, worth in worth_by_id(exercise).items()}
    events = {each.id: each for each in exercise.key.events if each.line.cell.kind.skill}
    letters = {part.skill.name: part.skill.title for part in exercise.parts}

    def fill(cell: Cell, id: str) -> Entry | None:
        if id not in events:
            return None
        letter = letters.get(exercise.skill_of(cell, id) or "")
        valued = _Valued(shown(cell, events[id].result), worths.get(id, ZERO), letter)
        return Entry(valued, "value" if valued.points else "uncounted")

    form = exercise.form
    filled = list(grids(form, extents.of_ids(form, events), fill, compact=True))
    steps = [sum((v.points for v in _counted(step)), ZERO) for g in filled for step in _steps(g)]
    unit = _unit(min(filter(None, worths.values()), default=points))
    pricing = _Pricing(iter(_adding_up(steps, unit)), unit)
    tables = [pricing.grid(grid, has_subtotal=len(filled) > 1) for grid in filled]
    limit = points * most_for_one_slip(reference_for(exercise.unlabelled))
    most = _in_points(rounded(limit, unit))
    remark = Text("If one slip is all that is wrong, take off at most {most}.", most=most)
    return MarkingKey(tables, [remark] * any(worth > limit for worth in worths.values()))


def _steps(grid: Grid) -> Iterator[Sequence[Entry]]:
    for part in grid.parts:
        yield from part.rows if isinstance(part, Rows) else map(_entries, part.fields)


def _entries(field: Field) -> list[Entry]:
    return [entry for row in field.rows for entry in row]


def _counted(entries: Iterable[Entry]) -> list[_Valued]:
    contents = (entry.content for entry in entries)
    return [each for each in contents if isinstance(each, _Valued) and each.points]


def _unit(least: Number) -> Number:
    """Hundredths, or less where they would change the cheapest value by more than a tenth."""
    unit = Number(1, 100)
    while 0 < least < 5 * unit:
        unit /= 10
    return unit


def _adding_up(amounts: Sequence[Number], unit: Number) -> list[Number]:
    """Each is rounded down, and then those that lost the most are rounded up instead."""
    result = [Number(amount // unit) * unit for amount in amounts]
    missing = int((rounded(sum(amounts, ZERO), unit) - sum(result, ZERO)) / unit)
    for index in sorted(range(len(result)), key=lambda at: result[at] - amounts[at])[:missing]:
        result[index] += unit
    return result


class _Pricing(NamedTuple):
    """Writes the steps' `amounts` into the grids, in their order."""

    amounts: Iterator[Number]
    unit: Number

    def grid(self, grid: Grid, *, has_subtotal: bool) -> Grid:
        parts: list[Rows | Card] = []
        taken: list[Number] = []
        for part in grid.parts:
            if isinstance(part, Rows):
                taken += (own := [next(self.amounts) for _ in part.rows])
                parts.append(self._table(part, own))
            else:
                taken += (own := [next(self.amounts) for _ in part.fields])
                parts.append(Card(part.label, list(map(self._field, part.fields, own))))
        title = Text("{name} · {value}", name=grid.title, value=_in_points(sum(taken, ZERO)))
        return Grid(title if has_subtotal and sum(map(bool, taken)) > 1 else grid.title, parts)

    def _table(self, table: Rows, amounts: Sequence[Number]) -> Rows:
        """If a row has several values with points, a last row says what each of them is worth."""
        rows = [
            [*map(_bare, row), Entry(_lettered(amount, row) if amount else None, "points")]
            for row, amount in zip(table.rows, amounts, strict=True)
        ]
        if any(len(_counted(row)) > 1 for row in table.rows):
            _, *columns = zip(*table.rows, strict=True)
            rates = [Text("each"), *map(self._rate, columns), None]
            rows.append([Entry(each, "rate") for each in rates])
        return Rows([*table.header, Text("pt")], rows)

    def _field(self, field: Field, amount: Number) -> Field:
        entries, points = _entries(field), _in_points(amount)
        if len(_counted(entries)) > 1:
            points = Text("{points}, {rate} each", points=points, rate=self._rate(entries))
        rows = [list(map(_bare, row)) for row in field.rows]
        return field._replace(rows=rows, points=_lettered(points, entries) if amount else None)

    def _rate(self, entries: Iterable[Entry]) -> object:
        """Values of one name differ in worth only if they belong to different parts."""
        rates = list(dict.fromkeys(rounded(v.points, self.unit) for v in _counted(entries)))
        return rates[0] if len(rates) == 1 else rates


def _lettered(points: object, entries: Iterable[Entry]) -> object:
    letters = dict.fromkeys(each.part for each in _counted(entries) if each.part)
    return reduce(lambda a, b: Text("{name} {value}", name=a, value=b), [*letters, points])


def _bare(entry: Entry) -> Entry:
    content = entry.content
    return entry._replace(content=content.value) if isinstance(content, _Valued) else entry


def _in_points(amount: Number) -> Text:
    return Text("{points} pt", points=amount)
