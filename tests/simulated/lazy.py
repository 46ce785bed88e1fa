"""Sheets that took no calculation.

A strategy fills one cell from what the exercise itself prints, or returns None to leave it empty.
"""

from fractions import Fraction

from tests.simulated.rounding import as_text

SUMS = ("s", "check_s")
OUTPUTS = ("y", "check_y")


def lazy_answers(strategy, key, rng, epochs=None):
    """Fill in `epochs` epochs and stop: by default, luckily, just as many as the key has."""
    epochs = epochs or key.epochs
    answers = {}
    for at, cell in key.cells.items():
        if cell.epoch and cell.epoch > epochs:
            continue
        if cell.name == "stop":
            value = "yes" if cell.epoch == epochs else "no"
        elif cell.name == "class":
            value = key.task.classes[0]
        else:
            value = STRATEGIES[strategy](_Blank(key.task, cell, answers), rng)
        if value is not None:
            answers[at] = as_text(value)
    return answers


class _Blank:
    """An empty cell, with what can be seen from it. Its right value is not among that."""

    def __init__(self, task, cell, answers):
        self.task = task
        self.name = cell.name
        self.is_decision = cell.decision
        self.is_weight = cell.name in task.weights
        sample = int(cell.place.partition(".")[2]) - 1 if cell.in_step else -1
        self.x, self.target = task.samples[sample]
        self.side = 1 if self.target == 1 else -1
        self.sum_beside = answers.get(f"{cell.place}.{cell.name.removesuffix('y')}s")


def zeros(blank, rng):
    return 0


def ones(blank, rng):
    return 1


def zeros_with_targets(blank, rng):
    return blank.target if blank.name in OUTPUTS else 0


def zeros_that_agree(blank, rng):
    """Zero weights and sums, with the outputs and errors that a sum of 0 gives."""
    y = blank.task.at_zero if blank.task.is_perceptron else blank.task.squash(0)
    if blank.name == "e":
        return blank.target - y
    return y if blank.name in OUTPUTS else 0


def zero_weights_and_ones(blank, rng):
    return 0 if blank.is_weight else 1


def targets_everywhere(blank, rng):
    """Claims that the first weights give each target exactly, so nothing needs to change."""
    if blank.is_weight:
        return blank.task.weights[blank.name]
    return blank.target if blank.name in SUMS + OUTPUTS else 0


def invented_sums(blank, rng):
    """The first weights repeated, beside sums on the right side of 0."""
    if blank.name in SUMS:
        return blank.side * rng.randint(2, 9)
    return targets_everywhere(blank, rng)


def first_weights_only(blank, rng):
    return blank.task.weights.get(blank.name)


def targets_only(blank, rng):
    return blank.target if blank.name in OUTPUTS else None


def inputs_as_weights(blank, rng):
    return blank.x[blank.name] if blank.is_weight else invented_sums(blank, rng)


def random_numbers(blank, rng):
    if blank.is_decision:
        return rng.choice(blank.task.outputs)
    if blank.task.is_perceptron:
        return rng.randint(-9, 9)
    return Fraction(rng.randint(-150, 150), 100)


def random_sums_with_their_outputs(blank, rng):
    """Random numbers, but each step output is read off the sign of the sum beside it."""
    if blank.is_decision:
        return blank.task.step(Fraction(blank.sum_beside))
    return random_numbers(blank, rng)


STRATEGIES = {
    strategy.__name__: strategy
    for strategy in (
        zeros,
        ones,
        zeros_with_targets,
        zeros_that_agree,
        zero_weights_and_ones,
        targets_everywhere,
        invented_sums,
        first_weights_only,
        targets_only,
        inputs_as_weights,
        random_numbers,
        random_sums_with_their_outputs,
    )
}
