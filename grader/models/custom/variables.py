"""What each assignment is called on the sheet: its ids, its symbol, its caption and its skill."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import prod

from grader.engine.decisions import NO, YES
from grader.engine.events import Array, Cell, Kind, Place, Sort, place_id
from grader.engine.expressions import Symbol, Value
from grader.engine.numbers import ONE, ZERO, Number
from grader.engine.prose import Text, own_words
from grader.errors import Message, quoted
from grader.models.custom.analysis import Outcome, Role, levels_of
from grader.models.custom.arrays import Shape
from grader.models.custom.interpreter import Index
from grader.models.custom.limits import AlgorithmError
from grader.models.custom.names import entry_name, entry_symbol, stem_of, symbol_of
from grader.models.custom.program import Program
from grader.models.custom.survey import Written
from grader.models.custom.tree import Target, targets_in

_UNASKED = {
    "if": Kind("condition", Text("condition"), None, Sort.DECISION, asked=False),
    "stop": Kind("stop", Text("stop"), None, Sort.DECISION, asked=False),
    "choice": Kind("choice", Text("position"), None, Sort.DECISION, asked=False),
    "index": Kind("index", Text("index"), None, Sort.DECISION, asked=False),
    "undefined": Kind("undefined", Text("value"), None, asked=False),
}
_HELPING = Kind("helping_value", Text("value"), None, asked=False)


@dataclass(eq=False)
class Variable:
    """A name in one loop. The sides of a branch share it, and a later assignment has its own.

    A decision has an `outcome`, and the `levels` that it may take.
    """

    stem: str
    version: int
    symbol: Symbol
    kind: Kind
    outcome: Outcome | None
    levels: Sequence[Value]
    labels: tuple[str, ...]
    is_written_whole: bool = True  # and not entry by entry, in the turns of a loop
    _cells: dict[tuple[Shape, Index], Cell] = field(default_factory=dict)
    _arrays: dict[Shape, Array] = field(default_factory=dict)

    def cell(self, shape: Shape, index: Index) -> Cell:
        if (cell := self._cells.get((shape, index))) is None:
            name, symbol = entry_name(self.stem, index), entry_symbol(self.symbol, index)
            cell = Cell(name, self.kind, symbol, labels=self.labels, array=self._array(shape))
            self._cells[shape, index] = cell
        return cell

    def _array(self, shape: Shape) -> Array | None:
        if not shape or not self.is_written_whole:
            return None
        return self._arrays.setdefault(shape, Array(self.stem, self.symbol, shape[-1]))


@lru_cache(maxsize=4096)
def unasked_cell(role: str | Symbol, node: int, count: int) -> Cell:
    """For the `count`th decision or helping value of one formula at one place."""
    suffix = f"{node}_{count}" if count > 1 else str(node)
    if isinstance(role, Symbol):
        return Cell(
            f"_{role.letter}{suffix}", _HELPING, role.numbered(count) if count > 1 else role
        )
    labels = (YES, NO) if role in ("if", "stop") else ()
    return Cell(f"_{role}{suffix}", _UNASKED[role], labels=labels)


def variables_of(
    program: Program, notes: Iterable[Written], labels: Mapping[str, Sequence[str]]
) -> dict[Target, Variable]:
    """For every target but bookkeeping. Raises AlgorithmError if two values would share an id."""
    roles = program.analysis.roles
    entries: dict[Target, set[tuple[Place, Index]]] = {
        target: set() for target in targets_in(program.body) if not roles[target].is_bookkeeping
    }
    sizes: dict[Target, int] = {}
    for note in notes:
        entries[note.target].add((note.place, note.entry))
        sizes[note.target] = prod(note.shape)
    groups: dict[tuple[object, ...], list[Target]] = defaultdict(list)
    versions = _versions(entries, roles)
    for target, version in versions.items():
        groups[target.name, version, roles[target].loops].append(target)
    variables: dict[Target, Variable] = {}
    for group in groups.values():
        name = group[0].name
        captions = (t.caption for t in (*group, *targets_in(program.body)) if t.name == name)
        caption = next(filter(None, captions), "")
        variable = _variable(group, roles, versions[group[0]], caption, labels.get(name, ()))
        if all(target.index for target in group):
            written = Counter(place for place, _ in set().union(*map(entries.__getitem__, group)))
            variable.is_written_whole = set(written.values()) == {sizes.get(group[0])}
        variables |= dict.fromkeys(group, variable)
    _check_clashes(entries, variables)
    return variables


def _versions(
    entries: Mapping[Target, set[tuple[Place, Index]]], roles: Mapping[Target, Role]
) -> dict[Target, int]:
    """One more than that of any earlier assignment to the same entries at the same place."""
    versions: dict[Target, int] = {}
    for target, own in entries.items():
        arms = roles[target].arms
        earlier = [
            version
            for other, version in versions.items()
            if other.name == target.name
            and not own.isdisjoint(entries[other])
            and all(arms.get(branch, side) == side for branch, side in roles[other].arms.items())
        ]
        versions[target] = 1 + max(earlier, default=0)
    return versions


def _variable(
    group: Sequence[Target],
    roles: Mapping[Target, Role],
    version: int,
    caption: str,
    labels: Sequence[str],
) -> Variable:
    name, own = group[0].name, [roles[target] for target in group]
    stem, outcome = stem_of(name, version), _outcome(own)
    is_copy = all(role.is_copy for role in own)
    kind = Kind(
        stem,
        own_words(caption) if caption else Text("value"),
        None if group[0].is_hidden else name,
        Sort.NUMBER if outcome is None else Sort.DECISION,
        asked=not group[0].is_hidden,
        implied=is_copy,
        state=outcome is None and any(role.is_update and role.loops for role in own),
    )
    levels = [level for target in group for level in levels_of(target.formula)]
    numbers = dict.fromkeys(level for level in levels if isinstance(level, Number))
    labelled = tuple(labels) if outcome is Outcome.POSITION else ()
    symbol = symbol_of(name, version)
    return Variable(stem, version, symbol, kind, outcome, list(numbers or (ONE, ZERO)), labelled)


def _outcome(roles: Sequence[Role]) -> Outcome | None:
    """A level that a branch may leave as it is counts as a number, as any update does."""
    outcomes = {role.outcome for role in roles}
    if Outcome.POSITION in outcomes:
        return Outcome.POSITION
    is_kept = any(
        role.outcome is Outcome.LEVEL and role.is_update and role.may_be_skipped for role in roles
    )
    if None in outcomes or is_kept:
        return None
    return Outcome.TRUTH if outcomes == {Outcome.TRUTH} else Outcome.LEVEL


def _check_clashes(
    entries: Mapping[Target, set[tuple[Place, Index]]], variables: Mapping[Target, Variable]
) -> None:
    owners: dict[str, Target] = {}
    for target, own in entries.items():
        for place, index in sorted(own):
            id = place_id(place, entry_name(variables[target].stem, index))
            other = owners.setdefault(id, target)
            if other.name != target.name:
                raise AlgorithmError(
                    Message(
                        "{name} and {other} would both have the id {id}; "
                        "rename one of them, such as {third} to {third}_new",
                        name=quoted(target.name),
                        other=quoted(other.name),
                        id=id,
                        third=target.name,
                    ),
                    target.line,
                )
