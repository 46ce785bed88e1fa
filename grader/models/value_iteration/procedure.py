"""The sweeps of value iteration, and the policy that follows from them."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from grader.engine.decisions import Within
from grader.engine.events import Cell, Kind, Place, Sort
from grader.engine.expressions import Expr, Extreme, Given, Symbol, total
from grader.engine.numbers import ZERO
from grader.engine.prose import Text
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.parts.arrays import mean_of
from grader.models.parts.rounds import stop_cell, stops
from grader.models.value_iteration import picture
from grader.models.value_iteration.spec import Outcome, ValueIterationSpec

ByName: TypeAlias = Mapping[str, Expr]

V = Symbol("V", key="v")
Q = Symbol("Q", key="q")
STATE = Symbol("s", key="s")
POLICY = Symbol("π", key="policy")
DISCOUNT = Symbol("γ", key="discount")
CHANGE = Cell(
    "change",
    Kind("change", Text("largest change"), "checks", least=0),
    Symbol("Δ", key="change"),
    ("delta",),
)
STOP = stop_cell("checks")
_ACTION_VALUE = Kind("action_value", Text("value of the action"), "backups")
_BEST_VALUE = Kind("state_value", Text("value of the state"), "values")
_ONLY_VALUE = Kind("state_value", Text("value of the state"), "backups")
_ACTION = Kind("action", Text("best action"), "policy", Sort.DECISION)


def value_symbol(state: Symbol | str, sweep: int | str) -> Symbol:
    return V._replace(subscript=str(sweep), of=(state,))


def action_symbol(state: Symbol | str, action: Symbol | str) -> Symbol:
    return Q._replace(of=(state, ",", action))


class Cells:
    """A table heads its columns with s, and a solution names the state of each row."""

    def __init__(self, spec: ValueIterationSpec) -> None:
        self._spec, self._swept = spec, list(spec.moves)
        self.q = {action: self._q(k, action) for k, action in enumerate(spec.all_actions, 1)}
        compares = any(len(spec.swept_actions(state)) > 1 for state in spec.moves)
        self.v = Cell(
            "v",
            _BEST_VALUE if compares else _ONLY_VALUE,
            V._replace(of=(STATE,)),
            ("V(*)", "U", "U(*)", "value"),
            symbol_at=lambda place: value_symbol(self._state_at(place), place[0]),
        )
        self.action = Cell(
            "action",
            _ACTION,
            POLICY._replace(of=(STATE,)),
            ("policy", "π", "π(*)", "akcja", "действие"),
            tuple(spec.all_actions),
            symbol_at=lambda place: POLICY._replace(of=(self._state_at(place),)),
        )

    def _q(self, number: int, action: str) -> Cell:
        return Cell(
            f"q{number}",
            _ACTION_VALUE,
            action_symbol(STATE, action),
            (f"Q({action})", f"Q(*,{action})"),
            symbol_at=lambda place: action_symbol(self._state_at(place), action),
        )

    def _state_at(self, place: Place) -> str:
        states = self._spec.choosing_states if place[0] == "policy" else self._swept
        return states[int(place[1]) - 1]


class ValueIteration:
    def __init__(self, spec: ValueIterationSpec) -> None:
        self.spec = spec
        self.cells = Cells(spec)
        self.averages = spec.acts_at_random
        self.is_in_place = spec.update == "in_place"
        self.discount = Given(spec.discount, DISCOUNT)
        self.first_values = self.terminal_values(0) | {
            state: Given(spec.initial.get(state, ZERO), value_symbol(state, 0))
            for state in spec.moves
        }

    def run(self, tape: Tape) -> None:
        spec, values = self.spec, self.first_values
        q: Mapping[str, ByName] = {}
        is_open = spec.tolerance is not None
        for sweep in tape.rounds(None if is_open else spec.sweeps) if spec.sweeps else ():
            old = values
            values, q = self.sweep(tape, sweep, old)
            tape.at(sweep)
            tape.draw(picture.values_on_grid, spec, sweep, values)
            if spec.tolerance is not None:
                change = tape.record(CHANGE, self.largest_change(old, values))
                rule = Within(change, spec.tolerance)
                if stops(tape, STOP, rule, is_last=sweep >= spec.max_sweeps):
                    break
        policy = {}
        for state in tape.rows(spec.choosing_states, "policy"):
            if spec.looks_ahead:
                options = self.action_values(tape, state, list(spec.moves[state]), values)
            else:
                options = q[state]
            best = Best(options.items(), spec.ties, greatest=True)
            policy[state] = tape.record(self.cells.action, best)
        tape.draw(picture.result, spec, values, policy)

    def sweep(
        self, tape: Tape, number: int, old: ByName
    ) -> tuple[dict[str, Expr], Mapping[str, ByName]]:
        """The new value of each state, and the values of the actions that were compared."""
        new, q = dict(old), {}
        known = new if self.is_in_place else old
        for state in tape.rows(self.spec.moves, number):
            actions = self.spec.swept_actions(state)
            if len(actions) > 1:
                q[state] = self.action_values(tape, state, actions, known)
                value = self.state_value(list(q[state].values()))
            else:
                value = self.action_value(state, actions[0], known)
            new[state] = tape.record(self.cells.v, value)
        return new | self.terminal_values(number), q

    def terminal_values(self, sweep: int) -> dict[str, Expr]:
        return {
            state: Given(self.spec.terminal_value(state, sweep), value_symbol(state, sweep))
            for state in self.spec.terminal
        }

    def action_values(self, tape: Tape, state: str, actions: Sequence[str], v: ByName) -> ByName:
        return {a: tape.record(self.cells.q[a], self.action_value(state, a, v)) for a in actions}

    def action_value(self, state: str, action: str, v: ByName) -> Expr:
        outcomes = self.spec.moves[state][action]
        if self.spec.is_paid_in_the_state:
            ahead = self.expectation(outcomes, [v[each.next] for each in outcomes])
            return self.backed_up(Given(self.spec.reward_of(state)), ahead)
        returns = [self.backed_up(Given(each.reward), v[each.next]) for each in outcomes]
        return self.expectation(outcomes, returns)

    def expectation(self, outcomes: Sequence[Outcome], values: Sequence[Expr]) -> Expr:
        if len(outcomes) == 1:
            return values[0]
        return total(Given(o.probability) * v for o, v in zip(outcomes, values, strict=True))

    def backed_up(self, reward: Expr, ahead: Expr) -> Expr:
        return reward + self.discounted(ahead)

    def discounted(self, value: Expr) -> Expr:
        return self.discount * value

    def state_value(self, action_values: Sequence[Expr]) -> Expr:
        return mean_of(action_values) if self.averages else Extreme(action_values, greatest=True)

    def largest_change(self, old: ByName, new: ByName) -> Expr:
        # A terminal state changes only where its exit is taken, in the first sweep.
        states = self.spec.states if self.spec.reward_on == "exit" else self.spec.moves
        changes = [abs(new[state] - old[state]) for state in states]
        return Extreme(changes, greatest=True) if len(changes) > 1 else changes[0]
