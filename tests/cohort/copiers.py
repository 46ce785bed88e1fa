"""Simulated classes with planted copies, marked without files."""

from itertools import combinations
from random import Random

import grader
from grader.cohort.shared_slips import groups_in
from grader.engine.numbers import Number
from grader.jobs.summarising import summary_of
from tests.contract.student import Student

# How many slips an honest student makes, and how unevenly the slips fall on the sheet.
CLASSES = {
    "careful": ((0, 0, 0, 1, 1, 2), 0),
    "careless": ((0, 1, 2, 2, 3, 4), 0),
    "with hard steps": ((0, 1, 1, 2, 2, 3), 1),
}
PLANTED = 5


def _common(rng):
    how, by = rng.choice(("sign", "sign", "off", "off", "tenfold")), rng.choice((-2, -1, 1, 2, 10))
    return lambda value, _: {"sign": -value, "tenfold": 10 * value}.get(how) or value + by


def _rare(rng):
    by = Number(rng.choice((-1, 1)) * rng.randint(3, 9))
    return lambda value, _: value + by


def _sheet(exercise, rng, ids, slip, rules=()):
    slips = {id: slip(rng) for id in ids}
    student = Student(exercise, slips=slips, carries=rng.random() < 0.5, rules=rules).work()
    heads = {event.id.partition(".")[0] for event in exercise.key.events}
    return {id: v for id, v in student.answers.items() if id.partition(".")[0] in heads}


def trial(exercise, kind, seed, size=300):
    """The planted pairs that are flagged, those that were planted, and the honest ones flagged."""
    rng, (counts, skew) = Random(seed), CLASSES[kind]
    ids = [e.id for e in exercise.key.events if e.asked and e.line.cell.kind.is_number]
    weights = [1 / rank**skew for rank in rng.sample(range(1, len(ids) + 1), len(ids))]
    sheets = []
    while len(sheets) < 2 * PLANTED:
        sheet = _sheet(exercise, rng, rng.sample(ids, 2), _rare)
        sheets += [sheet, sheet] * (len(grader.grade(exercise, sheet).mistakes) == 2)
    while len(sheets) < size:
        rules = rng.sample(exercise.wrong_rules[:3], rng.random() < 0.15)
        own = rng.choices(ids, weights, k=rng.choice(counts))
        sheets.append(_sheet(exercise, rng, own, _common, rules))
    tasks = {n: summary_of(grader.grade(exercise, s), "en").tasks for n, s in enumerate(sheets)}
    flagged = {pair for group in groups_in(tasks) for pair in combinations(group.keys, 2)}
    planted = {(2 * n, 2 * n + 1) for n in range(PLANTED)}
    return len(flagged & planted), PLANTED, len(flagged - planted)
