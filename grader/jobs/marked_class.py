"""A class as it is being marked: its hand-ins, its people, and the results so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.authoring.variants import Subject
from grader.cohort.counting_mark import CountingMark, Rule, mark_that_counts
from grader.cohort.gradebooks import Slot
from grader.cohort.last_run import LastRun
from grader.cohort.overrides import Override
from grader.cohort.register import Register
from grader.cohort.summaries import Sign, Summary
from grader.engine.numbers import Number
from grader.jobs.batches import Done, Order, subject_of
from grader.jobs.class_hand_ins import ClassWork
from grader.reading.opened import Files


@dataclass
class MarkedClass:
    """`slots` are the gradebook's. `worked_out` has the results that its own grades kept out."""

    order: Order
    work: ClassWork
    register: Register
    overrides: Mapping[str, Override]
    slots: Sequence[Slot] = ()
    replaces: bool = False
    before: LastRun | None = None
    done: dict[str, Done] = field(default_factory=dict)
    signs: list[Sign] = field(default_factory=list)
    worked_out: dict[str, Summary] = field(default_factory=dict)

    @property
    def subject(self) -> Subject:
        return subject_of(self.order)

    @property
    def summaries(self) -> dict[str, Summary]:
        return {key: done.summary for key, done in self.done.items()} | self.worked_out

    @property
    def absent(self) -> list[int]:
        """Those who have no work, and from whom the LMS has none either."""
        present = set(self.work.keys_by_owner())
        claims = self.work.intake.claims.values()
        present.update(index for claim in claims if claim.bundle.label for index in claim.named)
        return [index for index in range(len(self.register.people)) if index not in present]

    def counting_marks(self) -> dict[int, CountingMark[str]]:
        """The mark of each student who has work, by their index in the register."""
        marks = {
            index: mark_that_counts({key: self.done[key].record for key in keys}, Rule.ALL_AGREE)
            for index, keys in self.work.keys_by_owner().items()
        }
        return {index: mark for index, mark in marks.items() if mark}

    def work_of(self, key: str) -> Files:
        return self.work.hand_ins[key].work(self.order.language)

    def keeps_its_grade(self, index: int, score: Number) -> bool:
        """Whether the gradebook has another grade for this student, which stays."""
        slot = self.slots[index]
        return slot.is_locked or (slot.differs_from(score) and not self.replaces)
