"""Small exercises, ways to spoil their keys, and ways to look at a result."""

from grader.engine import reasons
from tests.sheets import ADALINE, exercise, key, lecture

LECTURE = lecture()
KEY = key(LECTURE)
EIGHT_STEPS = lecture(epochs=2, epoch_error="none")
FOUR_STEPS = lecture(epochs=1, epoch_error="none")
FOUR_SAMPLES = ADALINE | {
    "samples": [
        {"x": [1, 2], "target": 1},
        {"x": [2, -1], "target": -1},
        {"x": [-1, 1], "target": 1},
        {"x": [1, 1], "target": -1},
    ],
    "weights": [0.13, 0.27],
}


def one_input(*samples, weight, **keys):
    rows = [{"x": [x], "target": target} for x, target in samples]
    keys = {"bias": None, "epochs": 1, "epoch_error": "none"} | keys
    return lecture(samples=rows, weights=[weight], **keys)


def one_sum(x, weights, bias, **keys):
    keys |= {"epochs": 1, "epoch_error": "none"}
    return lecture(samples=[{"x": x, "target": 1}], weights=weights, bias=bias, **keys)


def adaline(*samples, weights, **keys):
    """Each sample is its inputs and then its target. η is 0.1, and there is no bias."""
    rows = [{"x": x, "target": target} for *x, target in samples]
    return exercise(ADALINE, samples=rows, weights=weights, **{"bias": None} | keys)


def step(place, **values):
    return {f"{place}.{name}": value for name, value in values.items()}


def with_slips(sheet, ids):
    """Each of these values is further from zero, for no cause, and the slip is not carried."""
    far = {id: int(sheet[id]) + 100 + 37 * n for n, id in enumerate(ids)}
    return sheet | {id: value if int(sheet[id]) > 0 else -value for id, value in far.items()}


def sums(count):
    return [f"{epoch}.{t}.s" for epoch in (1, 2, 3) for t in (1, 2, 3, 4)][:count]


def only(sheet, ids):
    return {id: sheet[id] for id in ids}


def verdict(result, id):
    return next((mark.verdict for mark in result.marks if mark.id == id), None)


def lost(result, why):
    tallies = (item.tally for item in result.items if item.tally)
    return [each.line.id for tally in tallies for loss, each in tally.lost if loss is why]


def codes(result):
    return [mistake.code for mistake in result.mistakes]


def looks_invented(result):
    return reasons.TOO_LITTLE_CALCULATION in result.review_reasons and result.score <= 0.2
