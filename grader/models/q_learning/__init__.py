"""Q-learning along listed moves: Q(s, a) ← Q(s, a) + α·(r + γ·max Q(s′, ·) − Q(s, a))."""

from collections.abc import Iterator, Mapping

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Expr, Extreme, Given, Symbol, blend, letter, product
from grader.engine.forms import Axis, Block, Form
from grader.engine.numbers import ZERO
from grader.engine.prose import Formula, Statement, Text
from grader.engine.ranking import Best
from grader.engine.tape import Tape
from grader.models.derivation import with_cells
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts.choosing import tie_convention
from grader.models.parts.neuron.statement import rate_convention
from grader.models.parts.points import numbered_table
from grader.models.parts.rounds import epoch_axis
from grader.models.q_learning import picture
from grader.models.q_learning.picture import Q, QTable
from grader.models.q_learning.spec import Move, QLearningSpec
from grader.models.variation import Variation

SKILLS = (
    Skill("targets", Text("Targets"), 40, core=True),
    Skill("updates", Text("New values"), 45, core=True),
    Skill("policy", Text("Policy"), 15),
)
REWARD = Symbol("r", key="r")
TARGET = Cell("target", Kind("target", Text("target"), "targets"), Symbol("T", key="target"))
_UPDATE = Kind("update", Text("new value"), "updates")
_ACTION = Kind("action", Text("best action"), "policy", Sort.DECISION)
RATE = Symbol("α", key="learning_rate")
DISCOUNT = Symbol("γ", key="discount")
_S, _A = Symbol("s", key="s"), Symbol("a", key="a")
_NEXT = _S._replace(mark="′")


def q_of(state: Symbol | str, action: Symbol | str) -> Symbol:
    return Q._replace(of=(state, ",", action))


class QLearning:
    def __init__(self, spec: QLearningSpec) -> None:
        self.spec = spec
        self.rewards = [
            Given(move.reward, REWARD, "r", ("moves", t, "reward"))
            for t, move in enumerate(spec.moves)
        ]
        self.first_values = {
            state: {
                action: Given(spec.q.get(state, {}).get(action, ZERO), q_of(state, action))
                for action in spec.actions_in(state)
            }
            for state in spec.states
        }
        self.rate = None if spec.learning_rate is None else Given(spec.learning_rate, RATE)
        symbols = [q_of(move.state, move.action) for move in spec.moves]
        self.q = Cell("q", _UPDATE, Q, ("Q(*)",), symbol_at=lambda place: symbols[place[1] - 1])
        self.action = Cell("action", _ACTION, None, ("akcja", "действие"), tuple(spec.all_actions))

    def run(self, tape: Tape) -> None:
        spec = self.spec
        q: dict[str, dict[str, Expr]] = {
            state: dict(row) for state, row in self.first_values.items()
        }
        for epoch in tape.rounds(spec.epochs):
            for move, reward in tape.rows(zip(spec.moves, self.rewards, strict=True), epoch):
                old = q[move.state][move.action]
                ahead = self.values_in(q, self.state_ahead(move))
                # A terminal state has no actions, and so no value.
                target = self.target(reward, _greatest(ahead)) if ahead else reward
                if spec.learning_rate is None:
                    new = tape.record(self.q, target, replaces=old)
                else:
                    target = tape.record(TARGET, target)
                    also = blend(old, target, self.rate)
                    new = tape.record(self.q, self.updated(old, target), replaces=old, also=also)
                q[move.state][move.action] = new
        tape.at(epoch)
        tape.draw(picture.table, spec, q)
        policy = {
            state: tape.record(self.action, Best(q[state].items(), spec.ties, greatest=True))
            for state in tape.rows(spec.choosing_states, "policy")
        }
        tape.draw(picture.world, spec, q, policy)

    def state_ahead(self, move: Move) -> str:
        return move.next

    def values_in(self, q: QTable, state: str) -> Mapping[str, Expr]:
        return q[state]

    def target(self, reward: Expr, best: Expr) -> Expr:
        return reward + self.discounted(best)

    def discounted(self, value: Expr) -> Expr:
        return Given(self.spec.discount, DISCOUNT) * value

    def updated(self, old: Expr, target: Expr) -> Expr:
        return old + product(self.rate, target - old)


def _greatest(values: Mapping[str, Expr]) -> Expr:
    first, *others = values.values()
    return Extreme([first, *others], greatest=True) if others else first


