"""The skills' shares, as whole weights or as numbers of checkpoints."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count

from grader.engine.numbers import ONE, ZERO, Number, rounded
from grader.rendering.quizzes.gaps import Gap
from grader.specs.exercise import Exercise

NEAR_ENOUGH = Number(1, 100)


def whole_weights(exercise: Exercise, gaps: Sequence[Gap]) -> Mapping[str, int]:
    """A gap's weight, by its skill: the least that bring each skill near to its share."""
    shares, sizes = _shares(exercise, gaps), Counter(gap.skill for gap in gaps)

    def weights_for(total: int) -> dict[str, int]:
        return {s: max(1, int(rounded(total * shares[s] / sizes[s], ONE))) for s in sizes}

    def fits(weights: Mapping[str, int]) -> bool:
        total = sum(weights[s] * sizes[s] for s in sizes)
        errors = (Number(weights[s] * sizes[s], total) - shares[s] for s in sizes)
        return all(abs(error) <= NEAR_ENOUGH for error in errors)

    return next(filter(fits, map(weights_for, count(len(gaps)))))


def checkpoints(exercise: Exercise, gaps: Sequence[Gap], most: int) -> list[Gap]:
    """Gaps of equal worth: of each skill as many as its share, spread evenly up to its last."""
    shares, taken = _shares(exercise, gaps), Counter[str]()
    own = {skill: [i for i, gap in enumerate(gaps) if gap.skill == skill] for skill in shares}
    for _ in range(min(most, len(gaps))):
        left = [skill for skill in own if taken[skill] < len(own[skill])]
        taken[max(left, key=lambda skill: shares[skill] / (2 * taken[skill] + 1))] += 1
    chosen = [
        own[skill][len(own[skill]) * (step + 1) // number - 1]
        for skill, number in taken.items()
        for step in range(number)
    ]
    return [gaps[index] for index in sorted(chosen)]


def _shares(exercise: Exercise, gaps: Sequence[Gap]) -> dict[str, Number]:
    shares = {gap.skill: exercise.shares[gap.skill] for gap in gaps}
    whole = sum(shares.values(), ZERO)
    return {s: share / whole if whole else Number(1, len(shares)) for s, share in shares.items()}
