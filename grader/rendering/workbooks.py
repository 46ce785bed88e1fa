"""The answer sheet as a workbook: one worksheet, so that it survives being saved as CSV."""

import io
from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import groupby

import xlsxwriter

from grader.engine.events import Cell
from grader.engine.forms import PART, Axis, Form, counters_of
from grader.engine.numbers import Number
from grader.engine.prose import Instruction, Matrix, Text
from grader.rendering import questions, sheets, statements, task_names
from grader.rendering.parts import lettered_parts
from grader.rendering.sheets import TableRow
from grader.rendering.texts.worksheets import place_figure
from grader.rendering.writer import Writer
from grader.specs.exam import Task
from grader.specs.exercise import Exercise

WIDTH = 11  # of a column, in characters
LEAST_COLUMNS = 9
LINE_HEIGHT = 15
QUESTION_ROWS = 12
_EDGE = {"border": 1, "border_color": "#C9D0DA", "align": "center", "valign": "vcenter"}
_STYLES: Mapping[str, dict[str, object]] = {
    "title": {"bold": True, "font_size": 16},
    "heading": {"bold": True, "font_size": 12, "font_color": "#1D4F91"},
    "caption": {"bold": True},
    "prose": {"text_wrap": True, "valign": "top"},
    "meaning": {"font_size": 8, "font_color": "#566173", "text_wrap": True, "align": "center"},
    "header": {**_EDGE, "bold": True, "bg_color": "#DFE7F3"},
    "given": {**_EDGE, "bg_color": "#F3F5F8", "font_color": "#566173"},
    "unused": {**_EDGE, "bg_color": "#E4E7EC"},
    # As text, so that 1/2 does not become a date.
    "essay": {**_EDGE, "num_format": "@", "text_wrap": True, "align": "left", "valign": "top"},
    "answer": {**_EDGE, "num_format": "@"},
}


def as_xlsx(exercise: Exercise, writer: Writer) -> bytes:
    with new_workbook(out := io.BytesIO()) as book:
        _Page(book, Text("Answer sheet"), exercise, writer).fill()
    return out.getvalue()


def exam_as_xlsx(
    title: object, statement: str, tasks: Sequence[tuple[Task, Exercise]], writer: Writer
) -> bytes:
    """A worksheet for each task, after one for the exam's own statement."""
    with new_workbook(out := io.BytesIO()) as book:
        if statement:
            _Page(book, Text("Exam"), writer.exercise, writer).tell(title, statement.splitlines())
        for task, exercise in tasks:
            name = task_names.on_the_sheet(task)
            own = Writer(exercise, writer.format, writer.language)
            page = _Page(book, name, exercise, own)
            if task.exercise:
                page.fill()
                continue
            page.tell(name, questions.typed_lines(task, own))
            if task.choice:
                page.add_box_for_a_choice()
            else:
                page.add_room_to_write()
    return out.getvalue()


def new_workbook(out: io.BytesIO) -> xlsxwriter.Workbook:
    book = xlsxwriter.Workbook(out, {"in_memory": True})
    book.set_properties({"created": datetime(2000, 1, 1)})  # the same bytes each time
    return book


