"""Marks a class: each hand-in alone, and then again those that the whole class puts in doubt."""

from collections.abc import Callable, Iterator, Mapping

from grader.engine import reasons
from grader.engine.reasons import Reason
from grader.jobs import class_reasons, override_keys
from grader.jobs.batches import mark_all
from grader.jobs.hand_ins import HandIn
from grader.jobs.marked_class import MarkedClass


def mark(marked: MarkedClass, progress: Callable[[int], None]) -> None:
    hand_ins = marked.work.hand_ins
    hand_ins |= dict(override_keys.from_another_class(marked))
    hand_ins |= dict(_undecided(marked))
    marked.done = mark_all(marked.order, list(hand_ins.values()), progress)
    _again(marked, _with_class_reasons(marked))
    kept = dict(_with_kept_grades(marked))
    marked.worked_out = {key: marked.done[key].summary for key in kept}
    _again(marked, kept)


def _again(marked: MarkedClass, hand_ins: Mapping[str, HandIn]) -> None:
    marked.work.hand_ins |= hand_ins
    marked.done |= mark_all(marked.order, list(hand_ins.values()), lambda _: None)


def _undecided(marked: MarkedClass) -> Iterator[tuple[str, HandIn]]:
    """Work whose owner is unclear goes to review, with the intake's reason."""
    order, intake = marked.order, marked.work.intake
    for key in intake.undecided:
        why = intake.claims[key].decision.why
        assert isinstance(why, Reason)
        # The reason names classmates, so it stays off a page that may be handed to a student.
        is_private = order.holds_back or order.format == "json"
        hand_in = marked.work.hand_ins[key].with_reason(
            why if is_private else reasons.OWNER_UNCLEAR
        )
        if marked.slots:  # no mark takes it out of review, since that would reach nobody's row
            unmarked = hand_in.override._replace(score=None, accepts=False)
            hand_in = hand_in.with_reason(reasons.STUDENT_UNKNOWN)._replace(override=unmarked)
        yield key, hand_in


def _with_class_reasons(marked: MarkedClass) -> dict[str, HandIn]:
    order = marked.order
    found = [*class_reasons.about_repeats(marked), *class_reasons.about_unknown_variants(marked)]
    # Loose JSON is for the instructor's own programs, and so may have the evidence.
    is_private = order.format == "json" and not order.holds_back
    for keys, sign in class_reasons.signs_about_variants(marked):
        marked.signs.append(sign)
        told = reasons.CLASSMATES_VARIANT
        if is_private:
            told = Reason(told.code, sign.evidence.message, **sign.evidence.arguments)
        found += [(key, told) for key in keys]
    hand_ins: dict[str, HandIn] = {}
    for key, reason in dict.fromkeys(found):
        hand_ins[key] = hand_ins.get(key, marked.work.hand_ins[key]).with_reason(reason)
    return hand_ins


def _with_kept_grades(marked: MarkedClass) -> Iterator[tuple[str, HandIn]]:
    """A student's own feedback must not show another score than the LMS does."""
    for key, hand_in in marked.work.hand_ins.items() if marked.slots else ():
        summary = marked.done[key].summary
        if summary.status != "graded" or summary.score is None or len(hand_in.owners) != 1:
            continue
        slot = marked.slots[index := hand_in.owners[0]]
        is_another = slot.differs_from(summary.score)
        if slot.value is not None and is_another and marked.keeps_its_grade(index, summary.score):
            yield key, hand_in._replace(kept=slot.value / slot.maximum)
