"""A simulated student, who works a perceptron or delta-rule exercise step by step."""

import random
from fractions import Fraction
from typing import NamedTuple

from tests.simulated.rounding import Habit, Rounder
from tests.simulated.sheet import Cell, Work
from tests.simulated.task import Task

# A wrong rule shows when it moves a number by this many units of the last place. Less than that
# could be rounding.
VISIBLE_UNITS = 5
NO_RULES = frozenset()


def work(spec, *, slips=None, rules=(), only_in=None, habit=None, stop_after=None, seed=0):
    """Work the exercise; with no options, this gives the key.

    `slips` maps ids to Slips. `rules` are wrong rules, followed throughout, or `only_in` one step
    such as "1.2". The student ends after epoch `stop_after`, whatever their numbers say. `seed`
    settles the choices of one who rounds inconsistently.
    """
    pen = _Pen(Task(spec), slips or {}, frozenset(rules), only_in, habit or Habit(), seed)
    student = _PerceptronStudent if pen.work.task.is_perceptron else _DeltaRuleStudent
    student(pen).run(stop_after)
    return pen.work


class _Number(NamedTuple):
    short: Fraction
    full: Fraction


class _Pen:
    """Writes values down, with the student's rounding and slips.

    A value comes as a function of the wrong rules in force. Calling it again without a rule tells
    whether that rule showed.
    """

    def __init__(self, task, slips, rules, only_in, habit, seed):
        self.work = Work(task)
        self.rounder = Rounder(task, habit)
        self.slips = slips
        self.rules = rules
        self.only_in = only_in
        self.carry = habit.carry
        self.rng = random.Random(seed)

    def number(self, at, calculate, before=None, signed=True):
        """Write a number. Returns what the work goes on from."""
        full, shows = self._calculate(at, calculate, self._differ_visibly)
        short = self.rounder.short(full)
        slip = self.slips.get(at)
        written = slip.number(short, signed) if slip else short
        copied = full == before and not slip
        self.work.cells[at] = Cell(at, written, full, copied=copied, shows=shows)
        return _Number(written, written) if slip and slip.carried else _Number(short, full)

    def decision(self, at, decide, choices):
        """Write a decision. Returns the one that the student acts on."""
        right, shows = self._calculate(at, decide, lambda a, b: a != b)
        slip = self.slips.get(at)
        written = slip.decision(right, choices) if slip else right
        self.work.cells[at] = Cell(at, written, right, decision=True, shows=shows)
        return written if slip and slip.carried else right

    def read(self, number, same_step=True):
        if self.carry == "mixed":
            return self.rng.choice(number)
        if self.carry == "calculator" or (self.carry == "step" and same_step):
            return number.full
        return number.short

    def _calculate(self, at, calculate, differ):
        in_force = self.only_in in (None, at.rpartition(".")[0])
        rules = self.rules if in_force else NO_RULES
        value = calculate(rules)
        # Two wrong rules may cancel, and then neither shows.
        if not rules or not differ(value, calculate(NO_RULES)):
            return value, NO_RULES
        return value, frozenset(r for r in rules if differ(value, calculate(rules - {r})))

    def _differ_visibly(self, a, b):
        return abs(a - b) >= VISIBLE_UNITS * self.rounder.unit(a)


