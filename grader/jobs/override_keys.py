"""An override holds for the work that it first met: not for a later hand-in, or next week's."""

from collections.abc import Iterable, Iterator, Mapping

from grader.authoring import variants
from grader.cohort.last_run import LastRun, OverrideKey
from grader.cohort.overrides import OCCASION, Override
from grader.engine import reasons
from grader.jobs.hand_ins import HandIn
from grader.jobs.marked_class import MarkedClass

MOST_CLASSMATES = 50


def with_their_work(
    overrides: Mapping[str, Override], before: LastRun | None
) -> dict[str, Override]:
    """An entry without `work` gets that of the files which it was first used for."""
    keys = before.override_keys if before else {}
    return {
        name: each._replace(work=each.work or keys[each.entry].work) if each.entry in keys else each
        for name, each in overrides.items()
    }


def from_another_class(marked: MarkedClass) -> Iterator[tuple[str, HandIn]]:
    """Takes away the marks for paper that were given beside quite other work."""
    keys, works = marked.before.override_keys if marked.before else {}, _works(marked)
    present = {*works, _of_the_spec(marked)}
    for key, hand_in in marked.work.hand_ins.items():
        kept = keys.get(hand_in.override.entry)
        if kept and kept.classmates and present.isdisjoint(kept.classmates):
            digest = hand_in.digest + OCCASION + min(works, default=_of_the_spec(marked))[-4:]
            unmarked = hand_in._replace(override=Override(), digest=digest)
            yield key, unmarked.with_reason(reasons.OUTDATED_OVERRIDE.about(digest=digest))


def to_keep(marked: MarkedClass, overrides: Iterable[Override]) -> dict[str, OverrideKey]:
    """A key lasts as long as its entry, whether or not this run has used that."""
    classmates = _works(marked)[:MOST_CLASSMATES] or [_of_the_spec(marked)]
    on_paper = {each.override.entry for each in marked.work.hand_ins.values() if not each.bundles}
    keys = {
        entry: OverrideKey(work, classmates if entry in on_paper else ())
        for entry, work in marked.work.met.items()
    }
    keys |= marked.before.override_keys if marked.before else {}
    entries = {each.entry for each in overrides if each.entry}
    return {entry: key for entry, key in keys.items() if entry in entries}


def _works(marked: MarkedClass) -> list[str]:
    return [each.digest for each in marked.work.hand_ins.values() if each.bundles]


def _of_the_spec(marked: MarkedClass) -> str:
    """Where all the work is on paper, only the exercise tells this week's from the next."""
    return variants.numbers_of(marked.subject)
