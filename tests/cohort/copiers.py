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
PLANTED = 10
RARE = 0.01  # of the class may have a planted wrong value too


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
    """Planted pairs with rare slips, flagged and in all; then the honest ones flagged."""
    rng, (counts, skew) = Random(seed), CLASSES[kind]
    ids = [e.id for e in exercise.key.events if e.asked and e.line.cell.kind.is_number]
    weights = [1 / rank**skew for rank in rng.sample(range(1, len(ids) + 1), len(ids))]
    sheets, slips = [], []
    while len(sheets) < 2 * PLANTED:
        sheet = _sheet(exercise, rng, own := rng.sample(ids, 2), _rare)
        if len(grader.grade(exercise, sheet).mistakes) == 2:
            sheets += [sheet, sheet]
            slips.append([(id, sheet.get(id)) for id in own])
    while len(sheets) < size:
        rules = rng.sample(exercise.wrong_rules[:3], rng.random() < 0.15)
        own = rng.choices(ids, weights, k=rng.choice(counts))
        sheets.append(_sheet(exercise, rng, own, _common, rules))
    tasks = {n: summary_of(grader.grade(exercise, s), "en").tasks for n, s in enumerate(sheets)}
    flagged = {pair for group in groups_in(tasks) for pair in combinations(group.keys, 2)}
    planted = {(2 * n, 2 * n + 1) for n in range(PLANTED)}
    rare = {
        (2 * n, 2 * n + 1)
        for n, own in enumerate(slips)
        if all(sum(s.get(id) == value for s in sheets) <= 2 + RARE * size for id, value in own)
    }
    return len(flagged & rare), len(rare), len(flagged - planted)
