"""Simulated students against the marker: one function for each figure.

Each takes a seed and a count, and returns a Figure.
"""

import functools
import itertools
import math
import random
from fractions import Fraction

import grader
from tests.simulated.exercises import (
    random_adaline,
    random_delta_rule,
    random_exercise,
    random_perceptron,
    to_yaml,
)
from tests.simulated.figure import Case, Figure
from tests.simulated.lazy import STRATEGIES, lazy_answers
from tests.simulated.rounding import CARRIES, HONEST_HABITS, MODES, Habit
from tests.simulated.slips import Slip, random_slip, slip_places
from tests.simulated.student import work
from tests.simulated.wrong_rules import DELTA_RULES, PERCEPTRON_RULES, possible_rules

LOWEST_SCORE_WITH_ONE_SLIP = 0.85
HIGHEST_LAZY_SCORE = 0.2
FLOAT_NOISE = 1e-9
MAX_DRAWS_PER_CASE = 2000
OPTIONAL_VALUES = ("unchanged", "stop", "final")

# Each gives an `ask` list from the names of the exercise's weights.
ASKS = {
    "weights": lambda weights: [*weights],
    "sums": lambda weights: ["s"],
    "sums_and_weights": lambda weights: ["s", *weights],
    "weights_and_error": lambda weights: [*weights, "error"],
    "final_weights": lambda weights: [f"final.{name}" for name in weights],
}


class _UnsuitableError(Exception):
    """The exercise that was drawn cannot show what the trial measures."""


def _require(condition):
    if not condition:
        raise _UnsuitableError


class _Graded:
    def __init__(self, spec, answers, story):
        self.spec, self.answers, self.story = spec, answers, story
        self.exercise = _load(spec)
        self.result = grader.grade(self.exercise, answers)
        self.score = self.result.score
        self.wrong = sorted(mark.id for mark in self.result.marks if mark.verdict == "wrong")
        self.mistakes = [(mistake.kind, mistake.code) for mistake in self.result.mistakes]
        self.misconceptions = {code for kind, code in self.mistakes if kind == "misconception"}
        self.has_full_marks = self.score == 1 and not self.wrong and not self.mistakes

    def case(self):
        outcome = f"{self.result.status}, score {self.score}, wrong {self.wrong}, {self.mistakes}"
        return Case(self.spec, self.answers, f"{self.story} -> {outcome}")


def _load(spec):
    try:
        return grader.loads(to_yaml(spec))
    except grader.InputError as error:
        # A run may diverge, and `ask` may leave nothing to calculate. Any other refusal is a fault.
        if spec["model"] == "perceptron" and "ask" not in spec:
            raise
        raise _UnsuitableError from error


def _suitable(draw):
    for _ in range(MAX_DRAWS_PER_CASE):
        try:
            return draw()
        except _UnsuitableError as error:
            last = error
    raise RuntimeError("no exercise suits this trial") from last


def _trial(one_case):
    """Turn `one_case(rng, number, ...)` into `trial(seed, count, ...)`.

    `one_case` returns the graded sheet, and whether it was marked as it should be.
    """

    def trial(seed, count, **options):
        rng = random.Random(f"{one_case.__name__} {seed}")
        figure = Figure(count)
        for number in range(count):
            graded, passed = _suitable(functools.partial(one_case, rng, number, **options))
            figure.scores.append(graded.score)
            if not passed:
                figure.failures.append(graded.case())
        return figure

    trial.__name__, trial.__doc__ = one_case.__name__, one_case.__doc__
    return trial


def _slipped(rng, spec, places=None, slip=None, **options):
    """The work of a student who slips once, and {id: slip}."""
    key = work(spec)
    places = [at for at in slip_places(key, key) if places is None or at in places]
    _require(places)
    slips = {rng.choice(places): slip or random_slip(rng, key.task)}
    return work(spec, slips=slips, **options), slips


def _misled(spec, rules):
    """The work of a student whose wrong rules each show in two steps or more."""
    key = work(spec)
    _require(set(rules) <= set(possible_rules(key.task)))
    sheet = work(spec, rules=rules)
    _require(all(len(sheet.steps_showing(rule, key)) >= 2 for rule in rules))
    return sheet


def _asking(spec, ask):
    key = work(spec)
    _require(ask != "weights_and_error" or key.task.epoch_error != "none")
    return spec | {"ask": ASKS[ask](key.task.weights)}


# The key and the blank sheet


@_trial
def key_agrees(rng, number):
    """The product's solution has the simulated student's ids and values, and it scores 1."""
    spec = random_exercise(rng)
    cells = work(spec).cells
    events = [e for e in grader.solve(_load(spec)).events if e.id != "final.boundary"]
    solution = {event.id: event.value for event in events}

    def agrees(at):
        if at not in cells or at not in solution:
            return False
        if isinstance(cells[at].full, str):
            return solution[at] == cells[at].full
        return math.isclose(Fraction(solution[at]), cells[at].full, abs_tol=FLOAT_NOISE)

    differences = [at for at in cells | solution if not agrees(at)]
    graded = _Graded(spec, solution, f"the solution, which differs at {differences}")
    return graded, graded.has_full_marks and not differences


