"""Makes a class's hand-ins from the intake's decisions and the instructor's overrides."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from grader.authoring.variants import Subject
from grader.cohort.bundles import Bundle, digest_of
from grader.cohort.intake import LEFT_OUT_BY_HAND, Claim, Decision, Intake, Outcome
from grader.cohort.overrides import Override
from grader.cohort.register import Person, Register
from grader.cohort.summaries import FileLine
from grader.engine import reasons
from grader.jobs import class_files
from grader.jobs.hand_ins import HandIn
from grader.jobs.override_targets import Targets, intake_under, is_ignored
from grader.jobs.variant_choice import issued_to


@dataclass
class ClassWork:
    """`hand_ins` are by key. `met` has the digest of the work that each entry was used for."""

    intake: Intake
    unused_overrides: Sequence[str]
    hand_ins: dict[str, HandIn] = field(default_factory=dict)
    met: dict[str, str] = field(default_factory=dict)

    def keys_by_owner(self) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for key, hand_in in self.hand_ins.items():
            for index in hand_in.owners:
                found.setdefault(index, []).append(key)
        return found

    def file_lines(self, register: Register) -> Iterator[FileLine]:
        """One line for each file that was given."""
        marked = {file.entry for each in self.hand_ins.values() for file in each.files}
        for key, claim in self.intake.claims.items():
            decisions = self.intake.decisions_on(key)
            for file, decision in zip(claim.bundle.files, decisions, strict=True):
                if decision.outcome is not Outcome.LEFT_OUT and file.entry not in marked:
                    decision = Decision(Outcome.LEFT_OUT, LEFT_OUT_BY_HAND)
                owners = [register.people[index].key for index in decision.owners]
                path = "/".join(file.entry.names)
                yield FileLine(path, decision.outcome, owners, decision.why, file.problem)


def class_work_of(
    subject: Subject,
    bundles: Sequence[Bundle],
    register: Register,
    overrides: Mapping[str, Override],
    apart: Collection[str],
) -> ClassWork:
    """`apart` has the keys that were hand-ins of their own in the last run."""
    intake, targets = intake_under(bundles, register, overrides)
    work, by_owners = ClassWork(intake, targets.unused), intake.by_owners
    for key, override in targets.by_bundle.items():
        work.met[override.entry] = digest_of(key, targets.bundles[key].files)
    for claim in intake.claims.values():
        own = by_owners.get(claim.decision.owners, [claim])
        if claim is not own[0] or claim.decision.outcome is Outcome.LEFT_OUT:
            continue
        for piece, override, is_in_force in _pieces(own, targets, apart):
            hand_in = _hand_in(subject, piece, override, is_in_force, intake, targets)
            work.hand_ins[hand_in.key] = hand_in
            if not override.students:  # whose a bundle is does not depend on what joins it
                work.met[override.entry] = hand_in.digest
    for index, override in targets.paper.items():
        person = register.people[index]
        work.met[override.entry] = digest = digest_of(person.key, [])
        issued = issued_to(subject, register, [index], None)
        work.hand_ins[person.key] = HandIn(
            person.key, digest, owners=(index,), sender=person, issued=issued, override=override
        )
    return work


def _pieces(
    claims: Sequence[Claim], targets: Targets, apart: Collection[str]
) -> Iterator[tuple[Sequence[Claim], Override, bool]]:
    """One student's bundles as hand-ins, each with its entry and whether that is in force.

    They are marked together. Only an entry that was written for some of them keeps those apart.
    """
    ruled = [claim for claim in claims if _has_a_ruling(claim, targets)]
    rest = sorted((c for c in claims if c not in ruled), key=lambda claim: claim.is_assigned)
    for claim in ruled:
        override = targets.by_bundle[claim.bundle.key]
        covered = _covered(claim, override, rest, targets, apart)
        joining = rest if covered is None else covered
        yield [claim, *joining], override, covered is not None
        rest = [each for each in rest if each not in joining]
    if rest:
        yield rest, Override(), True


def _has_a_ruling(claim: Claim, targets: Targets) -> bool:
    """Whether its entry does more than say whose it is, or is out of date."""
    override = targets.by_bundle.get(claim.bundle.key)
    if override is None:
        return False
    says_more = not override._replace(students=()).is_blank
    return says_more or not targets.is_meant_for(override, [claim.bundle])


def _covered(
    first: Claim,
    override: Override,
    others: Sequence[Claim],
    targets: Targets,
    apart: Collection[str],
) -> list[Claim] | None:
    """The other bundles that the first one's entry also holds for. None if it is out of date.

    A later file with the student's name on it changes their work. Anything else that turns up, or
    that was there as a hand-in `apart`, is another hand-in, unless the instructor has added it.
    """
    named = [claim for claim in others if claim.named]
    choices = [list(others), named, [claim for claim in named if claim.has_typed_work]]
    choices.append([claim for claim in named if claim.bundle.key not in apart])
    if override.students:
        choices = [[]]
    elif not first.named:
        choices.append([])
    for choice in choices:
        if targets.is_meant_for(override, [claim.bundle for claim in (first, *choice)]):
            added = (c for c in others if c.is_assigned and c not in choice)
            return [*choice, *(c for c in added if override.students or not c.has_typed_work)]
    return None


def _hand_in(
    subject: Subject,
    claims: Sequence[Claim],
    override: Override,
    is_in_force: bool,
    intake: Intake,
    targets: Targets,
) -> HandIn:
    first, register = claims[0], targets.register
    key, bundles = first.bundle.key, [claim.bundle for claim in claims]
    digest = digest_of(key, (file for bundle in bundles for file in bundle.files))
    outdated = None if is_in_force else reasons.OUTDATED_OVERRIDE.about(digest=digest)
    override = override if is_in_force else Override()
    claims = [c._replace(files=[f for f in c.files if not is_ignored(f, override)]) for c in claims]
    files, owners = [file for claim in claims for file in claim.files], first.decision.owners
    hand_in = HandIn(
        key,
        digest,
        bundles,
        files,
        # A member of a group who has a mark of their own does not get the group's.
        tuple(index for index in owners if len(owners) == 1 or index not in targets.paper),
        _sender(first, register),
        issued_to(subject, register, owners or first.named, class_files.heading_of(files)),
        override,
        intake.reservations_about(claims),
    )
    return hand_in.with_reason(outdated) if outdated else hand_in


def _sender(claim: Claim, register: Register) -> Person | None:
    """A group's pages name all its members. Undecided work has only the name that the LMS gave."""
    people, label = [register.people[index] for index in claim.decision.owners], claim.bundle.label
    if len(people) == 1:
        return people[0]
    if people:
        return Person(", ".join(person.name or person.ids[0] for person in people), ())
    return label and Person(label.name, (), label.id)