class _Page:
    def __init__(
        self, book: xlsxwriter.Workbook, name: Text, exercise: Exercise, writer: Writer
    ) -> None:
        self._book, self._exercise, self._writer = book, exercise, writer
        self._sheet = book.add_worksheet(str(writer.write(name)))
        self._styles = {name: book.add_format(style) for name, style in _STYLES.items()}
        self._tables = _tables(exercise.form, sheets.table_rows(exercise))
        self._row = 0

    def fill(self) -> None:
        exercise, sheet = self._exercise, self._sheet
        widest = max(map(self._width, self._tables))
        sheet.set_column(0, max(widest, LEAST_COLUMNS), WIDTH)
        sheet.hide_gridlines(2)
        if widest > LEAST_COLUMNS:
            sheet.set_landscape()
        else:
            sheet.set_portrait()
        sheet.fit_to_pages(1, 0)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        self._head(statements.title(exercise, self._writer))
        self._statement()
        self._line("heading", Text("Answers"), gap=1)
        self._prose(*sheets.typing_instructions(exercise))
        for rows in self._tables:
            self._table(rows)

    def tell(self, title: object, lines: Sequence[str]) -> None:
        self._sheet.set_column(0, LEAST_COLUMNS, WIDTH)
        self._sheet.hide_gridlines(2)
        self._sheet.fit_to_pages(1, 0)
        self._head(title)
        self._row += 1
        self._prose(*filter(None, lines))

    def add_box_for_a_choice(self) -> None:
        self._row += 1
        self._put(0, questions.ANSWER, "caption")
        self._sheet.merge_range(self._row, 1, self._row, 3, "", self._styles["answer"])

    def add_room_to_write(self) -> None:
        last = self._row + QUESTION_ROWS, LEAST_COLUMNS - 1
        self._sheet.merge_range(self._row + 1, 0, *last, "", self._styles["essay"])

    def _head(self, title: object) -> None:
        exercise = self._exercise
        self._line("title", title)
        self._put(0, Text("Student"), "caption")
        self._sheet.merge_range(self._row, 1, self._row, 3, "", self._styles["answer"])
        self._put(1, exercise.student, "answer")
        self._row += 1
        for detail in (exercise.name, *statements.variant_details(exercise)):
            if detail:
                self._line("caption", detail)

    def _statement(self) -> None:
        told = statements.statement(self._exercise)
        self._line("heading", Text("Task"), gap=1)
        own = str(statements.authors_text(self._exercise, self._writer)).splitlines()
        self._prose(*filter(None, own), *told.task)
        for given in told.givens:
            self._line("caption", given.name if isinstance(given, Matrix) else given.title, gap=1)
            if not isinstance(given, Matrix):
                self._line("header", *given.header)
            for row in given.rows:
                self._line("given", *row)
        self._prose(*lettered_parts(self._writer))
        if told.algorithm:
            self._line("heading", Text("Algorithm"), gap=1)
            self._algorithm(told.algorithm)
        self._line("heading", Text("Rules"), gap=1)
        self._prose(*told.conventions, *sheets.row_names(self._exercise.form))

    def _algorithm(self, instructions: Sequence[Instruction]) -> None:
        for depth, text in instructions:
            style = f"instruction {depth}"
            if style not in self._styles:
                self._styles[style] = self._book.add_format(
                    _STYLES["prose"] | {"align": "left", "indent": 2 * depth}
                )
            self._prose(text, style=style)

    def _width(self, rows: Sequence[TableRow]) -> int:
        counters = max(2, len(_axes(self._exercise.form, rows)))
        return counters + len(rows[0].givens) + len(self._cells(rows))

    def _table(self, rows: Sequence[TableRow]) -> None:
        exercise, form, cells = self._exercise, self._exercise.form, self._cells(rows)
        givens = list({g.name: None for row in rows for g in row.givens})
        counters = _axes(form, rows)
        axes = [form.title_of(axis, exercise.spec.letters) for axis in counters]
        self._row += 1
        self._sheet.set_row(self._row, 2.5 * LINE_HEIGHT)
        self._line("meaning", *[None] * (len(axes) + len(givens)), *map(sheets.meaning, cells))
        self._line("header", *axes, *givens, *(cell.name for cell in cells))
        for row in rows:
            known = {given.name: given.value for given in row.givens}
            for column, value in enumerate(
                [*sheets.place_columns(form, counters, row), *map(known.get, givens)]
            ):
                self._put(column, value, "given")
            for column, cell in enumerate(cells, len(axes) + len(givens)):
                self._put(column, None, "answer" if cell.name in row.asked else "unused")
            self._row += 1

    def _cells(self, rows: Sequence[TableRow]) -> list[Cell]:
        asked = {name for row in rows for name in row.asked}
        blocks = (
            block
            for block in self._exercise.form.blocks
            if block.place[:1] == rows[0].block.place[:1]
        )
        is_a_round = self._exercise.form.is_plain and isinstance(rows[0].place[0], int)
        own = {cell.name: cell for block in blocks for cell in block.cells}
        if len(self._tables) == 1 or is_a_round:
            own = {}
        return [
            own.get(cell.name, cell) for cell in self._exercise.form.cells if cell.name in asked
        ]

    def _prose(self, *sentences: object, style: str = "prose") -> None:
        for sentence in sentences:
            text = str(self._writer.write(sentence))
            self._sheet.merge_range(
                self._row, 0, self._row, LEAST_COLUMNS - 1, "", self._styles[style]
            )
            self._sheet.set_row(self._row, LINE_HEIGHT * (1 + len(text) // (WIDTH * LEAST_COLUMNS)))
            self._line(style, text)
            self._figures_named_in(text)

    def _figures_named_in(self, text: str) -> None:
        waiting = self._writer.figures_named
        while named := next((each for each in waiting if each[0] in text), None):
            waiting.remove(named)
            text = text.replace(named[0], "", 1)
            self._row += place_figure(self._sheet, self._row, named[1])

    def _line(self, style: str, *values: object, gap: int = 0) -> None:
        self._row += gap
        for column, value in enumerate(values):
            self._put(column, value, style)
        self._row += 1

    def _put(self, column: int, value: object, style: str) -> None:
        """Never through `write`, which would turn a name such as =1+1 into a formula."""
        where, look = (self._row, column), self._styles[style]
        if isinstance(value, int) or (
            isinstance(value, Number) and value.denominator == 1 and abs(value) < 10**15
        ):
            self._sheet.write_number(*where, int(value), look)
        elif text := str(self._writer.write(value)):
            self._sheet.write_string(*where, text, look)
        else:
            self._sheet.write_blank(*where, None, look)


def _axes(form: Form, rows: Sequence[TableRow]) -> Sequence[Axis]:
    """What the first columns of a table hold. Without any counter, it is the part's title."""
    if form.is_plain:
        return form.axes
    used = {key for row in rows for key in counters_of(row.block.place)}
    axes = [axis for key, axis in counters_of(tuple(form.axes)).items() if key in used]
    return axes if rows[0].place and isinstance(rows[0].place[0], int) else [PART, *axes]


def _tables(form: Form, rows: Sequence[TableRow]) -> list[list[TableRow]]:
    """Each outermost loop is one table, and so is what stands between two of them.

    In a plain form a part such as the result joins the rounds, unless it has other columns.
    """
    if not form.is_plain:
        return [list(own) for _, own in groupby(rows, lambda row: row.block.place[:1])]
    parts = [
        list(own)
        for _, own in groupby(rows, lambda row: isinstance(row.place[0], str) and row.place[0])
    ]
    rounds = {name for row in rows if isinstance(row.place[0], int) for name in row.asked}
    tables: list[list[TableRow]] = []
    for part in parts:
        if tables and all(row.asked <= rounds for row in (*part, tables[-1][-1])):
            tables[-1] += part
        else:
            tables.append(part)
    return tables
