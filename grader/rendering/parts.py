"""What an exercise asks for, in words: its parts (a), (b), (c), or the values that it names."""

from collections.abc import Iterator

from grader.engine.events import place_id
from grader.engine.forms import Form, split_id
from grader.engine.numbers import Number, rounded
from grader.engine.prose import Text
from grader.rendering import texts
from grader.rendering.grids import cell_name
from grader.rendering.places import joined, place_labels, place_name
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise
from grader.specs.selections import Scope, Selection

HUNDREDTH = Number(1, 100)


def lettered_parts(writer: Writer) -> list[Text]:
    """One line for each part: its letter, the author's words and its points."""
    return [
        Text(
            "{letter} {words} [{points} pt]",
            letter=part.skill.title,
            words=texts.written(part.words, writer, inline=True),
            points=rounded(part.points, HUNDREDTH),
        )
        for part in writer.exercise.parts
    ]


def wanted_values(exercise: Exercise) -> Iterator[Text]:
    """Which values to write, if `ask` names them. Parts say so in the author's own words."""
    if exercise.selection:
        names = _named(exercise.selection, exercise.form)
        yield Text("Only these values need be written: {names}.", names=names)


def _named(selection: Selection, form: Form) -> list[object]:
    found: list[object] = [
        cell_name(cell) for cell in form.cells if cell.name in selection.names and cell.kind.skill
    ]
    found += [
        Text("{name} ({value})", name=cell_name(cell), value=place_name(form, place, cell.name))
        for place, block in (form.places() if selection.ids else ())
        for cell in block.cells
        if place_id(place, cell.name) in selection.ids
    ]
    return found + [_scope_named(scope, form) for scope in selection.scopes]


def _scope_named(scope: Scope, form: Form) -> Text:
    outer, _ = split_id(f"{scope.place}.")
    place, block = next(each for each in form.places() if each[0][: len(outer)] == outer)
    names = [cell_name(cell) for cell in form.cells if cell.name in scope.names]
    where = joined(place_labels(form, block, place)[: len(outer)])
    return Text("{name} ({value})", name=names or Text("all values"), value=where)