@_trial
def right_work(rng, number):
    """Right work scores 1, with or without the values that may be left out."""
    spec = random_exercise(rng)
    key = work(spec)
    leave_out = [kind for kind in OPTIONAL_VALUES if rng.random() < 0.5]
    graded = _Graded(spec, key.answers(leave_out), f"right, without {leave_out}")
    return graded, graded.has_full_marks and graded.result.status == "graded"


@_trial
def blank_sheet(rng, number):
    graded = _Graded(random_exercise(rng), {}, "blank")
    return graded, graded.score == 0


# Slips


@_trial
def one_slip(rng, number, draw=random_perceptron, leave_out=()):
    """One slip is one wrong value, at its place."""
    spec = draw(rng)
    sheet, slips = _slipped(rng, spec, places=work(spec).answers(leave_out))
    graded = _Graded(spec, sheet.answers(leave_out), slips)
    return graded, graded.wrong == list(slips)


@_trial
def slip_that_changes_the_length(rng, number):
    """As `one_slip`, where the slip adds or saves an epoch. Some stop at the key's length."""
    spec = random_perceptron(rng)
    key = work(spec)
    _require(key.task.decides_stop)
    for at in rng.sample(places := slip_places(key, key), min(len(places), 8)):
        slips = {at: random_slip(rng, key.task)}
        if (sheet := work(spec, slips=slips)).epochs != key.epochs:
            break
    _require(sheet.epochs != key.epochs)
    if not at.endswith(".stop") and rng.random() < 0.3:
        sheet = work(spec, slips=slips, stop_after=key.epochs)
    graded = _Graded(spec, sheet.answers(), slips)
    return graded, graded.wrong == [at]


@_trial
def two_slips(rng, number):
    """Two slips are two wrong values, at their places."""
    spec = random_perceptron(rng)
    key = work(spec)
    sheet, slips = _slipped(rng, spec)
    # The second is on the path that the first leads to, so that both are sure to be written.
    written = list(sheet.cells)
    after_first = set(written[written.index(*slips) + 1 :])
    later = [at for at in slip_places(sheet, key) if at in after_first]
    _require(later)
    slips[rng.choice(later)] = random_slip(rng, key.task)
    graded = _Graded(spec, work(spec, slips=slips).answers(), slips)
    return graded, graded.wrong == sorted(slips)


@_trial
def one_slip_score(rng, number):
    """On four samples and two epochs, one slip costs something, but at most 0.15."""
    spec = random_exercise(rng, samples=4, epochs=2)
    sheet, slips = _slipped(rng, spec)
    graded = _Graded(spec, sheet.answers(), slips)
    return graded, LOWEST_SCORE_WITH_ONE_SLIP - FLOAT_NOISE <= graded.score < 1


# The score


@_trial
def lazy_sheet(rng, number, strategy=None):
    """A sheet that took no calculation scores at most 0.2. By default, each strategy in turn."""
    strategy = strategy or list(STRATEGIES)[number % len(STRATEGIES)]
    spec = random_exercise(rng, samples=4)
    key = work(spec)
    # Where the first weights are all but right, copying them is most of the right answer.
    _require(len(key.update_steps()) >= 2)
    epochs = rng.choice([1, None]) if key.task.decides_stop else None
    graded = _Graded(spec, lazy_answers(strategy, key, rng, epochs), strategy)
    return graded, graded.score <= HIGHEST_LAZY_SCORE + FLOAT_NOISE


@_trial
def items_add_up(rng, number):
    """The explained items add up to the score, on every kind of sheet."""
    spec = random_exercise(rng)
    key = work(spec)
    answers = key.answers()
    kind = ("right", "slip", "wrong rule", "lazy", "unfinished")[number % 5]
    if kind == "slip":
        answers = _slipped(rng, spec)[0].answers()
    elif kind == "wrong rule":
        answers = work(spec, rules=[rng.choice(possible_rules(key.task))]).answers()
    elif kind == "lazy":
        answers = lazy_answers(rng.choice(list(STRATEGIES)), key, rng)
    elif kind == "unfinished":
        answers = dict(itertools.islice(answers.items(), rng.randrange(len(answers))))
    graded = _Graded(spec, answers, kind)
    total = sum(item.amount for item in graded.result.items)
    return graded, 0 <= graded.score <= 1 and abs(total - graded.score) < 1e-6


# Rounding


@_trial
def honest_rounding(rng, number, draw=random_adaline, habits=HONEST_HABITS):
    """Each honest habit, in turn, scores 1."""
    spec = draw(rng)
    habit = habits[number % len(habits)]
    graded = _Graded(spec, work(spec, habit=habit, seed=rng.random()).answers(), habit)
    return graded, graded.has_full_marks


