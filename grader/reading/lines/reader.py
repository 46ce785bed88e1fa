"""Reads worked lines: each `name = … = result` goes to its cell at the current place."""

import re
from collections.abc import Iterator, Sequence

from grader.engine.answers import Spot
from grader.engine.events import Place
from grader.reading.cursor import START, Cursor
from grader.reading.forks import Forks
from grader.reading.lines.clauses import Statement, bare_result, clauses, statement
from grader.reading.lines.markers import marker
from grader.reading.lines.naming import Namer
from grader.reading.lines.position import Position
from grader.reading.phrases import Phrases
from grader.reading.placing import BLANKS, Placer
from grader.reading.titles import Meaning, Timing
from grader.reading.values.lists import split_list
from grader.reading.vocabulary import Slot

_NUMBERS = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)?(?!\w)")
_ARITHMETIC = re.compile(
    r"(?=.*[\d½-¾])(?:[-−–+*·∙⋅×/^²³√()\[\]{}|\d\s.,;%½-¾⁻⁰¹⁴-⁹…]"
    r"|(?<=\d)e|ln|sqrt|(?<=[\d) ])x(?=[ (]))*"
)
# It begins as a number does, but is neither one nor a comparison or a formula.
_GARBLED = re.compile(r"[-−–(\[]?[.,]?\d[^<>≤≥≠·*+]*$")
_VECTOR = re.compile(r"[(\[][^()\[\]]*\d[^()\[\]]*[,; ][^()\[\]]*[)\]]")
_OPERATION = re.compile(r"[\d)]\s*[-−–+*·∙⋅×(]\s*[(\d−-]")
LEAST_NUMBERS_IN_A_ROW = 3


