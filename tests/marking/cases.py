"""The lecture's exercise at three lengths, and ways to spoil its key."""

from tests.sheets import key, lecture

LECTURE = lecture()
KEY = key(LECTURE)
EIGHT_STEPS = lecture(epochs=2, epoch_error="none")
FOUR_STEPS = lecture(epochs=1, epoch_error="none")


def with_slips(sheet, ids):
    """Each of these values is further from zero, for no cause, and the slip is not carried."""
    far = {id: int(sheet[id]) + 100 + 37 * n for n, id in enumerate(ids)}
    return sheet | {id: value if int(sheet[id]) > 0 else -value for id, value in far.items()}


def sums(count):
    return [f"{epoch}.{t}.s" for epoch in (1, 2, 3) for t in (1, 2, 3, 4)][:count]


def only(sheet, ids):
    return {id: sheet[id] for id in ids}
