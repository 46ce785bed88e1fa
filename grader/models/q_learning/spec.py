"""The keys of Q-learning."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import Field

from grader.engine.expressions import KeyPath
from grader.engine.ranking import Ties
from grader.errors import Message, quoted, suggestion
from grader.models.fields import (
    Exact,
    Name,
    Probability,
    Salvaged,
    Section,
    intact,
    listing,
    requiring,
)
from grader.models.parts.points import MAX_CLASSES, MAX_SAMPLES, repeated_names
from grader.models.parts.rounds import Rounds
from grader.models.spec import Flaw, Spec

WALL = "wall"


class Move(Section):
    state: Name
    action: Name
    reward: Exact
    next: Name


class QLearningSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        "s": "s",
        "a": "a",
        **{letter: letter for letter in "rt"},
        "q": "Q",
        "target": "T",
        "learning_rate": "α",
        "discount": "γ",
    }

    moves: Annotated[list[Annotated[Move, Salvaged]], listing(1, MAX_SAMPLES, Message("moves"))]
    """The moves, in order. Each is `{state, action, reward, next}`."""
    discount: Probability
    """The discount factor γ."""
    learning_rate: (
        Annotated[Probability, requiring(bool, Message("write a number above 0"))] | None
    ) = None
    """The learning rate α. Without it, the target is the new value."""
    actions: dict[Name, Annotated[list[Name], listing(1, MAX_CLASSES, Message("actions"))]] = Field(
        default_factory=dict
    )
    """Each state's actions, as in `{A: [left, right]}`. A state that is not listed has every action
    that is named anywhere."""
    q: dict[Name, dict[Name, Exact]] = Field(default_factory=dict)
    """The initial values, as in `{A: {left: 2}}`. The others are 0."""
    terminal: list[Name] = Field(default_factory=list)
    """The terminal states."""
    epochs: Rounds = 1
    """How many times to go through the moves."""
    grid: (
        Annotated[
            list[Annotated[list[Name], listing(1, 20, Message("squares"))]],
            listing(1, 20, Message("rows")),
        ]
        | None
    ) = None
    """Rows of states, or `wall`, for the picture. Without it, up to 8 states are drawn as a
    graph."""
    ties: Ties = "any"
    """Which of several tied choices is taken. With `any` each one is right, and the marking follows
    it."""

    @property
    def letters(self) -> Mapping[str, str]:
        """The target here is not a neuron's, for which a language may have its own letter."""
        return {"target": "T", **self.symbols}

    @cached_property
    def states(self) -> list[str]:
        moved = (state for move in self.moves for state in (move.state, move.next))
        drawn = (square for row in self.grid or () for square in row if square != WALL)
        return list(dict.fromkeys([*drawn, *self.actions, *self.q, *moved]))

    @cached_property
    def all_actions(self) -> list[str]:
        listed = (action for each in (*self.actions.values(), *self.q.values()) for action in each)
        return list(dict.fromkeys([*listed, *(move.action for move in self.moves)]))

    def actions_in(self, state: str) -> list[str]:
        """Unless `actions` says otherwise, all that are named anywhere."""
        return [] if state in self.terminal else self.actions.get(state, self.all_actions)

    @cached_property
    def choosing_states(self) -> list[str]:
        """Those that a move starts from, and that leave a choice."""
        visited = {move.state for move in self.moves}
        return [each for each in self.states if each in visited and len(self.actions_in(each)) > 1]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        if not intact(self.moves, self.actions, self.q, self.terminal, self.grid):
            return
        if len(self.all_actions) > MAX_CLASSES or len(self.states) > MAX_SAMPLES:
            yield Flaw(
                ("moves",),
                Message(
                    "the limits are {most} states and {limit} actions",
                    most=MAX_SAMPLES,
                    limit=MAX_CLASSES,
                ),
            )
        for names in (self.states, self.all_actions):
            yield from repeated_names((("moves",), name) for name in names)
        for index, state in enumerate(self.terminal):
            if state not in self.states:
                yield Flaw(
                    ("terminal", index),
                    Message(
                        "there is no state {name}; {remedy}",
                        name=quoted(state),
                        remedy=suggestion(state, self.states),
                    ),
                )
        used: list[tuple[KeyPath, str, str]] = [
            *((("moves", t), move.state, move.action) for t, move in enumerate(self.moves)),
            *((("q", state), state, action) for state, row in self.q.items() for action in row),
        ]
        for path, state, action in used:
            if state in self.terminal:
                yield Flaw(
                    path,
                    Message(
                        "{name} is terminal, so nothing is done there; remove it",
                        name=quoted(state),
                    ),
                )
            elif action not in self.actions_in(state):
                yield Flaw(
                    path,
                    Message(
                        "{name} has no action {other}; add it to actions",
                        name=quoted(state),
                        other=quoted(action),
                    ),
                )
        yield from self._grid_flaws()

    def _grid_flaws(self) -> Iterator[Flaw]:
        if not self.grid:
            return
        squares = [square for row in self.grid for square in row if square != WALL]
        if len({len(row) for row in self.grid}) > 1 or len(set(squares)) < len(squares):
            yield Flaw(
                ("grid",),
                Message("give rows of one length, each square a new state or {wall}", wall=WALL),
            )
        elif absent := [state for state in self.states if state not in squares]:
            yield Flaw(
                ("grid",), Message("the state {name} is not on it; add it", name=quoted(absent[0]))
            )
