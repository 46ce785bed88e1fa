"""Reads worked lines: finds each `name = … = result`, and the headings that say where it is."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from grader.engine.answers import Spot
from grader.engine.events import Sort
from grader.engine.forms import ASIDE
from grader.reading.cursor import Bookmark, Cursor
from grader.reading.forks import Forks
from grader.reading.lines.clauses import ARROW, Statement, bare_result, clauses, statement
from grader.reading.lines.conclusions import Conclusions
from grader.reading.lines.markers import Marker, marker
from grader.reading.lines.naming import Namer
from grader.reading.lines.parts import title_of_part
from grader.reading.lines.position import Position
from grader.reading.lines.recording import Recorder, Written
from grader.reading.phrases import Phrases
from grader.reading.placing import BLANKS, Placer
from grader.reading.titles import Meaning, Timing
from grader.reading.values.lists import VECTOR
from grader.reading.values.notations import sizes_in, without_its_test

_NUMBERS = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)?(?!\w)")
_ARITHMETIC = re.compile(
    r"(?=.*[\d½-¾])(?:[-−–+*·∙⋅×/^²³√()\[\]{}|\d\s.,;%½-¾⁻⁰¹⁴-⁹…]"
    r"|(?<=\d)e|ln|sqrt|(?<=[\d) ])x(?=[ (]))*"
)
# It begins as a number does, but is neither one nor a comparison or a formula.
_GARBLED = re.compile(r"[-−–(\[]?[.,]?\d[^<>≤≥≠·*+]*$")
_OPERATION = re.compile(r"[\d)\]]\s*[-−–+*·∙⋅×(]\s*[(\[\d−-]")
_ONE_VALUE = re.compile(r"[-−–]?(?:\d+/\d+|√\d+|\d+[.,]\d+(?: ?%|\.{3}|…)?)")
_COMPARISON = re.compile(r"[\d.,]{0,20} ?[<>≤≥]=? ?[-−]?[\d.,]+")
_OF_A_NUMBER = re.compile(r"\d ?[<>≤≥]")
_APPLIED = re.compile(
    r"(?:f|φ|σ|sign|sgn|step|hardlim|sigmoid|tanh) ?\(\s*([-−–]?\d+(?:[.,]\d+)?)\s*\)"
)
# In a summary: the weights that the work began with, or the boundary as a line.
_LOOKING_BACK = re.compile(
    r"(?i)\W*(?:\w+ )?(?:initial|starting|początkow|начальн|исходн|slope|intercept)"
    r"(?!.*(?:epo|эпох))"
)
_PART = re.compile(r"\s*\(?([a-jа-к])\)\s*")
LEAST_NUMBERS_IN_A_ROW = 3


class LineReader:
    def __init__(self, placer: Placer, phrases: Phrases, cursor: Cursor, forks: Forks) -> None:
        self._placer, self._phrases, self._cursor = placer, phrases, cursor
        self._vocabulary = placer.vocabulary
        self._namer = Namer(phrases, cursor)
        self._conclusions = Conclusions(placer.vocabulary)
        self._position = Position(cursor, placer.vocabulary, forks)
        self._recorder = Recorder(placer, cursor, self._position, self._namer, forks)
        self._left_rounds_at: Bookmark | None = None

    @property
    def count(self) -> int:
        return self._recorder.count

    @property
    def is_aside(self) -> bool:
        """Whether what follows is the student's own test of their result."""
        return self._position.is_aside

    def read(self, line: str, spot: Spot) -> None:
        line = self._after_a_parts_letter(line)
        if (
            self._cursor.last_step
            and _LOOKING_BACK.match(line)
            and not self._opens_with_a_name(line)
        ):
            self._placer.sheet.passed_over.append(spot)
            return
        if self._states_in_a_row(line, spot):
            return
        parts, had_statement = clauses(line), False
        is_a_heading = len(line.split()) < 3  # such as "Cluster 2"
        is_test, at_first = self._position.is_a_test(line, self._opens_with_a_name), self.count
        opens_line = True
        for index, whole in enumerate(parts):
            clause = whole if is_test else self._after_markers(whole, opens_line=opens_line)
            # A heading may name several loops in turn, as "Epoch 2, i = 1" does.
            opens_line &= not (clause or self._vocabulary.form.is_plain)
            count = self.count
            if is_test or self.is_aside or self._equation(clause, spot):
                had_statement = True
            elif (said := statement(clause)) and not (said.is_spoken and is_a_heading):
                had_statement |= not said.is_spoken
                self._take(said, parts[index + 1 :], spot)
            else:
                self._position.hear(clause)
            if count == self.count and not (is_test or self.is_aside):
                self._conclusion(clause, line, spot)
            goes_on = count > at_first and index == len(parts) - 1 and self._awaits_a_decision()
            if count == self.count and (goes_on or self._may_be_work(clause)):
                self._placer.sheet.passed_over.append(spot)
                self._placer.sheet.unused += [
                    (spot, each) for each in self._conclusions.labels_in(clause)
                ]
        numbers = len(_NUMBERS.findall(line))
        loose = sum(_ARITHMETIC.fullmatch(clause) is not None for clause in parts)
        is_a_row = numbers >= LEAST_NUMBERS_IN_A_ROW and 2 * numbers >= len(line.split())
        if (is_a_row and not had_statement) or loose >= LEAST_NUMBERS_IN_A_ROW:
            self._placer.sheet.leftovers.append(spot)

    def end(self) -> None:
        """Before a table, and at the end of the file."""
        self._recorder.flush()
        self._position.written = []

    def _after_a_parts_letter(self, line: str) -> str:
        """A part whose values all stand under one title, such as "Result", begins there."""
        lettered = _PART.match(line) if self._placer.exercise.parts else None
        if lettered is None:
            return line
        if nesting := title_of_part(self._placer.exercise, lettered[1]):
            self._recorder.flush()
            self._position.follow(Marker("", part=nesting))
        return line[lettered.end() :]

    def _opens_with_a_name(self, line: str) -> bool:
        """Whether it opens with a name of the form, whatever else that word may mean."""
        name, equals, _ = line.partition("=")
        return bool(equals) and self._phrases.name(name, self._cursor.place) is not None

    def _after_markers(self, clause: str, *, opens_line: bool) -> str:
        cursor = self._cursor
        while found := marker(clause, self._phrases, cursor.axis, opens_line=opens_line):
            self._recorder.flush()
            if found.part is not None and self._is_in_a_loop():
                self._left_rounds_at = cursor.bookmark
            self._position.follow(found)
            clause = found.rest.strip()
        return clause

    def _is_in_a_loop(self) -> bool:
        place = self._cursor.place
        return bool(place) and isinstance(place[0], int)

    def _conclusion(self, clause: str, line: str, spot: Spot) -> None:
        cursor = self._cursor
        if cursor.has_begun and (found := self._conclusions.stated_in(clause, line, cursor.place)):
            name, label = found
            self._recorder.write(Written(Meaning(0, name), label, spot))

    def _may_be_work(self, clause: str) -> bool:
        """Whether a clause that gave nothing has a number or a label, which a person may read."""
        said = statement(clause)
        named = self._namer.meanings(said) if said else []
        is_aside = named and named[0].name == ASIDE and self._cursor.has_begun
        if said and named and named[0].name in self._vocabulary.copied and not is_aside:
            return len(said.links) > 2 and self._cursor.has_begun
        first = next(iter(self._namer.row_names()), "")
        return bool(
            _NUMBERS.search(_COMPARISON.sub("", clause))
            or (_OF_A_NUMBER.search(clause) and not self._has_just(first))
            or self._conclusions.may_be_in(clause, has_begun=self._cursor.has_begun)
        )

    def _awaits_a_decision(self) -> bool:
        """Words after a sum, as in "so it fires", may be the output."""
        written = self._position.written
        cell = self._namer.cell_after(written[-1]) if written else None
        return cell is not None and cell.kind.sort is Sort.DECISION

    def _equation(self, clause: str, spot: Spot) -> bool:
        """A boundary has its own equals sign, so it is named by a caption alone."""
        caption, colon, rest = clause.partition(":")
        slot = self._namer.equation(caption) if colon and "=" in rest else None
        if slot:
            self._placer.put(slot, slot.id, rest.strip().rstrip("."), spot)
            self._recorder.count += 1
        return slot is not None

    def _states_in_a_row(self, line: str, spot: Spot) -> bool:
        """Such as "Centres: (2, 10), (6, 6), (1.5, 3.5)"."""
        names, vectors = self._namer.arrays_named_in(line), VECTOR.findall(line)
        if len(names) < 2 or len(vectors) != len(names) or re.search(r"[)\]]\s*[=+/]", line):
            return False
        for name, vector in zip(names, vectors, strict=True):
            self._cursor.restate(name, vector, spot)
        return True

    def _take(self, said: Statement, later: Sequence[str], spot: Spot) -> None:
        result = bare_result(said.result)
        if result is None or result in BLANKS:
            return
        named = self._named(said)
        if not named and said.is_captioned and (inner := statement(said.result)):
            self._take(inner, later, spot)
        elif not named:
            self._position.hear(said.links[0])
            is_work = self._cursor.has_begun and _ARITHMETIC.fullmatch(result)
            if is_work and not (said.is_spoken or self._is_a_given(said, result)):
                self._placer.sheet.leftovers.append(spot)
                self._recorder.note_unused(result, spot)
            elif self._cursor.has_begun and not said.is_spoken and self._is_a_set(result):
                self._placer.sheet.leftovers.append(spot)
        for meaning in named:
            if meaning.name == ASIDE:
                self._recorder.note_unused(result, spot)
            written = Written(meaning, result, spot, spelling=self._namer.spelling(said))
            cell = self._vocabulary.cells.get(meaning.name)
            if cell and cell.labels:
                lists_points = cell.coordinates and result.startswith(("(", "[", "{"))
                answer = result if lists_points else result.partition(" (")[0]
                words = [answer, *(_words_only(later) if cell.is_set else ())]
                if said.is_captioned or self._placer.read(words[0], cell).value is not None:
                    self._recorder.write(written._replace(text=", ".join(words)))
            elif self._vocabulary.has_labelled_entries(meaning.name) and not said.is_spoken:
                rest = () if result[0] in "([" else _words_only(later)
                self._recorder.write(written._replace(text=", ".join([result, *rest])))
            elif cell and (sizes_in(result, cell) or without_its_test(result, cell) != result):
                self._recorder.write(written)
            elif _ARITHMETIC.fullmatch(result):
                self._take_number(said, written, later[0] if later else "")
            elif _GARBLED.match(result) and self._cursor.has_begun:
                self._placer.sheet.leftovers.append(spot)

    def _take_number(self, said: Statement, written: Written, following: str) -> None:
        """A bare number after an arrow is a weight's new value, or else the next decision."""
        meaning = written.meaning
        outcome = following.removeprefix(ARROW) if following.startswith(ARROW) else None
        if outcome and self._vocabulary.is_state(meaning.name):
            new = meaning._replace(timing=Timing.NEW)
            self._recorder.write(written._replace(meaning=new, text=outcome))
            return
        self._take_argument(said, written)
        links = said.links[1:-1]
        working = [each for each in links if _OPERATION.search(each)]
        typed = [each for each in working if _ARITHMETIC.fullmatch(each)][:1]
        unrounded = list(takewhile(_ONE_VALUE.fullmatch, reversed(links)))[::-1]
        text = " = ".join([*typed, *unrounded, written.text])
        self._recorder.write(written._replace(text=text, has_working=bool(working)))
        cell = self._namer.cell_after(meaning.name)
        if outcome and cell and cell.kind.sort is Sort.DECISION:
            self._recorder.write(Written(Meaning(0, cell.name), outcome, written.spot))

    def _take_argument(self, said: Statement, written: Written) -> None:
        """In "y = f(8) = 1" the 8 is the step's first value, unless that is written already."""
        first, second, *_ = *self._namer.row_names(), None, None
        arguments = [found[1] for link in said.links if (found := _APPLIED.fullmatch(link))]
        is_work = len(said.links) > 2 or self._cursor.has_begun or self._cursor.is_announced
        if (
            first
            and arguments
            and is_work
            and written.meaning.name == second
            and not self._has_just(first)
        ):
            self._recorder.write(Written(Meaning(0, first), arguments[-1], written.spot))

    def _has_just(self, name: str) -> bool:
        """Whether the step has this value, and has not gone past the one after it."""
        written, after = self._position.written, self._namer.cell_after(name)
        return name in written and (
            self._position.is_marked or not (after and after.name in written)
        )

    def _named(self, said: Statement) -> list[Meaning]:
        """After a title such as "Result", the work may simply go on."""
        found = self._namer.meanings(said)
        cursor = self._cursor
        if not found and self._left_rounds_at and not self._is_in_a_loop():
            here = cursor.bookmark
            cursor.return_to(self._left_rounds_at)
            if not (found := self._namer.meanings(said)):
                cursor.return_to(here)
        if not found and not said.is_spoken and (place := self._namer.only_place(said)):
            self._recorder.flush()
            cursor.enter(place[0])
            cursor.row = int(place[1]) if len(place) > 1 else None
            found = self._namer.meanings(said)
        return found

    def _is_a_set(self, result: str) -> bool:
        """Such as a cluster, under a name of the student's own."""
        sets = (cell for cell in self._vocabulary.cells.values() if cell.is_set)
        return any(result.startswith("{") or self._placer.read(result, each).value for each in sets)

    def _is_a_given(self, said: Statement, result: str) -> bool:
        value = self._placer.number(result).value
        return len(said.links) == 2 and value in self._namer.given_values


def _words_only(clauses: Sequence[str]) -> Iterator[str]:
    """The rest of a list that was cut at its commas or arrows."""
    for clause in clauses:
        if "=" in clause or ":" in clause:
            return
        yield clause.removeprefix(ARROW)
