"""Mistakes that happen once."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Slip:
    """A number is written `by` too high; a decision is written as another one.

    `form` may also be "sign" or "point" (ten times too large). These leave 0 as it is, so there
    `by` is added instead. A slip that is not `carried` is written, but the work goes on from the
    right value.
    """

    by: Fraction = Fraction(1)
    carried: bool = True
    form: str = "offset"

    def number(self, right, signed=True):
        wrong = right + self.by
        if right and self.form != "offset":
            wrong = right * {"sign": -1, "point": 10}[self.form]
        # Nobody writes a negative sum of squares or of absolute values.
        return wrong if signed or wrong >= 0 else right + abs(self.by)

    def decision(self, right, choices):
        others = [choice for choice in choices if choice != right]
        return others[-1 if self.by > 0 else 0]


def random_slip(rng, task):
    """A slip too large to pass for rounding."""
    carried = rng.random() < 0.5
    sign = rng.choice([-1, 1])
    if not task.is_perceptron:
        return Slip(sign * Fraction(rng.choice([5, 7, 10]), 10), carried)
    form = rng.choice(["offset", "offset", "sign", "point"])
    return Slip(sign * Fraction(rng.choice([1, 2, 3, 10])), carried, form)


def slip_places(work, key):
    """The ids in `work` at which a different value would be a mistake that counts."""

    def may_go_either_way(cell):
        at_key_length = cell.epoch == key.epochs and cell.value == "no"
        return cell.name == "stop" and (cell.epoch == work.task.max_epochs or at_key_length)

    return [
        at for at, cell in work.cells.items() if at in key.cells and not may_go_either_way(cell)
    ]
