"""Value iteration, against numpy and a published example."""

import numpy as np
import pytest

import grader
from tests.models.checks import Solved, best, seeds
from tests.published.printed import differences, entries
from tests.sheets import exercise, key, marked, values

DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
CORRIDOR = {
    "model": "value_iteration",
    "grid": [["exit", ".", ".", ".", "goal"]],
    "terminal": ["exit", "goal"],
    "rewards": {"exit": 2, "goal": 8},
    "discount": 0.5,
}
RACING_CAR = {
    "model": "value_iteration",
    "transitions": [
        dict(zip(("state", "action", "next", "probability", "reward"), row.split(), strict=True))
        for row in (
            "cool slow cool 1 1",
            "cool fast cool 0.5 2",
            "cool fast warm 0.5 2",
            "warm slow cool 0.5 1",
            "warm slow warm 0.5 1",
            "warm fast overheated 1 -10",
        )
    ],
    "terminal": ["overheated"],
    "discount": 0.5,
}
FURTHER_SPECS = [
    CORRIDOR | {"tolerance": 0, "update": "in_place", "policy": "lookahead"},
    CORRIDOR | {"evaluate": "random"},
]


def random_spec(draw, scale):
    spec = draw.of(random_table, random_grid)(draw, scale)
    states, actions, _, _ = as_arrays(spec)
    moving = [state for state in states if state not in spec["terminal"]]
    spec |= draw.of({"sweeps": 2}, {"sweeps": 3}, {"tolerance": 1, "max_sweeps": 3})
    return spec | {
        "discount": draw.of(0.5, 0.8, 0.9, 1),
        "initial": draw.of(None, {state: draw.whole(1, 9) for state in moving}),
        "update": draw.of("synchronous", "in_place"),
        "evaluate": draw.of(None, None, "random", {state: draw.of(*actions) for state in moving}),
        "policy": draw.of(None, "lookahead"),
        "ties": draw.of("any", "first", "last"),
    }


def random_table(draw, scale):
    states = [f"state {i}" for i in range(3 * scale)]
    transitions = []
    for state in states:
        for action in ("work", "rest"):
            tenths = draw.of(2, 3, 6, 10)
            ends = draw.rng.sample([*states, "end"], 2)
            transitions += [
                {"state": state, "action": action, "next": end, "probability": share / 10}
                | {"reward": draw.of(-7, -4, -2, 3, 5, 6, 9)}
                for end, share in zip(ends, (tenths, 10 - tenths), strict=True)
            ]
    is_reached = any(each["next"] == "end" for each in transitions)
    return {"transitions": transitions, "terminal": ["end"] * is_reached}


def random_grid(draw, scale):
    grid = [[f"r{i}c{j}" for j in range(3)] for i in range(1 + scale)]
    grid[0][2], grid[1][draw.of(0, 2)] = "goal", draw.of("wall", "pit")
    terminal = [name for name in ("goal", "pit") if any(name in row for row in grid)]
    return {
        "grid": grid,
        "terminal": terminal,
        "rewards": dict(zip(terminal, (draw.whole(5, 20), draw.whole(-9, -3)), strict=False)),
        "step_reward": draw.of(-1, -2, -0.5),
        "reward_on": draw.of("state", "entering", "exit"),
        "success": draw.of(0.7, 0.8, 1),
        "slip": draw.of("sideways", "stay", "back", "any_other"),
    }


def as_arrays(spec):
    """The states, the actions, and P and R by action, state and next state."""
    if "grid" in spec:
        return grid_arrays(spec)
    table = spec["transitions"]
    states = list(dict.fromkeys(each["state"] for each in table)) + spec["terminal"]
    actions = ["work", "rest"]
    p, r = np.zeros((2, len(actions), len(states), len(states)))
    for each in table:
        at = actions.index(each["action"]), states.index(each["state"]), states.index(each["next"])
        p[at], r[at] = each["probability"], each["reward"]
    return states, actions, p, r


def grid_arrays(spec):
    cells = {at: str(name) for at, name in np.ndenumerate(spec["grid"]) if name != "wall"}
    states = list(cells.values())
    p = np.zeros((4, len(states), len(states)))
    for a, intended in enumerate(DIRECTIONS.values()):
        cosines = {"sideways": [0], "back": [-1], "any_other": [0, -1], "stay": []}[spec["slip"]]
        slips = [way for way in DIRECTIONS.values() if np.dot(way, intended) in cosines] or [(0, 0)]
        chances = {way: (1 - spec["success"]) / len(slips) for way in slips}
        for s, at in enumerate(cells):
            for way, chance in (chances | {intended: spec["success"]}).items():
                p[a, s, states.index(cells.get(tuple(np.add(at, way)), states[s]))] += chance
    rewards = np.array([spec["rewards"].get(state, spec["step_reward"]) for state in states])
    r = rewards if spec["reward_on"] == "entering" else rewards[:, None]
    return states, list(DIRECTIONS), p, r + np.zeros_like(p)


