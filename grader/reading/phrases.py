"""The form's words as the product's own documents have them, in every language."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from grader.catalogue import catalogue
from grader.engine.events import Place
from grader.engine.expressions import Symbol
from grader.engine.forms import Axis, Block, Loop, Nesting, is_hidden
from grader.engine.prose import Text
from grader.formats import LANGUAGES
from grader.reading.spelling import name_key
from grader.reading.vocabulary import MOST_KEPT, Vocabulary, counter

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_CAPITAL = " "  # begins the key of a capital letter's name; no other key has a space


class Phrases:
    """A sheet in the product's own table needs none of these, so each is found on first use."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._form = vocabulary.form
        self.keys = lru_cache(MOST_KEPT)(self._keys)
        self.names_at = lru_cache(MOST_KEPT)(self._names_at)
        self.axis_words = lru_cache(MOST_KEPT)(self._axis_words)
        self.row = lru_cache(MOST_KEPT)(self._row)
        self.row_names = lru_cache(MOST_KEPT)(self._row_names)

    @cached_property
    def titles(self) -> Mapping[str, Nesting]:
        """The form's outermost parts by their titles, and its words by their own spellings too."""
        form = self._form
        words = self.vocabulary.words.items()
        found: dict[str, Nesting] = {key: (word,) for key, word in words if key != "0"}
        for block in form.blocks:
            loop = form.loops.get(block.place[:1])
            is_a_word = loop is not None and loop.is_a_word
            if block.cells and (block.title if is_a_word else not form.is_plain):
                found |= dict.fromkeys(
                    self.keys(form.part_title(block)), loop.place if loop else ()
                )
        return found

    @cached_property
    def loops(self) -> Mapping[str, Sequence[Loop]]:
        """The loops that a heading may lead to, by the words for their counters.

        In a plain form the round or the word settles which rows are meant.
        """
        form = self._form
        found: dict[str, list[Loop]] = {}
        for loop in form.outermost_loops if form.is_plain else form.loops.values():
            for word in () if loop.is_a_word else self.axis_words(loop.axis):
                found.setdefault(word, []).append(loop)
        return found

    @cached_property
    def anywhere(self) -> Mapping[str, str]:
        """Cells by their captions and symbols, wherever on the form they stand."""
        found: dict[str, str] = {}
        for block in self._form.blocks:
            first = tuple(part if isinstance(part, str) else 1 for part in block.place)
            found = {**self.names_at(first), **found}
        return found

    @cached_property
    def names_of_rows(self) -> frozenset[str]:
        """As the form has them. A point may be called D, and is then no distance d."""
        axes = (part for block in self._form.blocks for part in block.place)
        names = (name for axis in axes if isinstance(axis, Axis) for name in axis.names)
        return frozenset(name for name in names if isinstance(name, str))

    def name(self, spelling: str, place: Place | None) -> str | None:
        """The cell or given that is printed so. Without a `place`, on any part of the form."""
        names, key = self.anywhere if place is None else self.names_at(place), name_key(spelling)
        is_capital = spelling.lstrip()[:1].isupper()
        return (is_capital and names.get(_CAPITAL + key)) or names.get(key)

    def _row(self, axis: Axis, text: str) -> int | None:
        """The position of the row that is called so, by its name, its letter or its number."""
        if (
            axis.names
            and not text.isdecimal()
            and (found := self.row_names(axis).get(name_key(text)))
        ):
            return found
        if axis.names and text in axis.names:
            return axis.names.index(text) + 1
        if (
            len(text) == 1
            and text != "I"
            and 0 <= (index := ord(text) - ord("A")) < min(axis.count, 26)
        ):
            return index + 1
        number = counter(text[:80])
        return None if number is None else number + 1 - axis.first

    def _keys(self, item: object) -> frozenset[str]:
        if isinstance(item, Symbol):
            return frozenset((self.vocabulary.key_of(item),))
        return frozenset(name_key(self._plain(item, language)) for language in LANGUAGES)

    def _plain(self, item: object, language: str) -> str:
        if isinstance(item, list):
            return ",".join(self._plain(each, language) for each in item)
        if not isinstance(item, Text):
            return str(item)
        wording = catalogue(language, self.vocabulary.model).wording(item)
        return _PLACEHOLDER.sub(
            lambda name: self._plain(item.arguments[name[1]], language), wording
        )

    def _axis_words(self, axis: Axis) -> frozenset[str]:
        return frozenset((*map(name_key, (axis.name, *axis.aliases)), *self.keys(axis.heading)))

    def _row_names(self, axis: Axis) -> Mapping[str, int]:
        return {key: row for row, name in enumerate(axis.names, 1) for key in self.keys(name)}

    def _names_at(self, place: Place) -> Mapping[str, str]:
        """A caption names a cell only where no other cell has it."""
        key_of, own = self.vocabulary.key_of, {}
        symbols: dict[str, str] = {}
        printed: list[tuple[Symbol, str]] = []
        captions: dict[str, str] = {}
        blocks = [b for n in range(len(place) + 1) for b in self._form.blocks if b.holds(place[:n])]
        for block in blocks:
            at = place[: len(block.place)]
            for given in block.givens_at(at):
                symbols[key_of(given.symbol or Symbol(given.name))] = given.name
            for cell in block.cells_at(at):
                name = cell.array.name if cell.array else cell.name
                for key in self.keys(cell.kind.caption):
                    captions[key] = name if captions.get(key, name) == name else ""
                printed += [(cell.symbol, cell.name)] if cell.symbol else []
                if cell.array:
                    printed.append((cell.array.symbol, name))
                    symbols.setdefault(key_of(cell.array.symbol), name)
                if cell.symbol and not (is_hidden(cell) and key_of(cell.symbol) in symbols):
                    symbols[key_of(cell.symbol)] = cell.name
                if cell.symbol_at and not _is_past_the_end(block, at):
                    own[key_of(cell.symbol_at(at))] = cell.name
        by_caption = {key: name for key, name in captions.items() if name}
        # A column's title names a cell even if the first row lacks it, as in a triangle.
        omitted = (cell for block in blocks if block.omits for cell in block.cells)
        columns = {key: c.name for c in omitted for key in self.keys(c.symbol or c.kind.caption)}
        return columns | by_caption | symbols | self._told_apart_by_case(printed) | own

    def _told_apart_by_case(self, printed: Sequence[tuple[Symbol, str]]) -> dict[str, str]:
        """Letter case is ignored, except where a place has both c and C."""
        vocabulary = self.vocabulary
        small, capital = dict[str, str](), dict[str, str]()
        for symbol, name in printed:
            is_capital = vocabulary.letter(symbol)[:1].isupper()
            (capital if is_capital else small)[vocabulary.key_of(symbol)] = name
        both = small.keys() & capital.keys()
        return {key: small[key] for key in both} | {_CAPITAL + key: capital[key] for key in both}


def _is_past_the_end(block: Block, place: Place) -> bool:
    head, number = (block.place[0], place[0]) if place else ("", "")
    return isinstance(head, Axis) and isinstance(number, int) and number > head.count


@lru_cache(maxsize=32)
def phrases_for(vocabulary: Vocabulary) -> Phrases:
    return Phrases(vocabulary)
