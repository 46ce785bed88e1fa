"""The keys of value iteration."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field, ValidatorFunctionWrapHandler

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ONE, ZERO, Number, spell
from grader.engine.ranking import Ties
from grader.errors import Message, quoted, suggestion, too_many
from grader.models.fields import (
    Exact,
    Name,
    NonNegative,
    OrWords,
    Probability,
    Salvaged,
    Section,
    intact,
    listing,
    whole,
)
from grader.models.parts.points import repeated_names
from grader.models.parts.rounds import MAX_ROUNDS, USUAL_LIMIT, Rounds
from grader.models.spec import Flaw, Spec
from grader.models.value_iteration import gridworld
from grader.models.value_iteration.gridworld import STEPS, WALL, Grid, Slip

MAX_ACTIONS = 12
MAX_SIDE = 20
MAX_TRANSITIONS = 1000
_GRID_KEYS = ("actions", "success", "slip")

_AT_RANDOM = ("random", "uniform")


def _or_at_random(value: object, handler: ValidatorFunctionWrapHandler) -> object:
    if isinstance(value, str) and value not in _AT_RANDOM:
        raise ValueError(Message("write random, or an action for each state, as in {A: left}"))
    return value if isinstance(value, str) else handler(value)


Squares = Annotated[list[Name], listing(1, MAX_SIDE, Message("squares"))]
Policy = Annotated[dict[Name, Name], OrWords(_or_at_random, words=_AT_RANDOM)]


class Transition(Section):
    state: Name
    action: Name
    next: Name
    probability: Probability = ONE
    """The probability of this next state, after this action in this state."""
    reward: Exact = ZERO
    """The reward for this transition."""


Transitions = Annotated[
    list[Annotated[Transition, Salvaged]], listing(1, MAX_TRANSITIONS, Message("transitions"))
]


class Outcome(NamedTuple):
    """One way in which an action may end."""

    probability: Number
    next: str
    reward: Number


class ValueIterationSpec(Spec):
    usual_letters: ClassVar[Mapping[str, str]] = {
        "s": "s",
        "a": "a",
        "v": "V",
        "q": "Q",
        "policy": "π",
        "change": "Δ",
        "reward": "R",
        "discount": "γ",
    }

    transitions: Transitions | None = None
    """The table of transitions. Each is `{state, action, next, probability, reward}`. Give this or
    `grid`."""
    grid: Annotated[list[Squares], listing(1, MAX_SIDE, Message("rows"))] | None = None
    """A grid world, as rows of squares from the top. Each is a name, `wall`, or `.` for a square
    that is named as on a chessboard, with a1 at the bottom left."""
    discount: Probability
    """The discount factor γ."""
    terminal: list[Name] = Field(default_factory=list)
    """The terminal states."""
    rewards: dict[Name, Exact] = Field(default_factory=dict)
    """The rewards of states, as in `{goal: 10}`, if the transitions have none."""
    step_reward: Exact = ZERO
    """The reward of each state that is not terminal and not in `rewards`. It is also called the
    living reward."""
    reward_on: Literal["state", "entering", "exit"] = "state"
    """When a state's reward is received. The page explains the three conventions."""
    actions: Annotated[list[Name], listing(1, 5, Message("actions"))] | None = None
    """The moves on a grid, out of `up`, `down`, `left`, `right` and `stay`. Points of the compass,
    initials, and Polish or Russian words will do too. By default they are the four directions, or
    two in a corridor."""
    success: Probability = ONE
    """The probability that a move on the grid goes as intended."""
    slip: Slip = "sideways"
    """Where a move on the grid goes otherwise. Several directions are equally likely."""
    initial: dict[Name, Exact] = Field(default_factory=dict)
    """The initial values, as in `{A: 2}`. The others are 0."""
    sweeps: Annotated[int, whole(0, MAX_ROUNDS)] = 2
    """How many sweeps to work. With 0, only the policy for the initial values is asked."""
    tolerance: NonNegative | None = None
    """Instead of `sweeps`, stop when the largest change is below this. With 0, stop when no value
    changes."""
    max_sweeps: Rounds = USUAL_LIMIT
    """With `tolerance`, the run stops after at most this many sweeps."""
    update: Literal["synchronous", "in_place"] = "synchronous"
    """Whether a sweep uses the values of the sweep before, or always the newest ones."""
    evaluate: Policy = Field(default_factory=dict)
    """A policy to evaluate, as in `{A: left}`. The sweeps then take its actions instead of the best
    ones. With `random` or `uniform`, all the actions of a state are equally likely."""
    policy: Literal["last_sweep", "lookahead", "none"] | None = None
    """Where the final policy comes from. `last_sweep` takes the best actions of the last sweep, and
    `lookahead` works out Q once more from the last values. The default is `last_sweep`, or
    `lookahead` where no sweep compares actions."""
    ties: Ties = "any"
    """Which of several tied actions is taken. With `any` each one is right."""

    @cached_property
    def squares(self) -> Grid:
        return gridworld.named(self.grid or ())

    @cached_property
    def states(self) -> list[str]:
        drawn = [square for row in self.squares for square in row if square != WALL]
        listed = [getattr(t, end) for end in ("state", "next") for t in self.transitions or ()]
        return list(dict.fromkeys(drawn + listed))

    @cached_property
    def moves(self) -> Mapping[str, Mapping[str, Sequence[Outcome]]]:
        """For each state that is not terminal, the outcomes of each of its actions."""
        moves: dict[str, dict[str, list[Outcome]]] = {}
        for state, action, (probability, end, reward) in self._all_outcomes():
            outcomes = moves.setdefault(state, {}).setdefault(action, [])
            if probability:
                reward += self.reward_of(end) if self.reward_on == "entering" else 0
                outcomes.append(Outcome(probability, end, reward))
        return moves

    def _all_outcomes(self) -> Iterator[tuple[str, str, Outcome]]:
        for each in self.transitions or ():
            yield each.state, each.action, Outcome(each.probability, each.next, each.reward)
        for i, row in enumerate(self.squares):
            for j, state in enumerate(row):
                for action in () if state in (WALL, *self.terminal) else self.all_actions:
                    step = STEPS[action.casefold()]
                    ends = gridworld.endings(self.squares, i, j, step, self.success, self.slip)
                    yield from ((state, action, Outcome(p, end, ZERO)) for end, p in ends.items())

    @cached_property
    def all_actions(self) -> list[str]:
        if self.grid:
            return self.actions or gridworld.usual_actions(self.grid)
        return list(dict.fromkeys(each.action for each in self.transitions or ()))

    @cached_property
    def choosing_states(self) -> list[str]:
        """Those for which the policy is asked."""
        choosing = [state for state, actions in self.moves.items() if len(actions) > 1]
        return [] if self.policy == "none" else choosing

    @property
    def looks_ahead(self) -> bool:
        return self.policy == "lookahead" or bool(self.evaluate) or not self.sweeps

    @property
    def states_have_rewards(self) -> bool:
        return bool(self.rewards or self.step_reward)

    @property
    def is_paid_in_the_state(self) -> bool:
        """Whether the reward stands before the sum over the next states, and not within it."""
        return self.states_have_rewards and self.reward_on != "entering"

    def reward_of(self, state: str) -> Number:
        return self.rewards.get(state, ZERO if state in self.terminal else self.step_reward)

    def terminal_value(self, state: str, sweep: int) -> Number:
        is_paid = self.reward_on == "state" or (self.reward_on == "exit" and sweep > 0)
        return self.reward_of(state) if is_paid else ZERO

    @property
    def acts_at_random(self) -> bool:
        return isinstance(self.evaluate, str)

    @property
    def fixed_actions(self) -> Mapping[str, str]:
        return {} if self.acts_at_random else self.evaluate

    def swept_actions(self, state: str) -> list[str]:
        fixed = self.fixed_actions
        return [fixed[state]] if state in fixed else list(self.moves[state])

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.either("transitions", "grid")
        yield from self.either("sweeps", "tolerance")
        own_keys = type(self).model_fields.keys() - Spec.model_fields.keys()
        if not intact(*(getattr(self, key) for key in own_keys)):
            return
        # Each check relies on those before it.
        for check in (self._world_flaws, self._name_flaws, self._move_flaws, self._task_flaws):
            if found := list(check()):
                yield from found
                return

    def _world_flaws(self) -> Iterator[Flaw]:
        if not self.grid:
            if not self.transitions:
                yield Flaw((), Message("the world is missing; add 'transitions' or 'grid'"))
            for key in _GRID_KEYS:
                if getattr(self, key) != type(self).model_fields[key].default:
                    yield Flaw((key,), Message("it applies only to a 'grid'; remove it"))
            return
        if len({len(row) for row in self.grid}) > 1:
            yield Flaw(
                ("grid",), Message("the rows differ in length; fill them up with {wall}", wall=WALL)
            )
        squares = (square for row in self.squares for square in row if square != WALL)
        yield from repeated_names((("grid",), square) for square in squares)
        for index, action in enumerate(self.actions or ()):
            if action.casefold() not in STEPS:
                yield Flaw(
                    ("actions", index),
                    Message(
                        "there is no direction {name}; write up, down, left, right or stay",
                        name=quoted(action),
                    ),
                )

    def _name_flaws(self) -> Iterator[Flaw]:
        for names in (self.states, self.all_actions):
            key = "transitions" if self.transitions else "actions"
            yield from repeated_names(((key,), name) for name in names)
        if len(self.all_actions) > MAX_ACTIONS:
            yield Flaw(("transitions",), too_many(MAX_ACTIONS, Message("actions")))
        used: list[tuple[KeyPath, str]] = [
            (("terminal", index), state) for index, state in enumerate(self.terminal)
        ]
        by_state = {
            "rewards": self.rewards,
            "initial": self.initial,
            "evaluate": self.fixed_actions,
        }
        used += [((key, state), state) for key, own in by_state.items() for state in own]
        for path, state in used:
            if state not in self.states:
                yield Flaw(
                    path,
                    Message(
                        "there is no state {name}; {remedy}",
                        name=quoted(state),
                        remedy=suggestion(state, self.states),
                    ),
                )
            elif state in self.terminal and path[0] in ("initial", "evaluate"):
                yield Flaw(
                    path,
                    Message(
                        "{name} is terminal; "
                        "remove it, and give any reward of its own under 'rewards'",
                        name=quoted(state),
                    ),
                )

    def _move_flaws(self) -> Iterator[Flaw]:
        unchecked = {(each.state, each.action) for each in self.transitions or ()}
        for index, each in enumerate(self.transitions or ()):
            path, state = ("transitions", index), quoted(each.state)
            if each.state in self.terminal:
                yield Flaw(
                    path,
                    Message("{name} is terminal, so nothing is done there; remove it", name=state),
                )
            if each.next not in self.moves and each.next not in self.terminal:
                yield Flaw(
                    (*path, "next"),
                    Message(
                        "nothing leaves {name}; give its transitions, or list it under 'terminal'",
                        name=quoted(each.next),
                    ),
                )
            if each.reward and self.states_have_rewards:
                yield Flaw(
                    (*path, "reward"), Message("the states have rewards too; keep one of the two")
                )
            if (each.state, each.action) in unchecked:
                unchecked.remove((each.state, each.action))
                whole = sum((o.probability for o in self.moves[each.state][each.action]), ZERO)
                if whole != 1:
                    yield Flaw(
                        path,
                        Message(
                            "the probabilities of {name} in {state} add up to {number}; "
                            "make them add up to 1",
                            name=quoted(each.action),
                            state=state,
                            number=spell(whole),
                        ),
                    )

    def _task_flaws(self) -> Iterator[Flaw]:
        if not self.moves:
            yield Flaw(
                ("grid",), Message("there is no square to move from; add one that is not terminal")
            )
        elif self.grid and not (self.states_have_rewards or self.initial):
            yield Flaw(("grid",), Message("it has no rewards; add them, as in rewards: {goal: 10}"))
        for state, actions in self.moves.items() if self.fixed_actions else ():
            if state not in self.fixed_actions and len(actions) > 1:
                yield Flaw(
                    ("evaluate",),
                    Message("it has no action for {name}; add one", name=quoted(state)),
                )
            elif (action := self.swept_actions(state)[0]) not in actions:
                yield Flaw(
                    ("evaluate", state),
                    Message(
                        "{name} has no action {other}; {remedy}",
                        name=quoted(state),
                        other=quoted(action),
                        remedy=suggestion(action, list(actions)),
                    ),
                )
        if self.policy == "last_sweep" and self.looks_ahead:
            yield Flaw(
                ("policy",), Message("no sweep compares the actions here; write lookahead or none")
            )
        if not self.sweeps and not self.choosing_states:
            yield Flaw(("sweeps",), Message("there is no policy to find either; write 1 or more"))
        if self.max_sweeps != USUAL_LIMIT and self.tolerance is None:
            yield Flaw(
                ("max_sweeps",), Message("it applies only with 'tolerance'; write 'sweeps' instead")
            )