@_trial
def slip_among_rounding(rng, number):
    """On ADALINE at two decimals, a slip of 0.12 is the one wrong value, whatever the habit."""
    spec = random_adaline(rng)
    habit = rng.choice([habit for habit in HONEST_HABITS if not habit.extra_places])
    slip = Slip(Fraction(rng.choice([-12, 12]), 100), carried=rng.random() < 0.5)
    sheet, slips = _slipped(rng, spec, slip=slip, habit=habit, seed=rng.random())
    graded = _Graded(spec, sheet.answers(), f"{habit}, {slips}")
    return graded, graded.wrong == list(slips)


@_trial
def too_coarse(rng, number):
    """Two or three decimals throughout, where four are asked, are charged as one slip."""
    spec = random_delta_rule(rng, samples=4, epochs=2, decimals=4)
    habit = Habit(rng.choice(MODES), rng.choice(CARRIES), extra_places=rng.choice([-1, -2]))
    sheet = work(spec, habit=habit, seed=rng.random())
    # Values that are short by nature do not tell how they were rounded.
    lost = [abs(cell.value - cell.full) for cell in sheet.cells.values()]
    _require(sum(amount > Fraction(3, 10_000) for amount in lost) >= 4)
    graded = _Graded(spec, sheet.answers(), habit)
    charged_once = LOWEST_SCORE_WITH_ONE_SLIP - FLOAT_NOISE <= graded.score < 1
    return graded, charged_once and graded.mistakes == [("slip", "too_coarse")]


# Values that are not asked for


@_trial
def asked_values_only(rng, number, ask=None):
    """Honest work scores 1 when only the asked values are written."""
    spec = _asking(random_exercise(rng), ask or rng.choice(list(ASKS)))
    habit = rng.choice(HONEST_HABITS)
    sheet = work(spec, habit=habit, seed=rng.random())
    graded = _Graded(spec, sheet.answers(ask=spec["ask"]), habit)
    return graded, graded.has_full_marks


@_trial
def slip_in_asked_value(rng, number, ask=None):
    """A slip is followed across the unwritten values, and stays one wrong value."""
    spec = _asking(random_perceptron(rng), ask or rng.choice(list(ASKS)))
    sheet, slips = _slipped(rng, spec, places=work(spec).answers(ask=spec["ask"]))
    graded = _Graded(spec, sheet.answers(ask=spec["ask"]), slips)
    return graded, graded.wrong == list(slips)


@_trial
def slip_in_unasked_value(rng, number):
    """With only weights asked, a wrong output is charged in its own step and nowhere later."""
    spec = _asking(random_perceptron(rng), "weights")
    key = work(spec)
    outputs = [at for at, cell in key.cells.items() if cell.in_step and cell.name == "y"]
    sheet, slips = _slipped(rng, spec, places=outputs, slip=Slip())
    step = sheet.cells[next(iter(slips))].place
    weights = [f"{step}.{name}" for name in key.task.weights]
    _require(any(sheet.cells[at].value != key.cells[at].value for at in weights))
    graded = _Graded(spec, sheet.answers(ask=spec["ask"]), slips)
    return graded, graded.score < 1 and set(graded.wrong) <= {*weights, *slips}


# Diagnosis


@_trial
def wrong_rule_named(rng, number):
    """A wrong rule that shows in two steps or more is named. Each model's rules come in turn."""
    turns = [(random_perceptron, rule) for rule in PERCEPTRON_RULES]
    turns += [(random_delta_rule, rule) for rule in DELTA_RULES]
    draw, rule = turns[number % len(turns)]
    spec = draw(rng)
    graded = _Graded(spec, _misled(spec, [rule]).answers(), rule)
    return graded, rule in graded.misconceptions


@_trial
def pair_of_rules_named(rng, number):
    """Two wrong rules that each show in two steps or more are both named."""
    spec = random_exercise(rng)
    rules = rng.sample(possible_rules(work(spec).task), 2)
    graded = _Graded(spec, _misled(spec, rules).answers(), rules)
    return graded, set(rules) <= graded.misconceptions


@_trial
def lone_slip_is_no_misconception(rng, number):
    spec = random_exercise(rng)
    sheet, slips = _slipped(rng, spec)
    graded = _Graded(spec, sheet.answers(), slips)
    return graded, not graded.misconceptions


@_trial
def one_reversed_update_is_no_misconception(rng, number):
    spec = random_exercise(rng)
    key = work(spec)
    _require(key.update_steps())
    step = rng.choice(key.update_steps())
    sheet = work(spec, rules=["update_sign"], only_in=step)
    _require(sheet.steps_showing("update_sign", key))
    graded = _Graded(spec, sheet.answers(), f"update_sign in {step}")
    return graded, not graded.misconceptions
