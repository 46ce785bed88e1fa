"""What the text alone says: which values rest on the givens, and which conditions are branches."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from itertools import islice

from grader.errors import Message, nearest, quoted, some
from grader.models.custom.formulas import LOCAL
from grader.models.custom.limits import MAX_GIVENS, MAX_TARGETS, AlgorithmError, Budget
from grader.models.custom.signatures import INSTEAD_OF_NAMES, REDUCTIONS, SIGNATURES, write
from grader.models.custom.tree import (
    COMPARISONS,
    LOGIC,
    POSITIONS,
    Assignment,
    Body,
    Break,
    If,
    Loop,
    Node,
    Target,
    names_changed_by,
    names_in,
    statements_in,
    targets_in,
)


class Basis(IntEnum):
    """What a value rests on. Each includes those before it."""

    CONSTANTS = 0
    GIVENS = 1
    CALCULATION = 2  # a value that the student writes, or a decision
    SELECTION = 3  # even its length does, as for X[c == j]


class Outcome(Enum):
    """The sort of decision that a formula is."""

    TRUTH = auto()
    LEVEL = auto()  # one of a few numbers, as from a step function
    POSITION = auto()  # from argmin or argmax; it is written from 1, and used from 0


@dataclass(slots=True)
class Role:
    """What one target is to the student."""

    loops: tuple[Loop, ...]
    arms: Mapping[If, bool]  # the branches around it, and the side of each
    known: Mapping[str, Basis]  # the names that have a value when it is first reached
    outcome: Outcome | None
    is_update: bool
    may_be_skipped: bool  # within its own turn
    is_copy: bool = False
    basis: Basis = Basis.CONSTANTS
    calculated_axes: set[int] = field(default_factory=set)  # of its index

    @property
    def is_bookkeeping(self) -> bool:
        return self.basis is Basis.CONSTANTS


class Analysis:
    """Follows the text until nothing changes any more. Raises AlgorithmError."""

    def __init__(self, body: Body, givens: Collection[str]) -> None:
        _check_sizes(body, givens)
        self.roles: dict[Target, Role] = {}
        self.branches: set[If] = set()
        self.open_loops: set[Loop] = set()  # the numbers decide how often they turn
        self.tested_loops: set[Loop] = set()  # each `while` whose own condition does
        self.known_before: dict[Loop, set[str]] = {}
        self.masks: set[Node] = set()  # indexes that are arrays of conditions
        self.calculated_lengths: set[Node] = set()
        self._assigned = {target.name for target in targets_in(body)}
        loops = [each for each in statements_in(body) if isinstance(each, Loop)]
        changing = {*self._assigned, *(name for loop in loops for name in names_in(loop.pattern))}
        self.fixed_givens = {name for name in givens if name not in changing}
        self._bases = dict.fromkeys(givens, Basis.GIVENS)
        self._outcomes: dict[str, Outcome | None] = {}
        self._loops: tuple[Loop, ...] = ()
        self._arms: dict[If, bool] = {}
        self._budget = Budget()
        self._body(body, is_skippable=False)

    def check(self, formula: Node, role: Role) -> None:
        """For a formula that stands in for a target's own."""
        self._bases = dict(role.known)
        self._basis(formula)

    def _body(self, body: Body, *, is_skippable: bool) -> None:
        for statement in body:
            try:
                self._budget.spend(1 + len(self._bases) // 8)
                if isinstance(statement, Assignment):
                    self._assignment(statement, is_skippable)
                elif isinstance(statement, If):
                    self._if(statement, is_skippable)
                elif isinstance(statement, Loop):
                    self._loop(statement)
                elif isinstance(statement, Break):
                    loop = self._loops[-1]
                    if any(branch.line > loop.line for branch in self._arms):
                        self.open_loops.add(loop)
            except AlgorithmError as error:
                error.line = error.line or statement.line
                raise

    def _assignment(self, assignment: Assignment, is_skippable: bool) -> None:
        found = [(target, self._role(target, is_skippable)) for target in assignment.targets]
        for target, role in found:
            is_written = not (role.is_bookkeeping or target.is_hidden)
            basis = max(role.basis, Basis.CALCULATION) if is_written else role.basis
            if target.index:
                basis = max(min(basis, Basis.CALCULATION), self._bases[target.name])
            self._bases[target.name] = basis
            # An array of conditions stays one, and no other becomes one, whatever its entries get.
            was = self._outcomes.get(target.name)
            if not (target.index and Outcome.TRUTH in (was, role.outcome)):
                self._outcomes[target.name] = role.outcome

    def _role(self, target: Target, is_skippable: bool) -> Role:
        bases = [self._basis(target.formula), *map(self._basis, target.index)]
        if target.index and target.name not in self._bases:
            raise AlgorithmError(
                Message(
                    "{name} has no entries yet; make it first, as in {other} = zeros(3)",
                    name=quoted(target.name),
                    other=target.name,
                )
            )
        self._note_masks(target.index)
        axes = {axis for axis, basis in enumerate(bases[1:]) if basis >= Basis.CALCULATION}
        if target not in self.roles:
            is_update = target.name in self._bases and (
                is_skippable or bool(axes) or target.name in target.formula.names
            )
            is_level = target.formula.op == "number"
            outcome = Outcome.LEVEL if is_level else self._outcome(target.formula)
            self.roles[target] = Role(
                self._loops, {}, dict(self._bases), outcome, is_update, may_be_skipped=False
            )
        role = self.roles[target]
        role.arms, role.may_be_skipped = dict(self._arms), is_skippable or bool(axes)
        role.is_update |= role.may_be_skipped and target.name in role.known
        role.calculated_axes |= axes
        role.is_copy = not (self._arms or axes) and self._is_copy(target.formula)
        role.basis = max(role.basis, *bases, Basis.CALCULATION if self._arms else Basis.CONSTANTS)
        return role

    def _is_copy(self, formula: Node) -> bool:
        if formula.op == "index":
            return self._is_copy(formula.parts[0]) and not any(map(self._basis, formula.parts[1:]))
        return formula.op == "name" or (
            formula.op == "unpacked" and self._is_copy(formula.parts[0])
        )

    def _if(self, statement: If, is_skippable: bool) -> None:
        if self._basis(statement.condition):
            self.branches.add(statement)
        is_branch, before, after = statement in self.branches, self._bases, []
        for side, arm in ((True, statement.body), (False, statement.otherwise)):
            self._bases = dict(before)
            self._arms |= {statement: side} if is_branch else {}
            self._body(arm, is_skippable=is_skippable or is_branch)
            self._arms.pop(statement, None)
            after.append(self._bases)
        self._bases = _merged(*after)

    def _loop(self, loop: Loop) -> None:
        outer, entering = self._loops, None
        self._loops = (*outer, loop)
        self.known_before.setdefault(loop, set(self._bases))
        if loop.pattern is not None:
            sequence = self._sequence(loop.header, loop.pattern)
            if self._basis(loop.header) is Basis.SELECTION:
                self.open_loops.add(loop)
        while entering != self._bases:
            entering = dict(self._bases)
            if loop.pattern is not None:
                self._bases |= sequence
            elif self._basis(loop.header):
                self.open_loops.add(loop)
                self.tested_loops.add(loop)
            self._body(loop.body, is_skippable=False)
            self._bases = _merged(entering, self._bases)
        self._loops = outer
        if loop in self.open_loops:  # how far a counter has got is itself a result
            changed = dict.fromkeys(sorted(names_changed_by(loop)), Basis.CALCULATION)
            self._bases = _merged(self._bases, changed)

    def _sequence(self, node: Node, pattern: object) -> dict[str, Basis]:
        """What each of a loop's variables rests on."""
        if isinstance(pattern, tuple) and node.op == "enumerate" and len(pattern) == 2:
            counter = self._sequence(node.parts[1], pattern[0])
            return counter | self._sequence(node.parts[0], pattern[1])
        if isinstance(pattern, tuple) and node.op == "zip" and len(pattern) == len(node.parts):
            each = map(self._sequence, node.parts, pattern)
            return {name: basis for own in each for name, basis in own.items()}
        assert isinstance(pattern, str | tuple)
        basis = min(self._basis(node), Basis.CALCULATION)
        self._outcomes |= dict.fromkeys(names_in(pattern), self._copied_outcome(node))
        return dict.fromkeys(names_in(pattern), basis)

    def _basis(self, node: Node) -> Basis:
        self._budget.spend(1)
        if node.op == "name":
            return self._of_name(node.value)
        if node.op == "each":
            return self._of_comprehension(node)
        bases = [self._basis(part) for part in node.parts]
        basis = max(bases, default=Basis.CONSTANTS)
        if node.op in ("range", "zeros", "ones", "eye", "slice") and basis >= Basis.CALCULATION:
            raise AlgorithmError(
                Message(
                    "the length of {text} depends on a value that the student calculates; "
                    "use while, or start that value's name with _ if givens decide it",
                    text=quoted(node.text),
                )
            )
        if node.op in ("+", "-", "@", "dot") and self._are_truths(node.parts):
            raise AlgorithmError(
                Message(
                    "in {text}, both sides are conditions, which numpy does not take for 1 and 0 "
                    "here; write 1 * (a > b) to make a condition a number",
                    text=quoted(node.text),
                )
            )
        if node.op == "len" and basis is Basis.SELECTION:
            self.calculated_lengths.add(node)
            return Basis.CALCULATION
        if node.op == "len":
            return Basis.CONSTANTS
        if node.op in ("range", "zeros", "ones", "eye"):
            return Basis.CONSTANTS
        if node.op == "index" and self._note_masks(node.parts[1:]) and any(bases[1:]):
            return Basis.SELECTION
        if node.op in REDUCTIONS:
            basis = min(basis, Basis.CALCULATION)
        decides = node.op in (*COMPARISONS, *LOGIC, *POSITIONS) or (
            node.op in ("if", "where") and bases[0]
        )
        return max(basis, Basis.CALCULATION) if decides and basis else basis

    def _note_masks(self, items: Iterable[Node]) -> bool:
        masks = {item for item in items if self._outcome(item) is Outcome.TRUTH}
        self.masks |= masks
        return bool(masks)

    def _are_truths(self, nodes: Iterable[Node]) -> bool:
        return all(self._outcome(each) is Outcome.TRUTH for each in nodes)

    def _of_comprehension(self, node: Node) -> Basis:
        element, sequence, *conditions = node.parts
        length = self._basis(sequence)
        self._bases |= self._sequence(sequence, node.value)
        basis = min(self._basis(element), Basis.CALCULATION)
        if any([self._basis(each) for each in conditions]):  # noqa: C419 (each must be checked)
            length = Basis.SELECTION
        return max(basis, length)

    def _of_name(self, name: str) -> Basis:
        if name in self._bases:
            return self._bases[name]
        if name == "pi":
            return Basis.CONSTANTS
        if name in self._assigned:
            raise AlgorithmError(
                Message(
                    "{name} is used before it has a value; "
                    "put its first value under given, or assign it above this line",
                    name=quoted(name),
                )
            )
        known = [each for each in self._bases if LOCAL not in each]
        raise AlgorithmError(
            Message(
                "the name {name} is unknown; {remedy}",
                name=quoted(name),
                remedy=_remedy(name, known),
            )
        )

    def _outcome(self, node: Node) -> Outcome | None:
        self._budget.spend(1)
        op, parts = node.op, node.parts
        if op in COMPARISONS or op in ("not", "truth"):
            return Outcome.TRUTH
        if op in ("and", "or", "*", "maximum", "minimum", "abs", "outer") and self._are_truths(
            parts
        ):
            return Outcome.TRUTH
        if op in POSITIONS:
            return Outcome.POSITION
        if op == "sign" or counts_from_one(node) or (op in ("if", "where") and levels_of(node)):
            return Outcome.LEVEL
        if op in ("each", "array", "joined") or (op == "list" and parts):
            inner = {self._outcome(each) for each in (parts if op == "list" else parts[:1])}
            return inner.pop() if len(inner) == 1 else None
        if op in ("if", "where"):
            first, second = map(self._copied_outcome, parts[1:])
            return first if first is second else None
        if op in ("min", "max") and self._are_truths(parts[:1]):
            return Outcome.TRUTH
        if op in ("index", "transposed", "unpacked"):
            return self._copied_outcome(parts[0])
        copied = self._outcomes.get(node.value) if op == "name" else None
        return None if copied is Outcome.LEVEL else copied

    def _copied_outcome(self, node: Node) -> Outcome | None:
        """A copy of a truth or of a position is one too, but that of a level is a plain number."""
        outcome = self._outcome(node)
        return None if outcome is Outcome.LEVEL else outcome


def _check_sizes(body: Body, givens: Collection[str]) -> None:
    if len(givens) > MAX_GIVENS:
        raise AlgorithmError(
            Message(
                "it has more than the limit of {most} givens; gather them into vectors",
                most=MAX_GIVENS,
            )
        )
    for target in islice(targets_in(body), MAX_TARGETS, None):
        raise AlgorithmError(
            Message(
                "there are more than the limit of {most} assignments; use a loop, or vectors",
                most=MAX_TARGETS,
            ),
            target.line,
        )


def counts_from_one(node: Node) -> bool:
    """Whether it is argmin(…) + 1 or argmax(…) + 1."""
    return node.op == "+" and node.parts[0].op in POSITIONS and node.parts[1].value == 1


def levels_of(node: Node) -> list[object]:
    """The numbers among which a condition chooses. Empty if any result is calculated."""
    if node.op == "number":
        return [node.value]
    results = [levels_of(part) for part in node.parts[1:]] if node.op in ("if", "where") else [[]]
    return [level for each in results for level in each] if all(results) else []


def _merged(first: Mapping[str, Basis], second: Mapping[str, Basis]) -> dict[str, Basis]:
    both = {**first, **second}
    return {name: max(basis, first.get(name, basis)) for name, basis in both.items()}


def _remedy(name: str, known: Iterable[str]) -> str:
    by_spelling = {each.lower(): each for each in known}
    if name in SIGNATURES:
        return Message("it is a function, so write {name}(x)", name=name)
    if name in INSTEAD_OF_NAMES:
        return write(INSTEAD_OF_NAMES[name])
    if meant := nearest(name, by_spelling):
        return Message("did you mean '{name}'?", name=by_spelling[meant])
    return (
        Message("add it under given, or use one of: {names}", names=some(known))
        if known
        else Message("add it under given")
    )
