"""The layout of a printed sheet and of a key, for `shelves.jinja` to set.

A sheet is measured on the spec's own numbers, so that all its variants have one layout.
"""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from grader.engine.prose import Matrix, Statement, Table
from grader.rendering import sheets, statements
from grader.rendering.grids import Card, Entry, Grid, Rows
from grader.rendering.parts import lettered_parts
from grader.rendering.pdf.arranging import Measured, arranged, skeleton
from grader.rendering.pdf.drawings import size_of
from grader.rendering.pdf.measuring import KEY_TYPE, SHEET_TYPE, Ruler, Widths
from grader.rendering.pdf.shelves import (
    Gaps,
    Options,
    Shape,
    best_of,
    flowed,
    flows,
    shelf,
    stack,
    widened,
)
from grader.rendering.pdf.tiles import LINE, ROOMS, given_columns, table_options, titled
from grader.rendering.writer import Writer
from grader.specs.exercise import Exercise

BETWEEN_GIVENS = Gaps(7, 3.5)
LONGEST_CAPTION = 40
# A variant's number may be a minus sign and a digit longer than the example's, and still take no
# wider column: some room is kept for it, and it may use some of the padding.
SLACK, PADDING_TO_USE = 3, 2
NARROWEST_RULES, NARROWEST_ALGORITHM = 76, 100
BESIDE_PENALTY = 0.06  # for each millimetre that the rules are narrower than the line


class Figure(NamedTuple):
    picture: object


class Words(NamedTuple):
    """Stands for the parts, the algorithm and the rules."""


class _Example(NamedTuple):
    ruler: Ruler
    statement: Statement
    grids: Sequence[Measured]
    words: Options


class SheetLayout:
    def __init__(self, writer: Writer, example: Exercise) -> None:
        self._exercise = writer.exercise
        self._ruler = Ruler(writer.plain(), SHEET_TYPE)
        self._example = _measured_example(example.unlabelled, writer.language)

    def answers(self, own: Sequence[Grid]) -> Shape | None:
        model = self._example.grids
        if list(map(skeleton, own)) != [skeleton(each.grid) for each in model]:
            givens = statements.statement(self._exercise).givens
            ruler = self._example.ruler
            return arranged([_measured(grid, givens, ruler) for grid in own], ruler)
        measured = [
            Measured(
                grid,
                list(map(_fitting, self._ruler.of_grid(grid), like.widths)),
                like.repeated,
            )
            for grid, like in zip(own, model, strict=True)
        ]
        return arranged(measured, self._ruler)

    def statement(self, told: Statement, drawings: Sequence[str]) -> Shape:
        """The givens and the pictures, with the rules beside them if that takes less room."""
        model = self._example.statement
        likes = {self._outline(each): each for each in model.givens}
        items = [self._given(each, likes.get(self._outline(each), each)) for each in told.givens]
        for picture, drawing in zip(told.pictures, drawings, strict=True):
            width, height = size_of(drawing)
            caption = min(LONGEST_CAPTION, self._ruler.width(getattr(picture, "caption", "")))
            items.append([Shape(min(LINE, max(caption, width)), height + 8, Figure(picture))])
        words = self._example.words
        ways = [[*items, words]]
        if len(items) > 1:  # as one shape, the givens stay on one page
            ways.insert(0, [best_of(flows(items, ROOMS, BETWEEN_GIVENS)), words])
        shapes = (flowed(way, LINE, BETWEEN_GIVENS) for way in ways)
        return widened(min(shapes, key=lambda shape: round(shape.cost)), LINE)

    def _outline(self, given: Table | Matrix) -> object:
        """What a given has in common with the example's."""
        name = given.title if isinstance(given, Table) else given.name
        return type(given), self._ruler.words(name), *map(len, given.rows)

    def _given(self, item: Table | Matrix, like: Table | Matrix) -> Options:
        ruler, generous = self._ruler, self._example.ruler
        if isinstance(item, Matrix):
            assert isinstance(like, Matrix)
            width = max(_matrix_width(item, ruler), _matrix_width(like, generous))
            lines = len(item.rows) + width // LINE
            return [Shape(min(LINE, width), ruler.row * lines, item, level="horizon")]
        assert isinstance(like, Table)
        if not item.rows:
            return [Shape(0, 0)]
        widths = _fitting(ruler.of_table(item), generous.of_table(like))
        table = Rows(item.header, [[Entry(each, "plain") for each in row] for row in item.rows])
        return best_of(
            titled(item.title, stack([shelf([each._replace(give=0)], 0)], 0), ruler)
            for each in table_options(table, widths, ruler)
        )


def key_layout(grids: Sequence[Grid], writer: Writer) -> Shape | None:
    """A key leaves out the columns that only repeat the givens, as the sheet does."""
    ruler = Ruler(writer.plain(), KEY_TYPE)
    givens = statements.statement(writer.exercise).givens
    return arranged([_measured(grid, givens, ruler) for grid in grids], ruler)


@lru_cache(maxsize=64)
def _measured_example(example: Exercise, language: str) -> _Example:
    plain, told = Writer(example, "text", language), statements.statement(example)
    ruler = Ruler(plain, SHEET_TYPE, SLACK)
    grids = [
        _measured(grid, told.givens, ruler) for grid in sheets.printed_grids(example, compact=True)
    ]
    return _Example(ruler, told, grids, _words(told, lettered_parts(plain), ruler))


def _words(told: Statement, parts: Sequence[object], ruler: Ruler) -> Options:
    sentences = [*parts, *told.conventions, *(line.text for line in told.algorithm)]
    lengths = [0.95 * ruler.width(each) for each in sentences]
    narrowest = NARROWEST_ALGORITHM if told.algorithm else NARROWEST_RULES
    return best_of(
        Shape(
            room,
            ruler.line * (1.5 + sum(1 + length // (room - 4) for length in lengths)),
            Words(),
            give=10 * LINE,
            penalty=BESIDE_PENALTY * (LINE - room),
        )
        for room in range(LINE, narrowest - 1, -10)
    )


def _fitting(own: Widths, example: Widths) -> Widths:
    """The example's widths, wherever a variant's text fits in them."""
    pairs = zip(own, example, strict=True)
    return tuple(usual if needed <= usual + PADDING_TO_USE else needed for needed, usual in pairs)


def _measured(grid: Grid, givens: Sequence[Table | Matrix], ruler: Ruler) -> Measured:
    repeated = [_repeated_columns(part, givens) for part in grid.parts]
    return Measured(grid, ruler.of_grid(grid), repeated)


def _repeated_columns(part: Rows | Card, givens: Sequence[Table | Matrix]) -> Set[int]:
    """The columns of givens after the rows' names, if a table of the statement has them all."""
    if isinstance(part, Card):
        return set()
    rows = [row for row in part.rows if row[0].style == "given"]
    own = {at: [row[at].content for row in rows] for at in range(1, given_columns(part))}
    for table in givens:
        columns = list(map(list, zip(*table.rows, strict=True)))
        if all(column in columns for column in own.values()):
            return own.keys()
    return set()


def _matrix_width(matrix: Matrix, ruler: Ruler) -> float:
    columns: Iterator[Sequence[object]] = zip(*matrix.rows, strict=True)
    entries = sum(max(map(ruler.of_entry, column)) for column in columns)
    return ruler.width(matrix.name) + 3 * ruler.em + entries
