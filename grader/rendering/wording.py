"""Selects the sentences of a model's statement by `closed_book`, `instruction` and `ask`."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property

from grader.engine.events import Cell, place_id
from grader.engine.expressions import Expr, Given, Symbol
from grader.engine.numbers import Number
from grader.engine.prose import Formula, Shown, Statement, Text
from grader.specs.exercise import Exercise
from grader.specs.selections import names_in

# What may stand between the letters and numbers of a setting or a test, as in η = 0.5 or s > 0.
_RELATIONS = frozenset("=≠<>≤≥(),")
# A plug-in may type a formula into its message, as in "w = w + rate*x".
_TYPED_FORMULA = re.compile(r"[←∑]|=(?:(?!\. )[^,;=])*[\w)}](?: ?[−+*·/^] ?| - )[\w({]")
_ONLY_ASKED = Text("Work out the values that are asked for.")


class Wording:
    """What one document says. A worked solution is an `open_book`, whatever the spec says."""

    def __init__(self, exercise: Exercise, *, open_book: bool = False) -> None:
        self._exercise = exercise
        self._is_closed = exercise.spec.closed_book and not open_book

    def statement(self) -> Statement:
        spec = self._exercise.spec
        whole = self._exercise.model.statement(spec)
        task, conventions = self._task(whole.task), list(self.sentences(whole.conventions))
        if not self._is_closed:
            return whole._replace(task=task, conventions=conventions)
        conventions += self._notation([*task, *conventions])
        return whole._replace(task=task, conventions=conventions, flowchart=None, algorithm=())

    def sentences(self, sentences: Iterable[Text]) -> Iterator[Text]:
        for sentence in sentences:
            role = sentence.role
            if role.is_for_closed_book and not self._is_closed:
                continue
            if not self._is_asked(sentence):
                yield from self.sentences(role.facts)
            elif self._is_closed and gives_the_method_away(sentence):
                yield from self.sentences(role.instead or role.facts)
            else:
                yield self._with_asked_items(sentence)

    def _task(self, task: Sequence[Text]) -> list[Text]:
        if self._exercise.spec.instruction:
            facts = (each.role.facts or [each] * each.role.is_needed for each in task)
            return list(self.sentences(fact for own in facts for fact in own))
        demands = [each for each in task if each.role.facts or not each.role.is_needed]
        is_bare = bool(demands) and not any(map(self._still_demands, demands))
        return [*self.sentences(task), *[_ONLY_ASKED] * is_bare]

    def _still_demands(self, sentence: Text) -> bool:
        is_hidden = self._is_closed and gives_the_method_away(sentence)
        return self._is_asked(sentence) and (not is_hidden or bool(sentence.role.instead))

    def _is_asked(self, item: object) -> bool:
        """A sentence that lists what to find is asked as long as one of its items is."""
        if not isinstance(item, Text) or self._exercise.spec.asked is None:
            return True
        if item.role.asks_for and self._asked_names.isdisjoint(item.role.asks_for):
            return False
        lists = (each for each in item.arguments.values() if isinstance(each, list) and each)
        return all(any(map(self._is_asked, each)) for each in lists)

    def _with_asked_items(self, sentence: Text) -> Text:
        shorter = {
            name: list(filter(self._is_asked, items))
            for name, items in sentence.arguments.items()
            if isinstance(items, list) and not all(map(self._is_asked, items))
        }
        return sentence.with_arguments(sentence.arguments | shorter) if shorter else sentence

    @cached_property
    def _asked_names(self) -> Set[str]:
        """Every name by which a sentence may point to an asked value."""
        names: dict[str, list[str]] = {}
        for name, cells in names_in(self._exercise.form).items():
            for each in cells:
                names.setdefault(each, []).append(name)
        found: set[str] = set()
        for cell, id in self._asked:
            word, own = id.partition(".")[0], names[cell.name]
            found |= {id, word, *own, *(f"{word}.{name}" for name in own)}
        return found

    @cached_property
    def _asked(self) -> Sequence[tuple[Cell, str]]:
        places = self._exercise.form.places()
        ids = ((c, place_id(at, c.name)) for at, block in places for c in block.cells_at(at))
        return [pair for pair in ids if self._exercise.asks(*pair)]

    def _notation(self, sentences: Sequence[Text]) -> Iterator[Text]:
        """Says what the letters mean, since no formula defines them."""
        named = {symbol for each in sentences for symbol in _symbols_in(each)}
        asked = {cell for cell, _ in self._asked}
        cells = (cell for block in self._exercise.form.blocks for cell in block.cells)
        if meanings := list(_meanings(c for c in cells if c in asked or c.symbol in named)):
            yield Text("Notation: {meanings}.", meanings=meanings)


def _meanings(cells: Iterable[Cell]) -> Iterator[Text]:
    """Values that differ only in their indices are named by their letter, if that is free."""
    groups: dict[tuple[str, ...], tuple[Text, list[Symbol]]] = {}
    for cell in cells:
        if symbol := cell.symbol:
            key = symbol.letter, symbol.mark, cell.kind.name, cell.kind.caption.message
            groups.setdefault(key, (cell.kind.caption, []))[1].append(symbol)
    explained: set[Symbol] = set()
    for caption, symbols in groups.values():
        if symbols[0] in explained:
            continue
        shared = _without_indices(symbols)
        is_clear = shared not in explained and len({each.of for each in symbols}) == 1
        name = shared if is_clear else Text("{first}, …", first=symbols[0])
        yield Text("{name} ({value})", name=name, value=caption)
        explained |= {shared, *symbols}


def _without_indices(symbols: Sequence[Symbol]) -> Symbol:
    """What they have in common, such as S_W for the entries of that matrix."""
    first = symbols[0]
    if len(set(symbols)) == 1:
        return first
    stems = {each.subscript.rstrip("0123456789,") for each in symbols}
    subscript = stems.pop() if len(stems) == 1 else ""
    is_a_power = len({each.superscript for each in symbols}) == 1 and "(" not in first.superscript
    return first._replace(subscript=subscript, superscript=first.superscript * is_a_power)


def gives_the_method_away(sentence: Text) -> bool:
    role = sentence.role
    return role.is_examined or (not role.is_needed and _has_a_calculation(sentence))


def _has_a_calculation(item: object) -> bool:
    if isinstance(item, Text):
        is_typed = bool(_TYPED_FORMULA.search(item.message))
        return is_typed or any(map(_has_a_calculation, item.arguments.values()))
    if isinstance(item, Formula):
        return not all(map(_is_plain, item.parts))
    if type(item) in (list, tuple):
        assert isinstance(item, list | tuple)
        return any(map(_has_a_calculation, item))
    return isinstance(item, Expr) and not _is_plain(item)


def _is_plain(part: object) -> bool:
    """Whether a part of a formula is only a letter, a number or a relation."""
    if isinstance(part, str):
        return part in _RELATIONS
    return isinstance(part, Symbol | Given | Number | int | Shown)


def _symbols_in(item: object) -> Iterator[Symbol]:
    if isinstance(item, Symbol):
        yield item
    elif isinstance(item, Given):
        yield from _symbols_in(item.symbol)
    elif isinstance(item, Text):
        yield from _symbols_in(list(item.arguments.values()))
    elif isinstance(item, Formula | list):
        for each in item.parts if isinstance(item, Formula) else item:
            yield from _symbols_in(each)