def form(spec: QLearningSpec) -> Form:
    learner = QLearning(spec)
    names = [
        Text("{t}: {state}, {action} → {next}", t=t, **dict(move))
        for t, move in enumerate(spec.moves, spec.first_index)
    ]
    moves = Axis(
        "t", len(names), Text("Move"), None, ("move",), names=names, first=spec.first_index
    )
    steps = Block((epoch_axis(spec.epochs), moves), givens=[[r] for r in learner.rewards])
    states = Axis("state", len(spec.choosing_states), Text("State"), names=spec.choosing_states)
    policy = Block(("policy", states), title=Text("The greedy policy"))
    return with_cells(Form([steps, policy] if states.count else [steps], steps), learner)


def statement(spec: QLearningSpec) -> Statement:
    learner = QLearning(spec)
    task = [
        Text("Update the table of values after each move, in the order given.").stating(
            Text("Take the moves in the order given.")
        )
    ]
    task += [Text("Then give the greedy policy.").asking("policy")] * bool(spec.choosing_states)
    rows = [[move.state, move.action, move.reward, move.next] for move in spec.moves]
    givens = [
        numbered_table(spec, Text("Moves"), [_S, _A, REWARD, _NEXT], rows),
        picture.table(lambda q: q.evaluate({}), spec, learner.first_values, Text("Initial values")),
    ]
    return Statement(task, givens, list(_conventions(learner)), pictures=picture.empty_grid(spec))


def _conventions(learner: QLearning) -> Iterator[Text]:
    spec, old, target = learner.spec, letter(q_of(_S, _A)), letter(TARGET.symbol)
    best = letter(Symbol("max", of=(q_of(_NEXT, _A._replace(mark="′")),)))
    estimate = learner.target(letter(REWARD), best)
    formulas = [Formula(old, "←", estimate)]
    if spec.learning_rate is not None:
        formulas = [Formula(target, "=", estimate), Formula(old, "←", learner.updated(old, target))]
        yield rate_convention(Formula(RATE, "=", spec.learning_rate))
    else:
        yield rate_convention(Formula(RATE, "=", 1)).for_closed_book()
    yield Text("Discount factor: {discount}.", discount=Formula(DISCOUNT, "=", spec.discount))
    yield Text("For each move, with the newest values: {formulas}.", formulas=formulas).examined(
        Text(
            "Use Q-learning, always with the newest values. A move leads from the state "
            "{s}, by the action {a} and with the reward {r}, to the state {next}.",
            s=_S,
            a=_A,
            r=REWARD,
            next=_NEXT,
        )
    )
    if spec.terminal:
        yield Text("Terminal states have the value 0: {states}.", states=spec.terminal)
    if spec.epochs > 1:
        yield Text("Go through the list of moves this many times: {count}.", count=spec.epochs)
    if spec.choosing_states:
        yield Text(
            "The greedy policy takes, in each state, the action with the greatest value."
        ).examined()
        yield tie_convention(spec.ties)


def wrong_rules(spec: QLearningSpec) -> list[WrongRule]:
    return [*_WRONG_TARGETS, *(() if spec.learning_rate is None else _WRONG_UPDATES)]


_WRONG_TARGETS = (
    WrongRule(
        "discount_left_out",
        "target",
        Text("the discount factor was left out"),
        {"discounted": lambda self, value: value},
    ),
    WrongRule(
        "reward_discounted",
        "target",
        Text("the discount factor multiplied the reward too"),
        {"target": lambda self, reward, best: self.discounted(reward + best)},
    ),
    WrongRule(
        "current_state_used",
        "target",
        Text("the greatest value was taken in the current state instead of the next one"),
        {"state_ahead": lambda self, move: move.state},
    ),
    WrongRule(
        "stale_values",
        "target",
        Text("the next state's initial values were used instead of the newest ones"),
        {"values_in": lambda self, q, state: self.first_values[state]},
    ),
)
_WRONG_UPDATES = (
    WrongRule("rate_left_out", "update", Text("the learning rate was left out"), {"rate": None}),
    WrongRule(
        "old_value_not_subtracted",
        "update",
        Text("the old value was not subtracted from the target"),
        {"updated": lambda self, old, target: old + product(self.rate, target)},
    ),
)

MODEL = Model(
    name="q_learning",
    title=Text("Q-learning"),
    area=Area.AI,
    common_names=("reinforcement learning", "temporal difference", "Q table"),
    spec=QLearningSpec,
    skills=SKILLS,
    form=form,
    procedure=QLearning,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(signed=("moves.*.reward", "q")),
)
