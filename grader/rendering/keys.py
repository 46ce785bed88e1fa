"""A key to mark paper by: the solution's values, and beside each step its points."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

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


# The points of one step, by the letters of its parts.
_Amounts: TypeAlias = Mapping[Text | None, Number]


def marking_key(exercise: Exercise, points: Number) -> MarkingKey:
    """A step is a row of a table, or a field. Their points are rounded so that they add up."""
    worths = {id: points * worth for id, worth in worth_by_id(exercise).items()}
    events = {each.id: each for each in exercise.key.events if each.line.cell.kind.skill}
    letters = {part.skill.name: part.skill.title for part in exercise.parts}

    def fill(cell: Cell, id: str) -> Entry | None:
        # Where a sheet has no tables, students write their whole working.
        if id not in events or (exercise.spec.answer_tables and not events[id].asked):
            return None
        letter = letters.get(exercise.skill_of(cell, id) or "")
        valued = _Valued(shown(cell, events[id].result), worths.get(id, ZERO), letter)
        return Entry(valued, "value" if valued.points else "uncounted")

    form = exercise.form
    filled = list(grids(form, extents.of_ids(form, events), fill, compact=True))
    steps = [_by_part(step) for grid in filled for step in _steps(grid)]
    unit = _unit(min(filter(None, worths.values()), default=points))
    pricing = _Pricing(iter(_rounded_steps(steps, unit)), unit)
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


def _by_part(step: Sequence[Entry]) -> _Amounts:
    found: dict[Text | None, Number] = {}
    for each in _counted(step):
        found[each.part] = found.get(each.part, ZERO) + each.points
    return found


def _unit(least: Number) -> Number:
    """Hundredths, or less where they would change the cheapest value by more than a tenth."""
    unit = Number(1, 100)
    while 0 < least < 5 * unit:
        unit /= 10
    return unit


def _rounded_steps(steps: Sequence[_Amounts], unit: Number) -> list[_Amounts]:
    """The parts add up to the task, and the steps to their part."""
    parts = list(dict.fromkeys(part for step in steps for part in step))
    exact = [[step[part] for step in steps if part in step] for part in parts]
    sums = [sum(amounts, ZERO) for amounts in exact]
    totals = _adding_up(sums, rounded(sum(sums, ZERO), unit), unit)
    amounts = {
        part: iter(_adding_up(own, total, unit))
        for part, own, total in zip(parts, exact, totals, strict=True)
    }
    return [{part: next(amounts[part]) for part in step} for step in steps]


def _adding_up(amounts: Sequence[Number], total: Number, unit: Number) -> list[Number]:
    """Each is rounded down, and then those that lost the most are rounded up instead."""
    result = [Number(amount // unit) * unit for amount in amounts]
    missing = int((total - sum(result, ZERO)) / unit)
    for index in sorted(range(len(result)), key=lambda at: result[at] - amounts[at])[:missing]:
        result[index] += unit
    return result


class _Pricing(NamedTuple):
    """Writes the points of the `steps` into the grids, in their order."""

    steps: Iterator[_Amounts]
    unit: Number

    def grid(self, grid: Grid, *, has_subtotal: bool) -> Grid:
        parts: list[Rows | Card] = []
        taken: list[Number] = []
        for part in grid.parts:
            if isinstance(part, Rows):
                own = [next(self.steps) for _ in part.rows]
                parts.append(self._table(part, own))
            else:
                own = [next(self.steps) for _ in part.fields]
                parts.append(Card(part.label, list(map(self._field, part.fields, own))))
            taken += [amount for step in own for amount in step.values()]
        title = Text("{name} · {value}", name=grid.title, value=_in_points(sum(taken, ZERO)))
        return Grid(title if has_subtotal and len(taken) > 1 else grid.title, parts)

    def _table(self, table: Rows, steps: Sequence[_Amounts]) -> Rows:
        """If a row has several values with points, a last row says what each of them is worth."""
        rows = [list(map(_bare, row)) for row in table.rows]
        if not any(steps):
            return Rows(table.header, rows)
        for row, step in zip(rows, steps, strict=True):
            row.append(Entry(_lettered(step), "points"))
        if any(len(_counted(row)) > 1 for row in table.rows):
            _, *columns = zip(*table.rows, strict=True)
            rates = [Text("each"), *map(self._rate, columns), None]
            rows.append([Entry(each, "rate") for each in rates])
        return Rows([*table.header, Text("pt")], rows)

    def _field(self, field: Field, step: _Amounts) -> Field:
        entries, points = _entries(field), _in_points(_lettered(step))
        if len(_counted(entries)) > 1:
            points = Text("{points}, {rate} each", points=points, rate=self._rate(entries))
        rows = [list(map(_bare, row)) for row in field.rows]
        return field._replace(rows=rows, points=points if step else None)

    def _rate(self, entries: Iterable[Entry]) -> object:
        """Values of one name differ in worth only if they belong to different parts."""
        rates = list(dict.fromkeys(rounded(v.points, self.unit) for v in _counted(entries)))
        return rates[0] if len(rates) == 1 else rates


def _lettered(step: _Amounts) -> object:
    amounts = [
        Text("{name} {value}", name=part, value=amount) if part else amount
        for part, amount in step.items()
    ]
    return amounts[0] if len(amounts) == 1 else amounts


def _bare(entry: Entry) -> Entry:
    content = entry.content
    return entry._replace(content=content.value) if isinstance(content, _Valued) else entry


def _in_points(amount: object) -> Text:
    return Text("{points} pt", points=amount)
