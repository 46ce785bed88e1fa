"""What a student is told about a Q-learning exercise."""

from collections.abc import Iterator

from grader.engine.expressions import Symbol, letter
from grader.engine.prose import Formula, Statement, Text
from grader.models.parts.choosing import tie_convention
from grader.models.parts.neuron.statement import rate_convention
from grader.models.parts.points import numbered_table
from grader.models.q_learning import picture
from grader.models.q_learning.form import REWARD, TARGET, q_of
from grader.models.q_learning.procedure import DISCOUNT, RATE, QLearning, procedure
from grader.models.q_learning.spec import QLearningSpec

_S, _A = Symbol("s", key="s"), Symbol("a", key="a")
_NEXT = _S._replace(mark="′")


def statement(spec: QLearningSpec) -> Statement:
    learner = procedure(spec)
    task = [Text("Update the table of values after each move, in the order given.")]
    task += [Text("Then give the greedy policy.")] * bool(spec.choosing_states)
    rows = [[move.state, move.action, move.reward, move.next] for move in spec.moves]
    givens = [
        numbered_table(spec, Text("Moves"), [_S, _A, REWARD, _NEXT], rows),
        picture.table(
            lambda q: q.evaluate({}), spec, learner.first_values(), Text("Initial values")
        ),
    ]
    return Statement(task, givens, list(_conventions(learner)), pictures=picture.empty_grid(spec))


def _conventions(learner: QLearning) -> Iterator[Text]:
    spec, old, target = learner.spec, letter(q_of(_S, _A)), letter(TARGET.symbol)
    best = letter(Symbol("max", of=(q_of(_NEXT, _A._replace(mark="′")),)))
    estimate = learner.target(letter(REWARD), [best])
    formulas = [Formula(old, "←", estimate)]
    if spec.learning_rate is not None:
        formulas = [Formula(target, "=", estimate), Formula(old, "←", learner.updated(old, target))]
        yield rate_convention(Formula(RATE, "=", spec.learning_rate))
    yield Text("Discount factor: {discount}.", discount=Formula(DISCOUNT, "=", spec.discount))
    yield Text("For each move, with the newest values: {formulas}.", formulas=formulas)
    if spec.terminal:
        yield Text("Terminal states have the value 0: {states}.", states=spec.terminal)
    if spec.epochs > 1:
        yield Text("Go through the list of moves this many times: {count}.", count=spec.epochs)
    if spec.choosing_states:
        yield Text("The greedy policy takes, in each state, the action with the greatest value.")
        yield tie_convention(spec.ties)
