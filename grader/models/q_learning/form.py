"""The cells of Q-learning, and its form."""

from grader.engine.events import Cell, Kind, Sort
from grader.engine.expressions import Given, Symbol
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.model import Skill
from grader.models.parts.rounds import epoch_axis
from grader.models.q_learning.spec import QLearningSpec

SKILLS = (
    Skill("targets", Text("Targets"), 40, core=True),
    Skill("updates", Text("New values"), 45, core=True),
    Skill("policy", Text("Policy"), 15),
)

Q = Symbol("Q", key="q")
REWARD = Symbol("r", key="r")
TARGET = Cell("target", Kind("target", Text("target"), "targets"), Symbol("T", key="target"))
_UPDATE = Kind("update", Text("new value"), "updates")
_ACTION = Kind("action", Text("best action"), "policy", Sort.DECISION)


def q_of(state: Symbol | str, action: Symbol | str) -> Symbol:
    return Q._replace(of=(state, ",", action))


def q_cell(spec: QLearningSpec) -> Cell:
    symbols = [q_of(move.state, move.action) for move in spec.moves]
    return Cell("q", _UPDATE, Q, ("Q(*)",), symbol_at=lambda place: symbols[place[1] - 1])


def action_cell(spec: QLearningSpec) -> Cell:
    return Cell("action", _ACTION, None, ("akcja", "действие"), tuple(spec.all_actions))


def rewards(spec: QLearningSpec) -> list[Given]:
    moves = enumerate(spec.moves)
    return [Given(move.reward, REWARD, "r", ("moves", t, "reward")) for t, move in moves]


def form(spec: QLearningSpec) -> Form:
    names = [
        Text("{t}: {state}, {action} → {next}", t=t, **dict(move))
        for t, move in enumerate(spec.moves, spec.first_index)
    ]
    moves = Axis(
        "t", len(names), Text("Move"), None, ("move",), names=names, first=spec.first_index
    )
    row = [*[TARGET] * (spec.learning_rate is not None), q_cell(spec)]
    steps = Block((epoch_axis(spec.epochs), moves), row, givens=[[r] for r in rewards(spec)])
    states = Axis("state", len(spec.choosing_states), Text("State"), names=spec.choosing_states)
    policy = Block(("policy", states), [action_cell(spec)], Text("The greedy policy"))
    return Form([steps, policy] if states.count else [steps], steps)