class LineReader:
    def __init__(self, placer: Placer, phrases: Phrases, cursor: Cursor, forks: Forks) -> None:
        self._placer, self._phrases, self._cursor = placer, phrases, cursor
        self._vocabulary = placer.vocabulary
        self._namer = Namer(phrases, cursor)
        self._position = Position(cursor, placer.vocabulary, forks)
        # Weights that open a step with no working: its old ones, or else its only values.
        self._waiting: list[tuple[Place, str, str, Spot]] = []
        self._provisional: set[str] = set()  # ids whose value a later line may complete or correct
        self._per_sample: set[str] = set()  # a round's names that this work uses in every step
        self._left_rounds_at: tuple[int, int | None] | None = None
        self.count = 0

    def read(self, line: str, spot: Spot) -> None:
        if self._states_in_a_row(line, spot):
            return
        parts, had_statement = clauses(line), False
        for index, clause in enumerate(parts):
            while found := marker(clause, self._phrases, self._cursor.axis, opens_line=not index):
                self._flush()
                if isinstance(found.head, str) and isinstance(self._cursor.head, int):
                    self._left_rounds_at = self._cursor.head, self._cursor.row
                self._position.follow(found)
                clause = found.rest.strip()
            if self._equation(clause, spot):
                had_statement = True
            elif said := statement(clause):
                had_statement = True
                self._take(said, parts[index + 1 :], spot)
            else:
                self._position.hear(clause)
        words = line.split()
        numbers = len(_NUMBERS.findall(line))
        loose = sum(_ARITHMETIC.fullmatch(clause) is not None for clause in parts)
        is_a_row = numbers >= LEAST_NUMBERS_IN_A_ROW and 2 * numbers >= len(words)
        if (is_a_row and not had_statement) or loose >= LEAST_NUMBERS_IN_A_ROW:
            self._placer.sheet.leftovers.append(spot)

    def end(self) -> None:
        """Before a table, and at the end of the file."""
        self._flush()
        self._position.written = []

    def _equation(self, clause: str, spot: Spot) -> bool:
        """A boundary has its own equals sign, so it is named by a caption alone."""
        caption, colon, rest = clause.partition(":")
        if not colon or "=" not in rest:
            return False
        slot = self._namer.equation(caption)
        if slot:
            self._placer.put(slot, slot.id, rest.strip().rstrip("."), spot)
            self.count += 1
        return slot is not None

    def _states_in_a_row(self, line: str, spot: Spot) -> bool:
        """ "Centres: (2, 10), (6, 6), (1.5, 3.5)"."""
        names, vectors = self._namer.arrays_named_in(line), _VECTOR.findall(line)
        if len(names) < 2 or len(vectors) != len(names) or re.search(r"[)\]]\s*[=+/]", line):
            return False
        for name, vector in zip(names, vectors, strict=True):
            self._cursor.restate(name, vector, spot)
        return True

    def _take(self, said: Statement, later: Sequence[str], spot: Spot) -> None:
        result = bare_result(said.result)
        named = self._named(said)
        if result is None or result in BLANKS:
            return
        if not named:
            self._position.hear(said.links[0])
            if (
                self._cursor.has_begun
                and _ARITHMETIC.fullmatch(result)
                and not self._is_a_given(said, result)
            ):
                self._placer.sheet.leftovers.append(spot)
        for meaning in named:
            cell = self._vocabulary.cells.get(meaning.name)
            if cell and cell.labels:
                words = [result.partition(" (")[0], *(_words_only(later) if cell.is_set else ())]
                if said.is_captioned or self._placer.read(words[0], cell).value is not None:
                    self._write(meaning, ", ".join(words), False, spot)
            elif _ARITHMETIC.fullmatch(result):
                working = [
                    link
                    for link in said.links[1:-1]
                    if _OPERATION.search(link) and _ARITHMETIC.fullmatch(link)
                ]
                self._write(
                    meaning,
                    " = ".join([*working[:1], result]),
                    len(said.links) > 2 and bool(working),
                    spot,
                )
            elif _GARBLED.match(result) and self._cursor.has_begun:
                self._placer.sheet.leftovers.append(spot)

    def _named(self, said: Statement) -> list[Meaning]:
        """After a title such as "Result", the work may simply go on."""
        found = self._namer.meanings(said)
        cursor = self._cursor
        if not found and isinstance(cursor.head, str) and self._left_rounds_at:
            word, row = cursor.head, cursor.row
            cursor.head, cursor.row = self._left_rounds_at
            if not (found := self._namer.meanings(said)):
                cursor.head, cursor.row = word, row
        if not found and (place := self._namer.only_place(said)):
            self._flush()
            cursor.enter(place[0])
            cursor.row = int(place[1]) if len(place) > 1 else None
            found = self._namer.meanings(said)
        return found

    def _is_a_given(self, said: Statement, result: str) -> bool:
        value = self._placer.number(result).value
        return len(said.links) == 2 and value in self._namer.given_values

    def _write(self, meaning: Meaning, text: str, has_working: bool, spot: Spot) -> None:
        name, cursor = meaning.name, self._cursor
        slot = self._vocabulary.slot_at(cursor.place, name)
        if slot is None or meaning.timing in (Timing.OLD, Timing.CHANGE) or not _has_cells(slot):
            if slot and slot.place == (START,):
                self._placer.put(slot, name, text, spot)
            return
        if self._vocabulary.is_state(name) and isinstance(cursor.head, int):
            self._write_state(name, text, has_working or meaning.timing is Timing.NEW, spot)
        elif len(slot.place) < len(cursor.place):
            self._write_for_round(slot, name, text, spot)
        elif cursor.has_begun or cursor.is_announced or self._namer.may_begin(name):
            self._write_in_step(name, text, has_working, spot)

    def _write_state(self, name: str, text: str, is_new: bool, spot: Spot) -> None:
        cursor = self._cursor
        slot = self._vocabulary.slot_at(cursor.place, name)
        assert slot is not None
        is_between = cursor.row is None or not (self._position.written or self._position.is_marked)
        if is_between and not is_new:
            cursor.restate(name, text, spot)
        elif is_new or self._position.written:
            if cursor.row is None or (
                is_new and name in self._position.written and self._is_updated(slot, text)
            ):
                self._position.advance()
            self._position.written.append(name)
            self._put(
                self._vocabulary.slot_at(cursor.place, name), text, spot, is_provisional=not is_new
            )
        else:
            self._waiting.append((cursor.place, name, text, spot))

    def _is_updated(self, slot: Slot, text: str) -> bool:
        """Whether this is a further update, in work that shows nothing but its updates."""
        answer = self._placer.sheet.answers.get(slot.id)
        is_repeat = answer is None or answer.value == self._placer.number(text).value
        return not (is_repeat or slot.id in self._provisional or self._position.is_marked)

    def _write_for_round(self, slot: Slot, name: str, text: str, spot: Spot) -> None:
        cursor, position = self._cursor, self._position
        axis = cursor.axis
        is_early = position.written and axis and cursor.row != axis.count
        if is_early and not position.is_second_pass and name in self._vocabulary.meanings:
            self._per_sample.add(name)
        is_sample = name in self._per_sample and position.written and name not in position.written
        if is_sample and not position.is_second_pass:
            position.written.append(name)
        elif cursor.has_begun or cursor.is_announced:
            self._put(slot, text, spot)

    def _write_in_step(self, name: str, text: str, has_working: bool, spot: Spot) -> None:
        cursor, position = self._cursor, self._position
        opens_step = bool(position.written) and position.written[0] == name
        if cursor.axis and (
            cursor.row is None or (opens_step and self._is_next_step(name, has_working))
        ):
            self._flush()
            position.advance()
        cursor.has_begun = True
        for place, state, value, where in self._waiting:
            earlier = self._vocabulary.slot_at(cursor.step_before(place), state)
            self._placer.put_if_absent(earlier, value, where)
        self._waiting = []
        position.written.append(name)
        if position.is_second_pass:
            name = next((c.name for c in self._vocabulary.cells.values() if c.again == name), name)
        for slot, entry in self._spread(name, text):
            self._put(slot, entry, spot)

    def _is_next_step(self, name: str, has_working: bool) -> bool:
        """A step's first value, written again, begins the next step, unless it is only repeated."""
        slot = self._vocabulary.slot_at(self._cursor.place, name)
        if self._position.is_marked or (slot and slot.id in self._provisional):
            return False
        return has_working or len(self._position.written) > 1 or len(self._namer.row_names()) == 1

    def _spread(self, name: str, text: str) -> Iterator[tuple[Slot | None, str]]:
        """A list for one cell is its whole array, or its value in every row."""
        cursor, slot_at = self._cursor, self._vocabulary.slot_at
        slot = slot_at(cursor.place, name)
        cell, axis, result = slot and slot.cell, cursor.axis, text.rpartition("=")[2].strip()
        if (
            cell
            and not (cell.is_set or cell.monomials)
            and self._placer.read(text, cell).value is None
        ):
            whole = slot_at(cursor.place, cell.array.name) if cell.array else None
            if whole and _VECTOR.fullmatch(result):
                slot = whole
            elif axis and _VECTOR.fullmatch(result) and (parts := split_list(result, axis.count)):
                yield from (
                    (slot_at((cursor.head, t), name), part) for t, part in enumerate(parts, 1)
                )
                return
        yield slot, text

    def _put(
        self, slot: Slot | None, text: str, spot: Spot, *, is_provisional: bool = False
    ) -> None:
        if slot is None:
            self._placer.sheet.leftovers.append(spot)
            return
        entries = slot.entries or (slot,)
        if any(each.id in self._provisional for each in entries):
            self._placer.forget(slot)
        was_there = any(each.id in self._placer.sheet.answers for each in entries)
        self._placer.put(slot, slot.id, text, spot)
        self.count += 1
        for each in entries:
            answer = self._placer.sheet.answers.get(each.id)
            self._provisional.discard(each.id)
            if not was_there and (is_provisional or (answer and answer.value is None)):
                self._provisional.add(each.id)

    def _flush(self) -> None:
        for place, name, text, spot in self._waiting:
            self._put(self._vocabulary.slot_at(place, name), text, spot)
        self._waiting = []


def _has_cells(slot: Slot) -> bool:
    return any(each.cell for each in slot.entries or (slot,))


def _words_only(clauses: Sequence[str]) -> Iterator[str]:
    """The rest of a list that was cut at its commas."""
    for clause in clauses:
        if "=" in clause or ":" in clause:
            return
        yield clause
