"""Marks a class: each hand-in alone, and then again those that the whole class puts in doubt."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from grader.authoring import codes, variants
from grader.authoring.variants import Subject
from grader.cohort.gradebooks import Slot
from grader.cohort.register import Register
from grader.cohort.summaries import Sign, Summary
from grader.engine.numbers import ZERO
from grader.engine.prose import Text
from grader.jobs import comparing, marking
from grader.jobs.batches import Done, Order, mark_all, subject_of
from grader.jobs.hand_ins import HandIn, contents_of, files_of
from grader.jobs.intake import Intake, key_of
from grader.marking.exams import ExamResult
from grader.marking.results import Result
from grader.reading.opened import Files
from grader.rendering.any_documents import host
from grader.rendering.writer import Writer


@dataclass
class MarkedClass:
    """`slots` are the gradebook's. `worked_out` has the results that its own grades kept out."""

    order: Order
    intake: Intake
    register: Register
    slots: Sequence[Slot] = ()
    replaces: bool = False
    done: dict[str, Done] = field(default_factory=dict)
    signs: list[Sign] = field(default_factory=list)
    worked_out: dict[str, Summary] = field(default_factory=dict)

    @property
    def subject(self) -> Subject:
        return subject_of(self.order)

    @property
    def summaries(self) -> dict[str, Summary]:
        return {key: self.worked_out.get(key, done.summary) for key, done in self.done.items()}

    @property
    def absent(self) -> list[int]:
        present = set(self.intake.senders.values())
        return [index for index in range(len(self.register.people)) if index not in present]

    def work_of(self, key: str) -> Files:
        hand_in = self.intake.hand_ins[key]
        return files_of(contents_of(hand_in), hand_in.override, self.order.language)

    def in_words(self, text: Text) -> str:
        return str(Writer(host(self.subject), "text", self.order.language).write(text))

    def mark(self, progress: Callable[[int], None]) -> None:
        hand_ins = self.intake.hand_ins
        self.done = mark_all(self.order, list(hand_ins.values()), progress)
        self._match_by_content()
        doubts: dict[str, list[Text]] = defaultdict(list)
        for key, doubt in (*self._about_senders(), *self._about_blanks(), *self._about_variants()):
            doubts[key] += [doubt] * (doubt not in doubts[key])
        self._again(
            {k: hand_ins[k]._replace(doubts=[*hand_ins[k].doubts, *d]) for k, d in doubts.items()}
        )
        kept = dict(self._with_kept_grades())
        self.worked_out = {key: self.done[key].summary for key in kept}
        self._again(kept)

    def keeps_its_grade(self, key: str) -> bool:
        """Whether the gradebook has another grade, which stays."""
        index, score = (
            self.intake.senders.get(key),
            self.worked_out.get(key, self.done[key].summary).score,
        )
        if not self.slots or index is None or score is None:
            return False
        slot = self.slots[index]
        return slot.is_locked or (slot.differs_from(score) and not self.replaces)

    def _again(self, hand_ins: Mapping[str, HandIn]) -> None:
        self.intake.hand_ins |= hand_ins
        self.done |= mark_all(self.order, list(hand_ins.values()), lambda _: None)

    def _issued(self) -> dict[int, list[int]]:
        """The people that each variant's number was issued to."""
        seed, issued = variants.seed_of(self.subject), defaultdict(list)
        for index, person in enumerate(self.register.people):
            for id in person.ids if seed else ():
                issued[codes.number_of(str(seed), id)].append(index)
        return issued

    def _match_by_content(self) -> None:
        issued = self._issued()
        for key, (summary, *_) in self.done.items():
            hand_in, code = self.intake.hand_ins[key], codes.read_code(summary.code or "")
            if key in self.intake.senders or not hand_in.submission or hand_in.override.student:
                continue
            claimed = self.register.with_id(summary.named) or issued.get(
                code.number if code else 0, []
            )
            if (index := self.register.claimed_by(hand_in.submission, claimed)) is not None:
                self.intake.senders[key] = index

    def _about_senders(self) -> Iterator[tuple[str, Text]]:
        keys_of: dict[int, list[str]] = defaultdict(list)
        for key, summary in self.summaries.items():
            index, named = self.intake.senders.get(key), self.register.with_id(summary.named)
            if index is None and self.slots:
                yield (
                    key,
                    Text("It fits no one row of the gradebook; say whose it is with “student”."),
                )
            elif index is not None:
                keys_of[index].append(key)
                if named and index not in named:
                    yield key, Text("The sheet names another student: {id}.", id=summary.named)
        for keys in keys_of.values():
            unjudged = [key for key in keys if not self.intake.hand_ins[key].override.judges]
            outcomes = {
                (self.done[key].summary.status, self.done[key].summary.score) for key in keys
            }
            for key in unjudged if len(outcomes) > 1 else ():
                yield key, Text("One student has several hand-ins: {names}.", names=keys)

    def _about_blanks(self) -> Iterator[tuple[str, Text]]:
        """No work is no zero: the wrong file may have been handed in."""
        for key, summary in self.summaries.items() if self.order.holds_back else ():
            is_blank = not (summary.is_by_hand or any(task.is_followed for task in summary.tasks))
            if (
                is_blank
                and summary.status == "graded"
                and not self.intake.hand_ins[key].override.tasks
            ):
                yield key, Text("The sheet has no answers.")

    def _about_variants(self) -> Iterator[tuple[str, Text]]:
        if variants.seed_of(self.subject) is None or self.subject.code:
            return
        summaries, people, language = self.summaries, self.register.people, self.order.language
        keys_of = {index: [key_of(people[index])] for index in self.absent}
        absent = {keys[0]: people[index].ids[0] for index, keys in keys_of.items()}
        for key, index in self.intake.senders.items():
            keys_of.setdefault(index, []).append(key)
        owners = {n: [key for i in own for key in keys_of[i]] for n, own in self._issued().items()}
        # Two loose files with one code may well be one student's.
        sent = {key: each for key, each in summaries.items() if self.intake.hand_ins[key].sender}

        def remark(key: str, other: Subject) -> Result | ExamResult:
            return marking.grade(other, self.work_of(key), language)

        for keys, sign in (
            *comparing.borrowed_codes(sent, owners),
            *comparing.other_variants(self.subject, summaries, absent, remark),
        ):
            self.signs.append(sign)
            # Loose JSON is for the instructor's own programs.
            is_private = self.order.format == "json" and not self.order.holds_back
            yield from (
                (key, sign.evidence if is_private else comparing.NOT_ITS_VARIANT) for key in keys
            )

    def _with_kept_grades(self) -> Iterator[tuple[str, HandIn]]:
        """Feedback must not show another score than the LMS does."""
        for key, (summary, *_) in self.done.items():
            if summary.status == "graded" and self.keeps_its_grade(key):
                slot = self.slots[self.intake.senders[key]]
                if slot.value is not None and slot.differs_from(summary.score or ZERO):
                    yield key, self.intake.hand_ins[key]._replace(kept=slot.value / slot.maximum)
