"""A class as it is being marked: its hand-ins, its people, and the results so far."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.authoring import codes, variants
from grader.authoring.variants import Subject
from grader.cohort.gradebooks import Slot
from grader.cohort.last_run import LastRun
from grader.cohort.register import Register
from grader.cohort.summaries import Sign, Summary
from grader.jobs.batches import Done, Order, subject_of
from grader.jobs.hand_ins import contents_of, files_of
from grader.jobs.intake import Intake
from grader.reading.opened import Files


@dataclass
class MarkedClass:
    """`slots` are the gradebook's. `worked_out` has the results that its own grades kept out."""

    order: Order
    intake: Intake
    register: Register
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
        present = set(self.intake.senders.values())
        return [index for index in range(len(self.register.people)) if index not in present]

    @cached_property
    def issued(self) -> Mapping[int, list[int]]:
        """The people that each variant's number was issued to."""
        found = defaultdict(list)
        if seed := variants.seed_of(self.subject):
            for index, person in enumerate(self.register.people):
                for id in person.ids:
                    found[codes.number_of(seed, id)].append(index)
        return dict(found)

    def work_of(self, key: str) -> Files:
        hand_in = self.intake.hand_ins[key]
        return files_of(hand_in, contents_of(hand_in), self.order.language)

    def keeps_its_grade(self, key: str) -> bool:
        """Whether the gradebook has another grade, which stays."""
        index = self.intake.senders.get(key)
        score = self.worked_out.get(key, self.done[key].summary).score
        if not self.slots or index is None or score is None:
            return False
        slot = self.slots[index]
        return slot.is_locked or (slot.differs_from(score) and not self.replaces)
