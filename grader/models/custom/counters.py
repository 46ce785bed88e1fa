"""What each loop's counter is called in the documents, and whether it is shown from 0 or from 1.

Python counts from 0 and a sheet from 1. A counter that only picks entries is shown from 1. One
that is calculated with is shown as it is, and then its entry is printed as x with the index i + 1.
"""

from collections.abc import Iterable, Iterator

from grader.engine.numbers import Number
from grader.models.custom.program import Program
from grader.models.custom.survey import Findings
from grader.models.custom.tree import (
    Loop,
    Node,
    formulas_in,
    names_in,
    statements_in,
    targets_in,
)

_LETTERS = "tijkmnpqrsuv"


class Counters:
    def __init__(self, program: Program, found: Findings, givens: set[str]) -> None:
        self._program = program
        self._values = found.counters
        self._offsets = {
            loop: {None if value is None else value - turn for turn, value in values}
            for loop, values in found.counters.items()
        }
        self._names: dict[Loop, str] = {}
        self.used = {
            *givens,
            *(target.name for target in targets_in(program.body)),
            *(name for loop in program.loops for name in names_in(loop.pattern)),
        }
        self._name_loops(program.loops)

    def is_open(self, loop: Loop) -> bool:
        return loop in self._program.analysis.open_loops

    def name_of(self, loop: Loop) -> str:
        """The loop's own counter, or else a letter that is free."""
        return self._names[loop]

    def shows_own_counter(self, loop: Loop) -> bool:
        """Whether its counter starts at the same number each time, and goes up by 1."""
        offsets, name = self._offsets.get(loop, set()), self._program.counter_of(loop)
        is_steady = len(offsets) == 1 and None not in offsets
        return is_steady and name is not None and not name.startswith("_")

    def values_beside(self, loop: Loop) -> list[Number]:
        """By turn, those of a counter that cannot number the rows, as one that counts down."""
        name, values = self._program.counter_of(loop) or "_", self._values.get(loop, set())
        by_turn = {turn: value for turn, value in values if value is not None}
        if name.startswith("_") or self.shows_own_counter(loop) or len(by_turn) != len(values):
            return []
        return [by_turn[turn] + self.shift_of(loop) for turn in sorted(by_turn)]

    def counter_of(self, loop: Loop) -> str:
        return self._program.counter_of(loop) or ""

    def first_shown(self, loop: Loop) -> int:
        if not self.shows_own_counter(loop):
            return 1
        (offset,) = self._offsets[loop]
        return int(offset or 0) + 1 + self.shift_of(loop)

    @property
    def shifts(self) -> dict[str, int]:
        """For each counter's name."""
        names = {loop: self._program.counter_of(loop) for loop in self._program.loops}
        return {name: self.shift_of(loop) for loop, name in names.items() if name}

    def shift_of(self, loop: Loop) -> int:
        """What is added to the counter where it is shown."""
        name, starts_at_zero = (
            self._program.counter_of(loop),
            self._offsets.get(loop) == {Number(-1)},
        )
        return shift_for(name or "", formulas_in(loop.body), starts_at_zero=starts_at_zero)

    def _name_loops(self, loops: list[Loop]) -> None:
        for loop in loops:  # each comes before those within it
            outer = {name for each, name in self._names.items() if loop in statements_in(each.body)}
            own = self._program.counter_of(loop) if self.shows_own_counter(loop) else None
            is_plain = loop.pattern is None or loop.header.op == "range"
            words = ["round"] * (is_plain and not outer and not self._picks_entries(loop))
            words = ["step"] if self.values_beside(loop) else words
            free = (n for n in (*words, *_LETTERS) if n not in self.used and n not in outer)
            self._names[loop] = own if own and own not in outer else next(free, f"n{len(outer)}")

    def _picks_entries(self, loop: Loop) -> bool:
        name = self._program.counter_of(loop) or ""
        return any("index" in _uses(each, name) for each in formulas_in(loop.body))


def shift_for(name: str, formulas: Iterable[Node], *, starts_at_zero: bool) -> int:
    """What is added to a counter where these formulas are shown: 1, or 0."""
    uses = {use for each in formulas for use in _uses(each, name)}
    return int("number" not in uses and ("index" in uses or starts_at_zero))


def _uses(node: Node, name: str, use: str = "number") -> Iterator[str]:
    """How a formula uses a counter: as an "index", as a "number", or to "compare" it."""
    if node.op == "name" and node.value == name:
        yield use
    for position, part in enumerate(node.parts):
        if (node.op == "index" and position) or node.op == "range":
            yield from _uses(part, name, "index")
        elif node.op in ("==", "!=", "<", ">", "<=", ">=") or (
            node.op == "+" and node.parts[1].value == 1 and part.op == "name" and use == "number"
        ):
            yield from _uses(part, name, "compare")
        else:
            yield from _uses(part, name, use if node.op in ("+", "-", "slice") else "number")
