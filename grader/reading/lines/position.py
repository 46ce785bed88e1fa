"""Follows worked lines from step to step, into a second pass, and on to the next round."""

import re
from collections.abc import Callable

from grader.engine.forms import ASIDE, Nesting
from grader.engine.prose import Text
from grader.reading.cursor import Cursor
from grader.reading.forks import Forks, Option
from grader.reading.lines.markers import Marker
from grader.reading.spelling import tidy
from grader.reading.vocabulary import Vocabulary

_CHECKING = re.compile(
    "|".join(
        map(tidy, ["error", "check", "błęd", "błąd", "blad", "bledu", "sprawdz", "ошибк", "провер"])
    )
)
_TESTING = re.compile(r"(?i)\W*(?:(test|тест|pengujian)|check|verif|sprawdz|провер)")
_SECOND_PASS = Text("samples that come again without a heading as the second pass")
_NEXT_ROUND = Text("samples that come again without a heading as the next round")
_AS_STEPS = Text("each iteration as one step")
_AS_ROUNDS = Text("each iteration as a whole round")


class Position:
    def __init__(self, cursor: Cursor, vocabulary: Vocabulary, forks: Forks) -> None:
        self._cursor, self._forks = cursor, forks
        self._is_plain = vocabulary.form.is_plain
        self._can_check = any(cell.again for cell in vocabulary.cells.values())
        self.is_second_pass = False
        self.is_aside = False  # under a heading such as "Testing"
        self.is_marked = False  # whether a marker named the current row
        self.written: list[str] = []  # the names in the current row so far
        self._visited: set[int] = set()
        self._has_headings = False
        self._check_is_announced = False
        self._rows_from_zero = False

    def hear(self, prose: str) -> None:
        self._check_is_announced |= _CHECKING.search(tidy(prose[:200])) is not None

    def is_a_test(self, line: str, is_work: Callable[[str], bool]) -> bool:
        """Whether the student tries out their result here, which no form asks for."""
        found = _TESTING.match(line) if self._cursor.last_step else None
        is_test = (
            found is not None and (bool(found[1]) or not self._can_check) and not is_work(line)
        )
        self.is_aside |= is_test and "=" not in line.rpartition(":")[2]
        return is_test

    def follow(self, marker: Marker) -> None:
        cursor, row, head = self._cursor, marker.row, None
        loop = cursor.nearest(marker.loops, marker.number) if marker.loops else None
        self.is_aside &= marker.part is None and (loop is None or loop.is_innermost)
        if self.is_aside:
            return
        if marker.is_afterthought and row and cursor.axis and row <= cursor.axis.count:
            cursor.step(row)
            self.is_marked, self.written = True, [ASIDE]
            return
        ways = [Option(0, False, _AS_STEPS), Option(0.5, True, _AS_ROUNDS)]
        if marker.unclear and not self._has_headings and self._forks.choose("iteration", ways):
            head, row = row, None
        if loop and loop.is_innermost:
            cursor.turn_to(loop.place)
            row = marker.number + 1 - loop.axis.first
        elif loop:
            head, self._has_headings = marker.number, True
        if head is not None or marker.part is not None:
            self._enter(loop.place if loop else marker.part, head)
        elif row is not None and cursor.axis:
            self._rows_from_zero |= row == 0 and not cursor.has_begun
            row += self._rows_from_zero
            if cursor.round is not None:
                row = (row - 1) % cursor.axis.count + 1
            if row != cursor.row or cursor.axis.count == 1 or not self.is_marked:
                self.go_to(row)
            self.is_marked = True

    def _enter(self, nesting: Nesting | None, round: int | None) -> None:
        cursor, before = self._cursor, self._cursor.turn
        if nesting is not None:
            cursor.turn_to(nesting)
        if round is not None:
            cursor.enter(round)
        if not self._is_plain:
            cursor.row = None  # what follows may be the turn's own, under a name that its rows have
        if cursor.turn != before or self.is_second_pass:
            self._visited = set()
        cursor.is_announced = True
        self.is_second_pass, self.is_marked, self.written = False, False, []

    def advance(self, number: int | None = None) -> None:
        """To the row with this number, or else the next."""
        axis = self._cursor.axis
        is_round = self._cursor.round is not None
        if axis:
            self._rows_from_zero |= number == 0 and not self._cursor.has_begun
            row = (self._cursor.row or 0) + 1 if number is None else number + self._rows_from_zero
            self.go_to((row - 1) % axis.count + 1 if is_round else row)
        self.is_marked = False

    def go_to(self, row: int) -> None:
        cursor = self._cursor
        if (
            cursor.row is not None
            and row <= cursor.row
            and cursor.round is not None
            and not cursor.is_announced
        ):
            if row == 1 or (row in self._visited and row < cursor.row):
                self._begin_again()
            elif row not in self._visited:
                cursor.out_of_order()
        cursor.step(row)
        self._visited.add(row)
        self.written, self._check_is_announced = [], False

    def _begin_again(self) -> None:
        self._visited = set()
        if self._can_check and not self.is_second_pass:
            ways = [(True, _SECOND_PASS), (False, _NEXT_ROUND)]
            ways = ways if self._has_headings or self._check_is_announced else ways[::-1]
            options = [Option(cost, *way) for cost, way in zip((0, 1), ways, strict=True)]
            if self._forks.choose(("again", ways[0][0]), options):
                self.is_second_pass = True
                return
        self.is_second_pass = False
        self._cursor.next_round()
