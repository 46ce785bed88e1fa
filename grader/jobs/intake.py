"""Before any marking: whose each submission is, and which override is meant for it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.cohort import archives
from grader.cohort.overrides import Override
from grader.cohort.register import Person, Register, may_be_one
from grader.cohort.submissions import Submission
from grader.engine import reasons
from grader.jobs.hand_ins import HandIn, digest_of, is_wholly_ignored


@dataclass
class Intake:
    """`senders` has the index in the register, by key. `unused` overrides found no work.

    `entries` are those of all the overrides. `withdrawn` has the work that each of them ignores.
    """

    hand_ins: dict[str, HandIn] = field(default_factory=dict)
    senders: dict[str, int] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)
    entries: set[str] = field(default_factory=set)
    withdrawn: dict[str, str] = field(default_factory=dict)

    def keys_by_sender(self) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for key, index in self.senders.items():
            found.setdefault(index, []).append(key)
        return found


def key_of(person: Person) -> str:
    return f"{person.name} ({person.lms_id or person.ids[0]})".strip()


def intake_of(
    submissions: Sequence[Submission], register: Register, overrides: Mapping[str, Override]
) -> Intake:
    intake = Intake(entries={each.entry for each in overrides.values() if each.entry})
    keys: dict[int, str] = {}
    for submission, by_name in zip(submissions, register.senders_of(submissions), strict=True):
        override = overrides.get(submission.key, Override())
        if work := _withdrawn(submission, override):
            intake.withdrawn[override.entry] = work
            continue
        hand_in, index = _hand_in(submission, by_name, register, override)
        if index in keys and override.is_blank:
            first = intake.hand_ins[keys[index]]
            assert first.submission is not None
            both = first.submission._replace(
                entries=[*first.submission.entries, *submission.entries]
            )
            intake.hand_ins[first.key] = first._replace(submission=both)
            continue
        _add(intake, keys, hand_in, index)
    known = {submission.key for submission in submissions}
    # The entries that a run wrote, as "Name (id)", come first: they may complete another.
    for name, override in sorted(overrides.items(), key=lambda entry: not entry[0].endswith(")")):
        if name not in known and not override.is_blank:
            _place(intake, keys, register, name, override)
    return intake


def _add(intake: Intake, keys: dict[int, str], hand_in: HandIn, index: int | None) -> None:
    """`keys` has each sender's first hand-in."""
    intake.hand_ins[hand_in.key] = hand_in
    if index is not None:
        intake.senders[hand_in.key] = index
        keys.setdefault(index, hand_in.key)


def _withdrawn(submission: Submission, override: Override) -> str | None:
    """Its digest. A student whom the LMS names is never dropped, as their next file may count."""
    if submission.label or not is_wholly_ignored(submission, override):
        return None
    digest = digest_of(submission.key, archives.contents(submission.entries))
    return digest if override.work in ("", digest) else None


def _hand_in(
    submission: Submission, by_name: int | None, register: Register, override: Override
) -> tuple[HandIn, int | None]:
    label, review_reasons = submission.label, []
    index = register.find(override.student) if override.student else by_name
    # A group's folder may have the group's number, which is also some participant's.
    is_by_number = label and (label.lms == "moodle" or " " in label.name) and not override.student
    if label and is_by_number and index is not None and not register.is_named(index, label.name):
        name = register.people[index].name
        review_reasons.append(reasons.NUMBER_OF_ANOTHER_STUDENT.about(name=name))
        index = None
    sender = label and Person(label.name, (), label.id) if index is None else register.people[index]
    return HandIn(submission.key, submission, sender, override, review_reasons), index


def _place(
    intake: Intake, keys: dict[int, str], register: Register, name: str, override: Override
) -> None:
    """An override that names its student in the instructor's own way, by an id or a name."""
    key, index = _meant_by(name, intake, keys, register)
    if key is not None and intake.hand_ins[key].override.is_blank:
        hand_in = intake.hand_ins[key] = intake.hand_ins[key]._replace(override=override)
        if override.student and hand_in.submission:
            keys.pop(intake.senders.pop(key, -1), None)
            _add(intake, keys, *_hand_in(hand_in.submission, None, register, override))
    elif key is None and index is not None and _is_for_paper(override, register.people[index]):
        person = register.people[index]
        _add(intake, keys, HandIn(key_of(person), None, person, override), index)
    else:
        intake.unused.append(name)


def _meant_by(
    text: str, intake: Intake, keys: Mapping[int, str], register: Register
) -> tuple[str | None, int | None]:
    """A hand-in's key, and a person's index; neither if the text fits two, or disagrees."""
    both = re.fullmatch(r"(.*)\((.+)\)", text)
    name, id = both.groups() if both else ("", text)
    found = {(keys.get(index), index) for index in register.fitting(id)}
    labelled = {(k, intake.senders.get(k)) for k in intake.hand_ins if k.endswith(f" ({id})")}
    fitting = [
        (key, index)
        for key, index in (*found, *(labelled - found))
        if (register.is_named(index, name) if index is not None else may_be_one(name, str(key)))
    ]
    return fitting[0] if len(fitting) == 1 else (None, None)


def _is_for_paper(override: Override, person: Person) -> bool:
    is_theirs = override.work in ("", digest_of(key_of(person), [])) and not override.student
    return override.judges and is_theirs