@seeds
def test_value_iteration(seed):
    solved = Solved("value_iteration", seed)
    spec = solved.spec
    states, actions, p, r = as_arrays(spec)
    moving = [s for s, state in enumerate(states) if state not in spec["terminal"]]
    ends = np.array([spec.get("rewards", {}).get(state, 0) for state in states])
    ends *= spec.get("reward_on") != "entering"
    v = np.array([spec.get("initial", {}).get(state, 0) for state in states], float)
    v += ends * (spec.get("reward_on") == "state")

    def action_values(values):
        return (p * (r + spec["discount"] * values)).sum(axis=2).T

    for sweep in range(1, 1 + spec.get("sweeps", 3)):
        old, q = v.copy(), []
        for s in moving:
            q.append(action_values(v if spec["update"] == "in_place" else old)[s])
            if (policy := spec.get("evaluate")) == "random":
                v[s] = q[-1].mean()
            else:
                v[s] = q[-1][actions.index(policy[states[s]])] if policy else q[-1].max()
        v = np.where(ends, ends, v)
        solved.expect(f"{sweep}.{{}}.v", v[moving])
        if spec.get("evaluate") in (None, "random"):
            solved.expect(f"{sweep}.{{}}.q{{}}", q)
        if "tolerance" in spec:
            solved.expect(f"{sweep}.change", change := abs(v - old).max())
            if change < spec["tolerance"] - 1e-9:
                break
    assert f"{sweep + 1}.1.v" not in solved.values
    if "evaluate" in spec or "policy" in spec:
        solved.expect("policy.{}.q{}", q := action_values(v)[moving])
    for row, options in enumerate(q, 1):
        assert solved[f"policy.{row}.action"] == best(options, actions)[-(spec["ties"] == "last")]


def test_the_racing_car_after_berkeley_cs188():
    printed = entries("{}.{}.v", [["2", "1"], ["2.75", "1.75"]])
    printed |= entries("{}.{}.q{}", [[[1, 2], [1, -10]], [["2", "2.75"], ["1.75", "-10"]]])
    assert differences(exercise(RACING_CAR), printed) == []


def test_a_corridor_is_swept_until_nothing_changes():
    found = values(exercise(CORRIDOR, tolerance=0))
    assert [found[f"3.{row}.v"] for row in (1, 2, 3)] == ["1", "2", "4"]
    assert (found["2.stop"], found["3.stop"]) == ("no", "yes")


def test_either_of_two_tied_actions_is_right():
    corridor = exercise(CORRIDOR, sweeps=4)
    for action in ("left", "right"):
        assert grader.grade(corridor, key(corridor) | {"policy.1.action": action}).score == 1
    result = grader.grade(corridor, key(corridor) | {"policy.2.action": "left"})
    assert marked(result, "wrong") == ["policy.2.action"]


def test_without_sweeps_only_the_policy_is_asked():
    found = values(exercise(RACING_CAR, sweeps=0, initial={"cool": 2, "warm": 1}))
    assert list(found.values()) == ["2", "2.75", "fast", "1.75", "-10", "slow"]


def test_variants_keep_the_sign_of_each_reward():
    example = exercise(CORRIDOR, rewards={"exit": -4, "goal": 8}, variants={"seed": "s"})
    rewards = [grader.variant(example, student).spec.rewards for student in "abcdef"]
    assert all(each["exit"] < 0 < each["goal"] for each in rewards)
    assert len({tuple(each.values()) for each in rewards}) > 1


@pytest.mark.parametrize(
    ("base", "changes", "message"),
    [
        (RACING_CAR, {"transitions": None}, "the world is missing"),
        (RACING_CAR, {"terminal": None}, "nothing leaves 'overheated'"),
        (RACING_CAR, {"transitions": RACING_CAR["transitions"][2:]}, "add up to 0.5"),
        (RACING_CAR, {"step_reward": 1}, "the states have rewards too"),
        (RACING_CAR, {"success": 0.8}, "only to a 'grid'"),
        (RACING_CAR, {"evaluate": {"cool": "fast"}}, "no action for 'warm'"),
        (RACING_CAR, {"evaluate": {"cool": "fast", "warm": "slw"}}, "did you mean 'slow'"),
        (RACING_CAR, {"sweeps": 0, "policy": "none"}, "no policy to find"),
        (CORRIDOR, {"rewards": {"gaol": 1}}, "did you mean 'goal'"),
        (CORRIDOR, {"rewards": None}, "it has no rewards"),
        (CORRIDOR, {"grid": [["exit", "goal"], ["."]]}, "differ in length"),
        (CORRIDOR, {"grid": [["exit", "goal"]]}, "no square to move from"),
        (CORRIDOR, {"actions": ["jump"]}, "no direction"),
        (CORRIDOR, {"initial": {"goal": 1}}, "is terminal"),
    ],
)
def test_a_flawed_spec_is_refused(base, changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(base, **changes)


def test_the_random_policy_after_sutton_and_barto():
    grid = [["X", *"..."], list("...."), list("...."), [*"...", "Y"]]
    world = {"grid": grid, "terminal": ["X", "Y"], "step_reward": -1, "discount": 1}
    key = values(exercise({"model": "value_iteration"} | world, evaluate="random"))
    assert [key[f"2.{state}.v"] for state in (1, 2, 3)] == ["-1.75", "-2", "-2"]
