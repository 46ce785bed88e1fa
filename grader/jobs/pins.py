"""An override holds for the work that it first met: not for a later hand-in, or next week's."""

from collections.abc import Iterator, Mapping

from grader.cohort.last_run import LastRun, Pin
from grader.cohort.overrides import OCCASION, Override
from grader.jobs.hand_ins import HandIn
from grader.jobs.marked_class import MarkedClass

MOST_COMPANY = 50


def pinned(overrides: Mapping[str, Override], before: LastRun | None) -> dict[str, Override]:
    pins = before.pins if before else {}
    return {
        name: each._replace(work=each.work or pins[each.entry].work) if each.entry in pins else each
        for name, each in overrides.items()
    }


def from_another_class(marked: MarkedClass) -> Iterator[tuple[str, HandIn]]:
    """Marks for work on paper, when none of the work that stood beside it is here."""
    pins, works = marked.before.pins if marked.before else {}, set(_works(marked))
    for key, hand_in in marked.intake.hand_ins.items():
        pin = pins.get(hand_in.override.entry)
        if pin and pin.company and works.isdisjoint(pin.company):
            stale, occasion = hand_in.override._replace(work="another"), min(works, default="")[-4:]
            yield key, hand_in._replace(override=stale, occasion=OCCASION + occasion)


def to_keep(marked: MarkedClass) -> dict[str, Pin]:
    """A pin lasts as long as its entry, whether or not this run has used that."""
    intake, company = marked.intake, _works(marked)[:MOST_COMPANY]
    pins = {entry: Pin(work) for entry, work in intake.withdrawn.items()}
    for key, each in intake.hand_ins.items():
        pins[each.override.entry] = Pin(marked.done[key].digest, () if each.submission else company)
    pins |= marked.before.pins if marked.before else {}
    return {entry: pin for entry, pin in pins.items() if entry in intake.entries}


def _works(marked: MarkedClass) -> list[str]:
    return [marked.done[k].digest for k, each in marked.intake.hand_ins.items() if each.submission]
