"""Q-learning: Q(s, a) ← Q(s, a) + α·(r + γ·max Q(s′, ·) − Q(s, a))."""

from dataclasses import dataclass

from grader.engine.expressions import Expr, Extreme, Given, Symbol, blend, product
from grader.engine.numbers import ZERO
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.q_learning import picture
from grader.models.q_learning.form import TARGET, action_cell, q_cell, q_of, rewards
from grader.models.q_learning.picture import QTable
from grader.models.q_learning.spec import QLearningSpec

RATE = Symbol("α", key="learning_rate")
DISCOUNT = Symbol("γ", key="discount")


@dataclass(frozen=True, kw_only=True)
class QLearning:
    """A wrong rule replaces one of the fields from `discount` on."""

    spec: QLearningSpec

    discount: Given | None
    rate: Given | None
    looks_ahead: bool = True
    subtracts_old: bool = True
    discounts_reward: bool = False
    values_are_stale: bool = False

    def run(self, tape: Tape) -> None:
        spec, first, new_q = self.spec, self.first_values(), q_cell(self.spec)
        q = {state: dict(row) for state, row in first.items()}
        known = first if self.values_are_stale else q
        moves = list(zip(spec.moves, rewards(spec), strict=True))
        for epoch in tape.rounds(spec.epochs):
            for t, (move, reward) in enumerate(moves, 1):
                tape.at(epoch, t)
                old = q[move.state][move.action]
                ahead = known[move.next if self.looks_ahead else move.state]
                target = self.target(reward, list(ahead.values()))
                if spec.learning_rate is None:
                    new = tape.record(new_q, target, replaces=old)
                else:
                    target = tape.record(TARGET, target)
                    also = blend(old, target, self.rate)
                    new = tape.record(new_q, self.updated(old, target), replaces=old, also=also)
                q[move.state][move.action] = new
        tape.at(epoch)
        tape.draw(picture.table, spec, q)
        self.choose_policy(tape, q)

    def choose_policy(self, tape: Tape, q: QTable) -> None:
        spec, cell, policy = self.spec, action_cell(self.spec), {}
        for index, state in enumerate(spec.choosing_states, 1):
            tape.at("policy", index)
            policy[state] = tape.record(cell, Best(q[state].items(), spec.ties, greatest=True))
        tape.draw(picture.world, spec, q, policy)

    def first_values(self) -> QTable:
        spec = self.spec
        return {
            state: {
                action: Given(spec.q.get(state, {}).get(action, ZERO), q_of(state, action))
                for action in spec.actions_in(state)
            }
            for state in spec.states
        }

    def target(self, reward: Expr, ahead: list[Expr]) -> Expr:
        """A terminal state has no actions, and so no value."""
        if not ahead:
            return reward
        best = Extreme(ahead, greatest=True) if len(ahead) > 1 else ahead[0]
        if self.discounts_reward:
            return product(self.discount, reward + best)
        return reward + product(self.discount, best)

    def updated(self, old: Expr, target: Expr) -> Expr:
        return old + product(self.rate, target - old if self.subtracts_old else target)


def procedure(spec: QLearningSpec) -> QLearning:
    rate = None if spec.learning_rate is None else Given(spec.learning_rate, RATE)
    return QLearning(spec=spec, discount=Given(spec.discount, DISCOUNT), rate=rate)