class _Student:
    """The course of the work, which both models share."""

    def __init__(self, pen):
        self.pen = pen
        self.task = pen.work.task
        self.rounder = pen.rounder
        self.weights = {name: _Number(w, w) for name, w in self.task.weights.items()}

    def run(self, stop_after):
        for epoch in range(1, self.task.max_epochs + 1):
            self.pen.work.epochs = epoch
            losses, changed = self.train(epoch)
            error = self.epoch_error(epoch, losses)
            last = epoch in (self.task.max_epochs, stop_after)
            stops = self.task.decides_stop and self.stops(epoch, error, changed, last)
            if stops or last:
                break
        for name, w in self.read_weights().items():
            self.weights[name] = self.pen.number(f"final.{name}", lambda _, w=w: w)
        for i, x in enumerate(self.task.points, 1):
            self.classify(f"classify.{i}", x)

    def train(self, epoch):
        first_weights = self.read_weights()
        losses, pending, changed = [], [], False
        for t, (x, target) in enumerate(self.task.samples, 1):
            place = f"{epoch}.{t}"
            s = self.net_input(f"{place}.s", x, first_weights)
            loss, factors = self.respond(place, s, target)
            losses.append(loss)
            pending.append((x, factors))
            if self.task.batch and t < len(self.task.samples):
                self.update(place, [])
            else:
                changed |= self.update(place, pending)
                pending = []
        return losses, changed

    def read_weights(self):
        return {name: self.pen.read(w, same_step=False) for name, w in self.weights.items()}

    def net_input(self, at, x, first_weights=None):
        current = self.read_weights()

        def calculate(rules):
            weights = first_weights if first_weights and "stale_weights" in rules else current
            return sum(
                self.rounder.term(w * x[name])
                for name, w in weights.items()
                if name != "b" or "bias_left_out" not in rules
            )

        return self.pen.read(self.pen.number(at, calculate))

    def update(self, place, pending):
        """Add the corrections for the pending samples. Returns whether a weight changed."""
        changed = False
        for name, old in self.read_weights().items():

            def calculate(rules, name=name, old=old):
                return old + sum(self.correction(name, x, f(rules), rules) for x, f in pending)

            self.weights[name] = self.pen.number(f"{place}.{name}", calculate, before=old)
            changed |= self.weights[name].full != old
        return changed

    def correction(self, name, x, factors, rules):
        if not factors["error"]:
            return 0
        if name == "b" and (not self.task.trains_bias or "bias_not_updated" in rules):
            return 0
        rate = 1 if "rate_left_out" in rules else self.task.rate
        given = 1 if "input_left_out" in rules and name != "b" else x[name]
        amount = self.rounder.correction({"rate": rate, "input": given, **factors})
        return -amount if "update_sign" in rules else amount

    def epoch_error(self, epoch, losses):
        if self.task.epoch_error == "none":
            return None
        if self.task.epoch_error == "final_weights":
            losses = [
                self.check(f"{epoch}.{t}", self.net_input(f"{epoch}.{t}.check_s", x), target)
                for t, (x, target) in enumerate(self.task.samples, 1)
            ]
        return self.pen.read(self.pen.number(f"{epoch}.error", lambda _: sum(losses), signed=False))

    def stops(self, epoch, error, changed, last):
        learnt = not changed if error is None else error == 0 or error < self.task.tolerance
        answer = "yes" if learnt or last else "no"
        return self.pen.decision(f"{epoch}.stop", lambda _: answer, ["yes", "no"]) == "yes"


class _PerceptronStudent(_Student):
    def output(self, at, s):
        def decide(rules):
            y = self.task.step(s)
            return self.task.low + 1 - y if s == 0 and "at_zero" in rules else y

        return self.pen.decision(at, decide, self.task.outputs)

    def respond(self, place, s, target):
        """The sample's share of the error, and its correction's factors under given rules."""
        y = self.output(f"{place}.y", s)

        def factors(rules):
            rule = self.task.rule
            if "other_rule" in rules:
                rule = "error" if rule == "target" else "target"
            if rule == "target":
                return {"error": target if y != target or "update_always" in rules else 0}
            return {"error": (target - y) / (2 if rule == "half_error" else 1)}

        return abs(target - y), factors

    def check(self, place, s, target):
        return abs(target - self.output(f"{place}.check_y", s))

    def classify(self, place, x):
        y = self.output(f"{place}.y", self.net_input(f"{place}.s", x))
        if classes := self.task.classes:
            self.pen.decision(f"{place}.class", lambda _: classes[0 if y == 1 else 1], classes)


class _DeltaRuleStudent(_Student):
    def output(self, at, s):
        if self.task.activation == "linear":
            return s
        return self.pen.read(self.pen.number(at, lambda _: self.task.squash(s)))

    def respond(self, place, s, target):
        """The sample's share of the error, and its correction's factors under given rules."""
        y = self.output(f"{place}.y", s)

        def calculate(rules):
            thresholded = 1 if s >= 0 else -1
            return target - (thresholded if "other_rule" in rules else y)

        e = self.pen.number(f"{place}.e", calculate)
        factors = {"error": self.pen.read(e)}
        if self.task.activation != "linear":
            factors["slope"] = self.task.slope(y)
        return self.rounder.term(self.pen.read(e, same_step=False) ** 2), lambda _: factors

    def check(self, place, s, target):
        return self.rounder.term((target - self.output(f"{place}.check_y", s)) ** 2)
