"""Q-learning, against numpy."""

import numpy as np

from tests.models.checks import Solved, number, seeds


def random_spec(draw, scale):
    moves = [
        {
            "state": draw.of(*"ABC"),
            "action": draw.of("up", "down"),
            "reward": r,
            "next": draw.of(*"ABCD"),
        }
        for r in draw.point(6 * scale, 9)
    ]
    return {
        "moves": moves,
        "q": {state: {"up": draw.whole(0, 5), "down": draw.whole(0, 5)} for state in "ABC"},
        "terminal": ["D"],
        "discount": draw.of(0.5, 0.9),
        "learning_rate": draw.of(None, 0.5, 0.1),
    }


@seeds
def test_q_learning(seed):
    key = Solved("q_learning", seed)
    spec, actions = key.spec, ["up", "down"]
    q = {state: np.array([row[a] for a in actions], float) for state, row in spec["q"].items()}
    for t, move in enumerate(spec["moves"], 1):
        target = move["reward"] + spec["discount"] * q.get(move["next"], np.zeros(1)).max()
        rate, row, a = spec.get("learning_rate", 1), q[move["state"]], actions.index(move["action"])
        row[a] = (1 - rate) * row[a] + rate * target
        assert abs(number(key[f"1.{t}.q"]) - row[a]) < 1e-9
    for n, state in enumerate(sorted({move["state"] for move in spec["moves"]}), 1):
        assert q[state][actions.index(key[f"policy.{n}.action"])] > q[state].max() - 1e-9
