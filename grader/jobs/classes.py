"""Marks a class: each hand-in alone, and then again those that the whole class puts in doubt."""

from collections.abc import Callable, Iterator, Mapping

from grader.authoring import codes
from grader.engine import reasons
from grader.engine.numbers import ZERO
from grader.engine.reasons import Reason
from grader.jobs import class_doubts, pins
from grader.jobs.batches import mark_all
from grader.jobs.hand_ins import HandIn
from grader.jobs.marked_class import MarkedClass


def mark(marked: MarkedClass, progress: Callable[[int], None]) -> None:
    marked.done = mark_all(marked.order, list(marked.intake.hand_ins.values()), progress)
    _again(marked, dict(pins.from_another_class(marked)))
    _match_by_content(marked)
    _again(marked, _with_doubts(marked))
    kept = dict(_with_kept_grades(marked))
    marked.worked_out = {key: marked.done[key].summary for key in kept}
    _again(marked, kept)


def _again(marked: MarkedClass, hand_ins: Mapping[str, HandIn]) -> None:
    marked.intake.hand_ins |= hand_ins
    marked.done |= mark_all(marked.order, list(hand_ins.values()), lambda _: None)


def _match_by_content(marked: MarkedClass) -> None:
    """Where a file's name did not tell whose it is, its sheet's id or code may."""
    register, senders = marked.register, marked.intake.senders
    for key, summary in marked.summaries.items():
        hand_in, code = marked.intake.hand_ins[key], codes.read_code(summary.code or "")
        if key in senders or not hand_in.submission or hand_in.override.student:
            continue
        owners = marked.issued.get(code.number, []) if code else []
        index = register.claimed_by(hand_in.submission, register.with_id(summary.named) or owners)
        if index is not None:
            senders[key] = index


def _with_doubts(marked: MarkedClass) -> dict[str, HandIn]:
    order = marked.order
    review_reasons = [*class_doubts.about_senders(marked), *class_doubts.about_repeats(marked)]
    review_reasons += class_doubts.about_unknown_variants(marked)
    review_reasons += class_doubts.about_blanks(marked) if order.holds_back else ()
    # Loose JSON is for the instructor's own programs, and so may have the evidence.
    is_private = order.format == "json" and not order.holds_back
    for keys, sign in class_doubts.signs_about_variants(marked):
        marked.signs.append(sign)
        told = reasons.CLASSMATES_VARIANT
        if is_private:
            told = Reason(told.code, sign.evidence.message, **sign.evidence.arguments)
        review_reasons += [(key, told) for key in keys]
    found: dict[str, HandIn] = {}
    for key, doubt in dict.fromkeys(review_reasons):
        hand_in = found.get(key, marked.intake.hand_ins[key])
        if doubt is reasons.STUDENT_UNKNOWN:  # no mark settles that, as it would reach nobody
            unmarked = hand_in.override._replace(score=None, accepts=False)
            hand_in = hand_in._replace(override=unmarked)
        found[key] = hand_in._replace(review_reasons=[*hand_in.review_reasons, doubt])
    return found


def _with_kept_grades(marked: MarkedClass) -> Iterator[tuple[str, HandIn]]:
    """Feedback must not show another score than the LMS does."""
    for key, summary in marked.summaries.items():
        if summary.status == "graded" and marked.keeps_its_grade(key):
            slot = marked.slots[marked.intake.senders[key]]
            if slot.value is not None and slot.differs_from(summary.score or ZERO):
                yield key, marked.intake.hand_ins[key]._replace(kept=slot.value / slot.maximum)
