"""What a sheet says about a decision process and its sweeps."""

from collections.abc import Iterator

from grader.engine.expressions import Expr, Symbol, letter
from grader.engine.numbers import ZERO
from grader.engine.prose import Formula, Notation, Plural, Statement, Subscripted, Table, Text
from grader.models.parts.choosing import tie_convention
from grader.models.value_iteration import picture
from grader.models.value_iteration.procedure import (
    CHANGE,
    DISCOUNT,
    POLICY,
    STATE,
    V,
    ValueIteration,
    action_symbol,
    value_symbol,
)
from grader.models.value_iteration.spec import ValueIterationSpec

_ACTION = Symbol("a", key="a")
_NEXT = STATE._replace(mark="′")
_PROBABILITY = Symbol("P", of=(_NEXT, "|", STATE, ",", _ACTION))
_REWARD = Symbol("R", key="reward")
_STATE_REWARD = _REWARD._replace(of=(STATE,))
_MOVE_REWARD = _REWARD._replace(of=(STATE, ",", _ACTION, ",", _NEXT))
_SLIPS = {
    "sideways": Text("Otherwise it goes at a right angle, to either side with equal probability."),
    "stay": Text("Otherwise the agent stays where it is."),
    "back": Text("Otherwise it goes the opposite way."),
    "any_other": Text(
        "Otherwise it goes in one of the three other directions, all equally likely."
    ),
}
_TERMINAL_VALUES = {
    "state": Text("The value of a terminal state is its reward, from the start: {states}."),
    "entering": Text("Terminal states have the value 0: {states}."),
    "exit": Text(
        "The value of a terminal state is 0 at the start, and its reward after the first sweep: "
        "{states}."
    ),
}


def statement(spec: ValueIterationSpec) -> Statement:
    grid = picture.empty_grid(spec)
    conventions = [*_world(spec), *_formulas(spec), *_sweeps(spec), *_policy(spec)]
    return Statement(
        list(_task(spec)), list(_tables(spec)), conventions, pictures=[grid] if grid else []
    )


def _task(spec: ValueIterationSpec) -> Iterator[Text]:
    if not spec.sweeps:
        yield Text("Find the greedy policy for the given values of the states.").asking(
            "policy.action"
        )
        return
    if spec.evaluate:
        yield Text("Evaluate the given policy: find the value of each state after each sweep.")
    else:
        yield Text("Carry out value iteration: find the value of each state after each sweep.")
    if spec.choosing_states:
        yield Text("Then give the greedy policy.").asking("policy.action")


def _tables(spec: ValueIterationSpec) -> Iterator[Table]:
    if spec.transitions:
        width = 4 if spec.states_have_rewards else 5
        header = [STATE, _ACTION, _NEXT, _PROBABILITY, _MOVE_REWARD]
        rows = [[t.state, t.action, t.next, t.probability, t.reward] for t in spec.transitions]
        yield Table(Text("Transitions"), header[:width], [row[:width] for row in rows])
    if spec.transitions and spec.states_have_rewards:
        rewards = [[state, spec.reward_of(state)] for state in spec.states]
        yield Table(Text("Rewards"), [STATE, _STATE_REWARD], rewards)
    if spec.initial:
        values = [[state, spec.initial.get(state, ZERO)] for state in spec.moves]
        yield Table(Text("Initial values"), [STATE, value_symbol(STATE, 0)], values)
    if spec.fixed_actions:
        actions = [[state, *spec.swept_actions(state)] for state in spec.moves]
        yield Table(Text("The policy to evaluate"), [STATE, POLICY._replace(of=(STATE,))], actions)


def _world(spec: ValueIterationSpec) -> Iterator[Text]:
    if spec.grid:
        yield Text(
            "The actions are: {actions}. A move into a wall or off the grid leaves the agent "
            "where it is.",
            actions=spec.all_actions,
        )
        if spec.success < 1:
            yield Text(
                "A move goes as intended with probability {success}. {otherwise}",
                success=spec.success,
                otherwise=_SLIPS[spec.slip],
            )
        yield Text(
            "A square that shows no reward and is not terminal has the reward {reward}.",
            reward=spec.step_reward,
        )
    if spec.states_have_rewards and spec.reward_on == "entering":
        yield Text("Each move earns the reward of the state in which it ends.")
    if spec.terminal:
        convention = _TERMINAL_VALUES[spec.reward_on if spec.states_have_rewards else "entering"]
        yield Text(convention.message, states=spec.terminal)
    yield Text("Discount factor: {discount}.", discount=Formula(DISCOUNT, "=", spec.discount))


def _formulas(spec: ValueIterationSpec) -> Iterator[Text]:
    def expected(value: Expr) -> Expr:
        return Notation(Subscripted("∑", [_NEXT]), letter(_PROBABILITY) * value, is_product=True)

    backed_up, ahead = ValueIteration(spec).backed_up, letter(V._replace(of=(_NEXT,)))
    if spec.is_paid_in_the_state:
        backup = backed_up(letter(_STATE_REWARD), expected(ahead))
    else:
        backup = expected(backed_up(letter(_MOVE_REWARD), ahead))
    q = action_symbol(STATE, _ACTION)
    yield Text("The value of an action: {formula}.", formula=Formula(q, "=", backup)).examined(
        *[Text("A state's reward is paid in that state, before the move, and is not discounted.")]
        * spec.is_paid_in_the_state
    )
    best: list[object] = [Subscripted("max", [_ACTION]), q]
    if spec.evaluate:
        best = [action_symbol(STATE, POLICY._replace(of=(STATE,)))]
    if spec.sweeps and spec.acts_at_random:
        yield Text(
            "The policy takes each of a state's actions with equal probability. So the new value "
            "of a state is the mean of the values of its actions."
        ).examined(Text("The policy takes each of a state's actions with equal probability."))
    elif spec.sweeps:
        update = Formula(V._replace(of=(STATE,)), "←", *best)
        yield Text("The new value of a state: {formula}.", formula=update)


def _sweeps(spec: ValueIterationSpec) -> Iterator[Text]:
    if not spec.sweeps:
        return
    if not spec.initial:
        yield Text("Each state that is not terminal starts with the value 0.")
    if spec.update == "in_place":
        yield Text(
            "Update the states in this order, always with the newest values: {states}.",
            states=list(spec.moves),
        )
    else:
        yield Text("Each sweep uses only the values from before that sweep.")
    if spec.tolerance is None:
        yield Plural("Work exactly {count} sweep.", "Work exactly {count} sweeps.", spec.sweeps)
        return
    rule = Formula(CHANGE.symbol, "<" if spec.tolerance else "=", spec.tolerance)
    yield Text("Stop when the largest change of a value in a sweep is {rule}.", rule=rule)
    yield Plural(
        "Stop after at most {count} sweep.", "Stop after at most {count} sweeps.", spec.max_sweeps
    )


def _policy(spec: ValueIterationSpec) -> Iterator[Text]:
    if not spec.choosing_states:
        return
    if not spec.sweeps:
        yield Text(
            "The greedy policy takes, in each state, the action with the greatest value."
        ).examined()
    elif spec.looks_ahead:
        yield Text(
            "For the policy, work out the value of each action from the last values of the "
            "states, and take the best action."
        ).examined(Text("The policy follows from the last values of the states."))
    else:
        yield Text("The policy takes, in each state, the best action of the last sweep.")
    yield tie_convention(spec.ties)
