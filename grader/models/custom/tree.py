"""An algorithm after parsing: its statements, and the formulas in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

# What a loop assigns in each turn: a name, or several, as in `for i, (x, d) in`.
Pattern: TypeAlias = "str | tuple[Pattern, ...]"

ARITHMETIC = frozenset(("+", "-", "*", "/", "**"))
COMPARISONS = frozenset(("<", "<=", ">", ">=", "==", "!="))
LOGIC = frozenset(("and", "or", "not"))
POSITIONS = frozenset(("argmin", "argmax"))


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A formula, or a part of one. `op` is a sign, the name of a function, or one of these:

    - "number", "truth" and "name" have a `value` and no parts;
    - "negative", "transposed" and "list" work on their parts;
    - "if" has the condition, and the two results;
    - "each" is a comprehension: the element, the sequence and any conditions, with its pattern;
    - "joined" makes one list of a list of lists, for a comprehension with several `for`;
    - "index" has the array, and an item for each axis: a formula, a "slice" or a "new_axis";
    - "unpacked" is one of several values that are assigned at once, with its position and count;
    - "absent" stands for an argument or an end of a slice that is not given;
    - "stale" is a name's earlier value, which only a mistaken formula uses.

    `text` is what the author wrote, for messages. `number` tells the nodes of an algorithm apart.
    """

    op: str
    parts: tuple["Node", ...] = ()
    value: Any = None
    text: str = ""
    number: int = 0

    def walk(self) -> Iterator["Node"]:
        """This node and all below it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def names(self) -> list[str]:
        return [node.value for node in self.walk() if node.op == "name"]


ABSENT = Node("absent")


@dataclass(slots=True, eq=False)
class Target:
    """One name that an assignment gives a value: all of it, or the entries at `index`."""

    name: str
    index: tuple[Node, ...]
    formula: Node
    text: str  # the left side
    line: int
    caption: str

    @property
    def is_hidden(self) -> bool:
        return self.name.startswith("_")


@dataclass(slots=True, eq=False)
class Assignment:
    """All its formulas are worked out before any name changes."""

    line: int
    targets: Sequence[Target]


@dataclass(slots=True, eq=False)
class If:
    line: int
    condition: Node
    body: "Body"
    otherwise: "Body"


@dataclass(slots=True, eq=False)
class Loop:
    """A `for` has a `pattern`, and its `header` is the sequence. A `while` has its condition."""

    line: int
    header: Node
    pattern: "Pattern | None"
    body: "Body" = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Break:
    line: int


Statement: TypeAlias = Assignment | If | Loop | Break
Body: TypeAlias = Sequence[Statement]


def statements_in(body: Body, *, enters_loops: bool = True) -> Iterator[Statement]:
    """At every depth, in the order of the text."""
    for statement in body:
        yield statement
        if isinstance(statement, If):
            inner = [*statement.body, *statement.otherwise]
            yield from statements_in(inner, enters_loops=enters_loops)
        elif isinstance(statement, Loop) and enters_loops:
            yield from statements_in(statement.body)


def targets_in(body: Body, *, enters_loops: bool = True) -> Iterator[Target]:
    for statement in statements_in(body, enters_loops=enters_loops):
        if isinstance(statement, Assignment):
            yield from statement.targets


def formulas_in(body: Body) -> Iterator[Node]:
    """Every formula, index, condition and loop header."""
    for statement in statements_in(body):
        if isinstance(statement, Assignment):
            for target in statement.targets:
                yield target.formula
                if target.index:
                    yield Node("index", (ABSENT, *target.index))
        elif not isinstance(statement, Break):
            yield statement.condition if isinstance(statement, If) else statement.header


def names_changed_by(loop: Loop) -> set[str]:
    return {*names_in(loop.pattern), *(target.name for target in targets_in(loop.body))}


def names_in(pattern: "Pattern | None") -> list[str]:
    if isinstance(pattern, str):
        return [pattern]
    return [name for inner in pattern or () for name in names_in(inner)]
