"""One reading of a document: its tables and its lines, in their order."""

import re
from collections.abc import Sequence

from grader.engine import reasons
from grader.engine.forms import Loop
from grader.engine.prose import Text, some_of
from grader.reading.cursor import Cursor
from grader.reading.document import Row, as_line
from grader.reading.files import limits
from grader.reading.forks import Forks, Option
from grader.reading.heads import STUDENT_WORDS, code_in, text_of
from grader.reading.lines.reader import LineReader
from grader.reading.phrases import phrases_for
from grader.reading.placing import Placer
from grader.reading.preparing import Parts
from grader.reading.spelling import name_key
from grader.reading.tables import roles
from grader.reading.tables.counted import CountedTableReader, own_counters
from grader.reading.tables.finding import Table, is_known, is_value, named_vector
from grader.reading.tables.rows import TableReader
from grader.reading.titles import meanings

_STUDENT = re.compile(
    r"(?i)(?:^|\s)(?:student(?: id)?|студент|numer albumu|номер зачётной книжки)"
    r"\s*:\s*([^…;]{1,60})$"
)
_IN_ONE_LOOP = re.compile(r"\d+\.[^\W\d]")  # an id such as 2.w1


class Interpreter:
    def __init__(self, placer: Placer, forks: Forks) -> None:
        self._placer, self._forks = placer, forks
        self._phrases = phrases_for(placer.vocabulary)
        self._cursor = Cursor(placer)
        self._lines = LineReader(placer, self._phrases, self._cursor, forks)
        self._readers: dict[Table, TableReader | CountedTableReader] = {}
        self._options: dict[object, Sequence[Option[roles.Roles]]] = {}
        self._misaligned: list[str] = []
        self.found_a_table = False

    def read(self, parts: Parts) -> None:
        answers = self._placer.sheet.answers
        for row, table in parts:
            limits.within(len(answers), limits.MAX_ANSWERS, "values")
            is_numbered = table is not None and row.cells[0].isdecimal()
            if not is_numbered and (
                self._names_the_student(row) or self._has_an_id(row) or self._has_the_code(row)
            ):
                continue
            if _is_torn(row) or (table and self._is_shifted(row, table)):
                self._misaligned.append(str(row.line))
            if table is None or not self._in_a_table(row, table):
                line = as_line(row)
                if row.cells:  # so far it has been counted as cells, which cost far less
                    self._placer.tally.count(limits.CHARACTERS, limits.length_of(line))
                self._lines.read(line, row.spot())
        self._lines.end()
        self._cursor.finish()
        self._give_account()

    def _reader(self, table: Table) -> TableReader | CountedTableReader:
        placer = self._placer
        self._lines.end()
        placer.tally.count(limits.COLUMNS, len(table.titles))
        reader: TableReader | CountedTableReader
        if counters := own_counters(table, placer.vocabulary):
            reader = CountedTableReader(table, counters, placer, self._phrases, self._cursor)
            placer.sheet.account.append(
                Text("the columns as: {columns}", columns=list(filter(None, table.titles)))
            )
        else:
            self._turn_to_the_loop_of(table)
            reader = self._reader_by_roles(table)
        self.found_a_table |= reader.has_work
        self._readers[table] = reader
        return reader

    def _turn_to_the_loop_of(self, table: Table) -> None:
        """Of the loops that follow each other here, the one that has most of the columns."""
        form, cursor = self._placer.vocabulary.form, self._cursor
        loops = [
            loop
            for loop in form.loops.values()
            if loop.is_innermost and loop.place[:-1] == cursor.nesting
        ]
        if loops in ([], [cursor.rows]):
            return
        names = {
            each.name for title in table.titles for each in meanings(self._phrases, title, None)
        }

        def rank(loop: Loop) -> tuple[int, bool]:
            own = {name for block in loop.blocks for name in block.by_name}
            return len(names & own), loop is cursor.rows

        if rank(best := max(loops, key=rank))[0]:
            cursor.turn_to(best.place)

    def _reader_by_roles(self, table: Table) -> TableReader:
        placer, phrases, cursor = self._placer, self._phrases, self._cursor
        own = roles.own_roles(table, phrases)
        key = table.titles, table.above, cursor.nesting, cursor.rows
        if key not in self._options:
            found = [Option(0, own, roles.described(table, own))] if own else None
            self._options[key] = found or roles.readings(table, cursor, placer, phrases)
        chosen = self._forks.choose(key, self._options[key])
        reader = TableReader(table, chosen, placer, phrases, cursor, self._forks, bool(own))
        pairs = zip(table.titles, chosen, strict=True)
        self._forks.is_guess |= not own and any(
            role.name in placer.vocabulary.cells and not is_known(title, phrases)
            for title, role in pairs
        )
        return reader

    def _in_a_table(self, row: Row, table: Table) -> bool:
        """False for a remark among the table's rows."""
        sheet = self._placer.sheet
        self._placer.tally.count(limits.COMPARISONS, len(table.titles))
        if self._lines.is_aside:
            sheet.passed_over.append(row.spot())
        elif row.cells[0][:1].isalpha() and (vector := named_vector(row, self._phrases)):
            self._cursor.restate(*vector, row.spot())
        elif (reader := self._readers.get(table) or self._reader(table)).has_work:
            return reader.read(row)
        elif reader.has_unknown(row):
            sheet.leftovers.append(row.spot())
        elif any(text and self._is_a_label(text) for text in row.cells[1:]):
            sheet.passed_over.append(row.spot())
        return True

    def _names_the_student(self, row: Row) -> bool:
        filled = [cell for cell in row.cells[:6] if cell] if not row.text else []
        if filled and not filled[0][0].isdigit() and name_key(filled[0]) in STUDENT_WORDS:
            self._placer.sheet.student = " ".join(filled[1:]).removeprefix("'") or None
            return True
        if found := _STUDENT.search(row.text or (filled[0] if len(filled) == 1 else "")):
            self._placer.sheet.student = found[1].strip()
        return found is not None

    def _has_the_code(self, row: Row) -> bool:
        return self._placer.sheet.code is not None and code_in(text_of(row)) is not None

    def _has_an_id(self, row: Row) -> bool:
        """A row such as "1.2.s, 15"."""
        has_cells = len(row.cells) > 1
        id = row.cells[0] if has_cells else row.text.partition(":")[0].partition("=")[0].strip()
        may_be_an_id = "." in id[1:] and (
            not id[-1].isdigit() or id.count(".") > 1 or _IN_ONE_LOOP.match(id)
        )
        slot = self._placer.vocabulary.slot(id) if may_be_an_id else None
        if slot is None:
            return False
        value = " ".join(row.cells[1:]) if has_cells else row.text.strip()[len(id) :].strip()[1:]
        self._placer.put(slot, id, value.strip(), row.spot(1 if row.cells else None))
        return True

    def _is_shifted(self, row: Row, table: Table) -> bool:
        """A remark may stand past the last column. A value there has been pushed out of its own."""
        width = max(len(table.header.cells), len(table.titles))
        beyond = row.cells[width:]
        if any(is_value(text) or self._is_a_label(text) for text in filter(None, beyond)):
            return True
        is_odd = bool(beyond) and not any(beyond) and not row.text
        return is_odd and width in (len(table.rows[0].cells), len(table.rows[-1].cells))

    def _is_a_label(self, text: str) -> bool:
        cells = (cell for cell in self._placer.vocabulary.cells.values() if cell.labels)
        return any(self._placer.read(text, cell).value is not None for cell in cells)

    def _give_account(self) -> None:
        sheet = self._placer.sheet
        sheet.account += [self._forks.taken(key).description for key in self._forks.met]
        if self._lines.count:
            sheet.account.append(Text("values in worked lines: {count}", count=self._lines.count))
        if self._misaligned:
            sheet.review_reasons.append(
                reasons.MISALIGNED_CELLS.about(lines=some_of(self._misaligned))
            )


def _is_torn(row: Row) -> bool:
    """A stray quotation mark takes the rows after it into one cell."""
    return "\n" in "".join(row.cells) and any(
        "\n" in cell and cell.count(",") + cell.count(";") > 2 for cell in row.cells
    )
