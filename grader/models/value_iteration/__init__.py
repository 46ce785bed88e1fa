"""Value iteration: V(s) ← max over a of ∑ P(s′|s, a)·(R + γ·V(s′)), and then the greedy policy."""

from collections.abc import Callable, Iterator, Sequence

from grader.engine.events import Cell, Place
from grader.engine.forms import Axis, Block, Form
from grader.engine.prose import Text
from grader.models.model import Area, Model, Skill, WrongRule
from grader.models.parts.rounds import AS_MANY_ROUNDS
from grader.models.value_iteration.procedure import CHANGE, STOP, Cells, ValueIteration
from grader.models.value_iteration.spec import ValueIterationSpec
from grader.models.value_iteration.statement import statement
from grader.models.variation import Variation

SKILLS = (
    Skill("backups", Text("Expected returns"), 55, core=True),
    Skill("values", Text("Values of the states"), 25),
    Skill("checks", Text("Changes and stopping"), 10),
    Skill("policy", Text("Policy"), 15),
)
_SWEEP_WORDS = ("iteration", "round", "k", "iteracja", "итерация")


def form(spec: ValueIterationSpec) -> Form:
    cells, is_open = Cells(spec), spec.tolerance is not None
    blocks = []
    if spec.sweeps:
        count = spec.max_sweeps if is_open else spec.sweeps
        sweep = Axis("sweep", count, Text("Sweep"), Text("Sweep {number}"), _SWEEP_WORDS, is_open)
        blocks.append(_table(sweep, list(spec.moves), spec.swept_actions, cells, cells.v))
        blocks.append(Block((sweep,), [CHANGE, STOP] * is_open))
    if spec.choosing_states:
        blocks.append(
            _table(
                "policy",
                spec.choosing_states,
                lambda state: list(spec.moves[state]) if spec.looks_ahead else [],
                cells,
                cells.action,
            )
        )
    return Form(blocks, blocks[0], [AS_MANY_ROUNDS] * is_open)


def _table(
    outer: Axis | str,
    states: Sequence[str],
    actions_in: Callable[[str], Sequence[str]],
    cells: Cells,
    last: Cell,
) -> Block:
    """A row for each state, with a column for each action that some state compares with another."""
    compared = [actions if len(actions) > 1 else () for actions in map(actions_in, states)]
    rows = [{last.name, *(cells.q[action].name for action in own)} for own in compared]
    columns = [cell for cell in (*cells.q.values(), last) if any(cell.name in row for row in rows)]

    def omits(place: Place, cell: Cell) -> bool:
        return cell.name not in rows[int(place[1]) - 1]

    axis = Axis("state", len(states), Text("State"), names=states)
    title = Text("The greedy policy") if outer == "policy" else None
    return Block((outer, axis), columns, title, omits=omits)


def wrong_rules(spec: ValueIterationSpec) -> Iterator[WrongRule]:
    if spec.discount < 1:
        yield from _WRONG_DISCOUNTS
    if any(len(outcomes) > 1 for own in spec.moves.values() for outcomes in own.values()):
        yield _LIKELIEST_ONLY
    if spec.sweeps:
        yield _OLD_VALUES if spec.update == "in_place" else _NEW_VALUES
    if spec.sweeps and not spec.evaluate:
        yield _AVERAGED
    if spec.sweeps and spec.acts_at_random:
        yield _MAXIMISED


_WRONG_DISCOUNTS = (
    WrongRule(
        "discount_left_out",
        "discount",
        Text("the discount factor was left out"),
        {"discounted": lambda self, value: value},
    ),
    WrongRule(
        "reward_discounted",
        "discount",
        Text("the discount factor multiplied the reward too"),
        {"backed_up": lambda self, reward, ahead: self.discounted(reward + ahead)},
    ),
)
_LIKELIEST_ONLY = WrongRule(
    "likeliest_outcome_only",
    "expectation",
    Text("only the likeliest outcome of an action was counted, as if it were certain"),
    {
        "expectation": lambda self, outcomes, values: values[
            outcomes.index(max(outcomes, key=lambda outcome: outcome.probability))
        ]
    },
)
_NEW_VALUES = WrongRule(
    "updated_in_place",
    "sweep",
    Text("new values were used within the sweep that gave them"),
    {"is_in_place": True},
)
_OLD_VALUES = WrongRule(
    "stale_values",
    "sweep",
    Text("the values from before the sweep were used instead of the newest ones"),
    {"is_in_place": False},
)
_AVERAGED = WrongRule(
    "actions_averaged",
    "value",
    Text("the values of the actions were averaged, instead of taking the greatest"),
    {"averages": True},
)
_MAXIMISED = WrongRule(
    "best_action_taken",
    "value",
    Text("the greatest value of the actions was taken, instead of their mean"),
    {"averages": False},
)

MODEL = Model(
    name="value_iteration",
    title=Text("Value iteration"),
    spec=ValueIterationSpec,
    skills=SKILLS,
    form=form,
    procedure=ValueIteration,
    statement=statement,
    wrong_rules=wrong_rules,
    variation=Variation(sized=("transitions.*.reward", "rewards", "step_reward", "initial")),
    area=Area.AI,
    common_names=(
        "Markov decision process",
        "MDP",
        "Bellman equation",
        "grid world",
        "policy evaluation",
    ),
    gathers_terms=False,
)
