"""The ways in which people spell an exercise's names and places."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, takewhile
from typing import NamedTuple

from grader.engine.events import Cell, Place, place_id
from grader.engine.expressions import Symbol
from grader.engine.forms import ASIDE, Form
from grader.engine.solving import MAX_EVENTS
from grader.reading.spelling import name_key, tidy
from grader.specs.exercise import Exercise

_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_COUNTER = re.compile(
    r"(?:[^\W\d]+ ?[=#]? ?)?(\d{1,6})(?:[.,]0*|\))?(?:e\+?0+)?:?|(?:[^\W\d]+ )?([ivxlc]{1,9})[.:]?"
)
MOST_KEPT = 4096
LONGEST_ID = 80  # the rest of a longer one is not looked at


class Slot(NamedTuple):
    """Where an id belongs: a cell, the `entries` of an array, or else a given that was copied."""

    id: str
    place: Place
    cell: Cell | None
    entries: Sequence["Slot"] = ()

    @property
    def singles(self) -> Sequence["Slot"]:
        """An array's entries, or else the slot itself."""
        return self.entries or (self,)

    @property
    def has_cells(self) -> bool:
        return any(each.cell for each in self.singles)


class Vocabulary:
    """The form's own names, their aliases, and the course's letters for them."""

    def __init__(self, exercise: Exercise) -> None:
        form = self.form = exercise.form
        self.model = exercise.model
        self.letters = exercise.spec.letters
        self.cells = {cell.name: cell for cell in form.cells}
        self.givens = {g.name: g for block in form.blocks for row in block.givens[:1] for g in row}
        self.arrays: dict[str, dict[str, None]] = {}  # the names of each one's entries
        for cell in (cell for block in form.blocks for cell in block.cells):
            if cell.array:
                self.arrays.setdefault(cell.array.name, {})[cell.name] = None
        if inputs := [name for name in self.givens if re.fullmatch(r"x\d+", name)]:
            self.arrays.setdefault("x", dict.fromkeys(inputs))
        self.first_blocks = {block.place: block for block in reversed(form.blocks)}
        self._states = set(_states_of(form))
        self.mirrors = dict(self._lower_triangles())
        self.exact = {*self.arrays, *self.cells, *self.givens}
        self.copied = {*self.givens, "x", ASIDE} - self.cells.keys()  # names that are no work
        self._index_spellings()
        words = {p: p for block in form.blocks for p in block.place if isinstance(p, str)}
        self.words = {name_key(word): meant for word, meant in {**form.words, **words}.items()}
        # Every sheet of a class has the same ids.
        self.slot = lru_cache(MOST_KEPT)(self._slot)
        # A sheet that overflows it never hits, and an oversized one must not stay in it.
        self.slot_at = lru_cache(min(MAX_EVENTS, MOST_KEPT + 2 * form.size))(self._slot_at)

    def _lower_triangles(self) -> Iterator[tuple[str, str]]:
        """Each entry below the diagonal of a symmetric matrix, with its mirror image."""
        for array in {cell.array for cell in self.cells.values()}:
            if array and array.symmetric:
                names, size = list(self.arrays[array.name]), array.columns
                for j, i in combinations(range(size), 2):
                    yield names[i * size + j], names[j * size + i]

    def _index_spellings(self) -> None:
        symbols = [(name, cell.symbol) for name, cell in self.cells.items()]
        symbols += [(name, given.symbol) for name, given in self.givens.items()]
        aliases = [(c.array.name, c.array.aliases) for c in self.cells.values() if c.array]
        aliases += [(name, cell.aliases) for name, cell in self.cells.items()]
        self._names = {name_key(alias): name for name, own in aliases for alias in own}
        keys = Counter(map(name_key, self.exact))
        # w1_11 and w11_1 have one key, so each of them must be written exactly.
        self._names |= {key: name for name in self.exact if keys[key := name_key(name)] == 1}
        self.own = {
            self.key_of(symbol): name
            for name, symbol in symbols
            if symbol and symbol.key in self.letters
        }
        self.meanings = {name_key(word): names for word, names in self.form.meanings.items()}

    def letter(self, symbol: Symbol) -> str:
        return self.letters.get(symbol.key, symbol.letter)

    def key_of(self, symbol: Symbol) -> str:
        """Of the symbol as a document prints it."""
        letter, _, subscript = self.letter(symbol).partition("_")
        subscript = ",".join(filter(None, (subscript, symbol.subscript)))
        inside = "".join(
            self.key_of(each) if isinstance(each, Symbol) else each for each in symbol.of
        )
        return name_key(
            letter + symbol.mark + subscript + symbol.superscript + f"({inside})" * bool(inside)
        )

    def name(self, spelling: str) -> str | None:
        if spelling in self.exact:
            return spelling
        key = name_key(spelling)
        return self._names.get(key) or self.own.get(key)

    def is_state(self, name: str) -> bool:
        """Whether people write it before a step as well as after it."""
        return next(iter(self.arrays.get(name, (name,)))) in self._states

    def in_second_pass(self, name: str) -> str | None:
        """The cell or the array that is the same quantity again."""
        first = next(iter(self.arrays.get(name, (name,))))
        cell = next((cell for cell in self.cells.values() if cell.again == first), None)
        if cell is None:
            return None
        return cell.array.name if cell.array and first != name else cell.name

    def has_labelled_entries(self, name: str) -> bool:
        """Whether it is an array of decisions that are written as words."""
        first = self.cells.get(next(iter(self.arrays.get(name, ())), ""))
        return first is not None and bool(first.labels)

    def is_like_a_set(self, title: str) -> bool:
        """As "neighbour?" is, over a column that ticks the set's members."""
        sets = (cell for cell in self.cells.values() if cell.is_set)
        names = (name for cell in sets for name in (cell.name, *cell.aliases))
        return any(name_key(name)[:5] in name_key(title) for name in names if len(name) > 4)

    def place_part(self, text: str) -> int | str | None:
        """A counter's value, as in 2, II or "Epoka 2"; or a word such as "final"."""
        return self.words.get(name_key(text)) or counter(text[:80])

    def _slot(self, id: object) -> Slot | None:
        *parts, last = str(id)[:LONGEST_ID].split(".")
        name = self.name(last) or next(iter(self.meanings.get(name_key(last), ())), None)
        return self._slot_at(tuple(self.place_part(part) or 0 for part in parts), name)

    def _slot_at(self, place: Place, name: str | None) -> Slot | None:
        """An epoch's own values may stand in any of its rows, so shorter places are tried too.

        That does not go for a name that the rows have as well.
        """
        if not name:
            return None
        if self.form.sequel and (slot := self._in_the_sequel(place, name)):
            return slot
        for depth in range(len(place), -1, -1):
            at = place[:depth]
            slot = self._single(at, name) or self._array(at, name)
            if slot and (at == place or self._may_stand_in(slot, place)):
                return slot
        return None

    def _in_the_sequel(self, place: Place, name: str) -> Slot | None:
        """Where a value belongs that is written in the round after the last one."""
        rounds = self.form.round_axis
        if rounds is None or place[:1] != (rounds.count + 1,):
            return None
        meant = (self.form.sequel, *place[1:])
        return self._single(meant, name) or self._array(meant, name)

    def _array(self, place: Place, name: str) -> Slot | None:
        singles = (self._single(place, entry) for entry in self.arrays.get(name, ()))
        entries = list(filter(None, singles))
        return Slot(place_id(place, name), place, None, entries) if entries else None

    def _may_stand_in(self, slot: Slot, place: Place) -> bool:
        cell = slot.singles[0].cell
        block = cell and self.form.block_of(slot.place, cell.name)
        if cell and block and cell.name in self.form.names_in_inner_loops(block):
            return False
        return bool(slot.place) or all(isinstance(part, int) and part > 0 for part in place)

    def _single(self, place: Place, name: str) -> Slot | None:
        cell = self.form.cell_at(place, name)
        is_there = cell or self.form.given_at(place, name) is not None
        return Slot(place_id(place, name), place, cell) if is_there else None


def _states_of(form: Form) -> Iterator[str]:
    """Only in a plain form is it known which step comes before another.

    A value that the form itself puts before a step's other values, or before a round's steps, is
    taken as it stands.
    """
    openings = [loop.body[0] for loop in form.outermost_loops]
    for block in form.blocks if form.is_plain else ():
        if block in openings:
            continue
        cells = block.visible_cells
        leading = list(takewhile(lambda cell: cell.kind.state, cells))
        is_in_a_round = len(block.place) > 1 and not isinstance(block.place[0], str)
        skipped = len(leading) if is_in_a_round and len(leading) < len(cells) else 0
        yield from (cell.name for cell in cells[skipped:] if cell.kind.state)


@lru_cache(maxsize=32)
def vocabulary_for(exercise: Exercise) -> Vocabulary:
    return Vocabulary(exercise)


@lru_cache(maxsize=1024)
def counter(text: str) -> int | None:
    if not (match := _COUNTER.fullmatch(tidy(text))):
        return None
    if match[1]:
        return int(match[1])
    digits = [_ROMAN[letter] for letter in match[2]]
    return sum(-d if d < after else d for d, after in zip(digits, [*digits[1:], 0], strict=True))
