"""Finds the columns of a table that hold measurements, but would be taken as categories."""

from collections.abc import Iterator

from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.models.fields import read_number
from grader.models.model import Caution
from grader.models.parts.dataset import DatasetSpec

# Categories are often numbered so, as the classes of a ticket are.
_USUAL_CODES = frozenset(range(-1, 4))
_LEAST_MEASUREMENTS = 3


def numbers_as_categories(spec: DatasetSpec, remedy: Text) -> Iterator[Caution]:
    for column, others in _measured_columns(spec):
        if not others:
            text = Text(
                "“{name}” holds numbers, but each of them counts as a category of its own. {remedy}"
                " If they are categories, write them as words.",
                name=spec.columns[column],
                remedy=remedy,
            )
            yield Caution("numbers_as_categories", ("columns", column), text)


def words_among_numbers(spec: DatasetSpec) -> Iterator[Caution]:
    """For a model that takes a column as measurements if it has nothing but numbers."""
    for column, others in _measured_columns(spec):
        if len(others) == 1:
            text = Text(
                "“{word}” is not a number, so all the values of “{name}” count as categories.",
                word=spec.rows[others[0]][column],
                name=spec.columns[column],
            )
            yield Caution("numbers_as_categories", ("rows", others[0], column), text)


def _measured_columns(spec: DatasetSpec) -> Iterator[tuple[int, list[int]]]:
    """Each categorical feature that has measurements, with the rows in which it has a word."""
    for column in filter(spec.is_categorical, range(len(spec.values) - 1)):
        read = [_number_or_none(row[column]) for row in spec.rows]
        numbers = set(read) - {None}
        if len(numbers) >= _LEAST_MEASUREMENTS and not numbers <= _USUAL_CODES:
            yield column, [row for row, number in enumerate(read) if number is None]


def _number_or_none(text: str) -> Number | None:
    try:
        return read_number(text)
    except ValueError:
        return None
