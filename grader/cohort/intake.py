"""Decides whose each file is, before anything is marked.

The command and the service both call `intake_of`. It reads nothing and changes nothing.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from grader.cohort.bundles import Bundle, HandedFile
from grader.cohort.register import Register
from grader.cohort.signs import OwnerSign, Place, signs_of
from grader.engine import reasons
from grader.engine.prose import Text, some_of
from grader.engine.reasons import Reason

LEFT_OUT_BY_HAND = Text("You left it out.")


class Outcome(StrEnum):
    GIVEN = "given"
    UNDECIDED = "undecided"
    LEFT_OUT = "left_out"


class Instruction(NamedTuple):
    """A person's word on a bundle: whose it is, and the positions of the files to leave out.

    With `trusts_names`, they have marked it under the name that it came with, whatever it says
    inside. An `objection` keeps it undecided.
    """

    owners: tuple[int, ...] = ()
    left_out: Set[int] = frozenset()
    trusts_names: bool = False
    objection: Reason | None = None


class Decision(NamedTuple):
    """What becomes of a file, and why. `owners` are indices in the register."""

    outcome: Outcome
    why: Text
    owners: tuple[int, ...] = ()


class Claim(NamedTuple):
    """The decision on the `files` of one bundle that are to be marked.

    `named` are those whom its names alone give it to, whatever it says inside. `candidates` are
    all whom a sign points to.
    """

    bundle: Bundle
    files: Sequence[HandedFile]
    decision: Decision
    named: tuple[int, ...] = ()
    candidates: Set[int] = frozenset()
    is_assigned: bool = False

    @property
    def has_typed_work(self) -> bool:
        return any(file.heading for file in self.files)


class Reservations(NamedTuple):
    """Reasons for review that the intake sees: for any work, and for work that lacks values."""

    always: Sequence[Reason] = ()
    if_incomplete: Sequence[Reason] = ()

    def about(self, *, is_incomplete: bool) -> list[Reason]:
        return [*self.always, *(self.if_incomplete if is_incomplete else ())]


@dataclass(frozen=True)
class Intake:
    """`claims` are by their bundles' keys."""

    claims: Mapping[str, Claim]
    instructions: Mapping[str, Instruction]

    def decisions_on(self, key: str) -> list[Decision]:
        """One decision for each file of this bundle, in their order."""
        claim, left_out = self.claims[key], self.instructions.get(key, Instruction()).left_out
        return [
            claim.decision if file in claim.files else _why_left_out(file, position in left_out)
            for position, file in enumerate(claim.bundle.files)
        ]

    @cached_property
    def by_owners(self) -> Mapping[tuple[int, ...], Sequence[Claim]]:
        """What each student or group has handed in. It is marked as one piece of work.

        Typed work comes first, since the first claim gives the whole its name.
        """
        found = defaultdict(list)
        for claim in sorted(self.claims.values(), key=lambda claim: not claim.has_typed_work):
            if claim.decision.owners:
                found[claim.decision.owners].append(claim)
        return dict(found)

    @cached_property
    def undecided(self) -> Sequence[str]:
        """The keys of the bundles that a person must decide on."""
        return [key for key, c in self.claims.items() if c.decision.outcome is Outcome.UNDECIDED]

    @cached_property
    def possible_owners(self) -> Set[int]:
        """The students to whom an undecided bundle may belong."""
        return {index for key in self.undecided for index in self.claims[key].candidates}

    def reservations_about(self, claims: Sequence[Claim]) -> Reservations:
        """For claims of one student or group that are marked together."""
        always, if_incomplete, owners = list[Reason](), list[Reason](), claims[0].decision.owners
        # A classmate may have copied a file and left its id inside, so the better one must not win.
        rivals = [claim for claim in claims if claim.has_typed_work]
        works = {frozenset(f.heading.answers for f in c.files if f.heading) for c in rivals}
        if len(works) < 2 or all(claim.named or claim.is_assigned for claim in rivals):
            rivals = []
        # A student may have work both alone and in a group.
        others = {each for index in owners for each in self.owners_with[index]} - {owners}
        if others:
            rivals = [
                *claims,
                *(claim for each in sorted(others) for claim in self.by_owners[each]),
            ]
        if rivals:
            keys = some_of(claim.bundle.key for claim in rivals)
            always.append(reasons.SEVERAL_HAND_INS.about(names=keys))
        if any(f.is_earlier and f not in c.files for c in claims for f in c.bundle.files):
            if_incomplete.append(reasons.VALUES_IN_EARLIER_WORK)
        if not self.possible_owners.isdisjoint(owners):
            if_incomplete.append(reasons.VALUES_IN_AN_UNDECIDED_FILE)
        return Reservations(always, if_incomplete)

    @cached_property
    def owners_with(self) -> Mapping[int, Sequence[tuple[int, ...]]]:
        """For each student with work, the keys of `by_owners` that they are in."""
        found = defaultdict(list)
        for owners in self.by_owners:
            for index in owners:
                found[index].append(owners)
        return dict(found)


def intake_of(
    bundles: Sequence[Bundle], register: Register, instructions: Mapping[str, Instruction]
) -> Intake:
    """Weighs every sign. Work is a student's only if some sign names them and none objects.

    A person's instruction comes before all signs.
    """
    told = {each.key: instructions.get(each.key, Instruction()) for each in bundles}
    files = {each.key: _to_mark(each, told[each.key].left_out) for each in bundles}
    marked = [each._replace(files=files[each.key]) for each in bundles]
    left_out = [
        each._replace(files=[file])
        for each in bundles
        for position, file in enumerate(each.files)
        if position in told[each.key].left_out and not file.entry.is_litter
    ]
    signs = signs_of(marked, register, left_out) if register.people else {key: [] for key in files}
    claims = {
        each.key: _claim(each, files[each.key], signs[each.key], told[each.key], register)
        for each in bundles
    }
    return Intake(claims | dict(_with_shared_owners(claims, signs, register)), instructions)


def _to_mark(bundle: Bundle, left_out: Set[int]) -> list[HandedFile]:
    """Where the latest hand-in is left out, the one before it counts."""
    kept = [
        file
        for position, file in enumerate(bundle.files)
        if not file.entry.is_litter and position not in left_out
    ]
    return [file for file in kept if not file.is_earlier] or kept


def _why_left_out(file: HandedFile, is_by_hand: bool) -> Decision:
    if file.entry.is_litter:
        return Decision(Outcome.LEFT_OUT, Text("It is a hidden or temporary file."))
    replaced = Text("A later hand-in replaces it.")
    return Decision(Outcome.LEFT_OUT, LEFT_OUT_BY_HAND if is_by_hand else replaced)


def _claim(
    bundle: Bundle,
    files: Sequence[HandedFile],
    signs: Sequence[OwnerSign],
    told: Instruction,
    register: Register,
) -> Claim:
    if not files and not bundle.label:
        return Claim(bundle, files, Decision(Outcome.LEFT_OUT, LEFT_OUT_BY_HAND))
    if not register.people:
        why = Text("There is no list of students, so it is marked under its own name.")
        return Claim(bundle, files, Decision(Outcome.GIVEN, why))
    if told.objection:
        return Claim(bundle, files, Decision(Outcome.UNDECIDED, told.objection))
    decision = _weighed(signs, register)
    outside = [s for s in signs if (s.is_from_the_lms if bundle.label else not s.is_inside)]
    named = (decision if outside == signs else _weighed(outside, register)).owners
    if owners := told.owners or (named if told.trusts_names and not decision.owners else ()):
        decision = Decision(Outcome.GIVEN, Text("You said whose it is."), tuple(sorted(owners)))
        return Claim(bundle, files, decision, () if told.owners else named, is_assigned=True)
    candidates = {index for sign in signs for index in sign.people}
    return Claim(bundle, files, decision, named, candidates)


def _weighed(signs: Sequence[OwnerSign], register: Register) -> Decision:
    naming = [sign for sign in signs if not sign.only_objects]
    named = sorted({index for sign in naming for index in sign.people})
    if not named:
        if not signs:
            return Decision(Outcome.UNDECIDED, reasons.NO_SIGN_OF_A_STUDENT)
        return _undecided(reasons.SIGNS_FIT_NOBODY, signs, register)
    strongest = max(sign.strength for sign in naming if sign.people)
    signs = [sign for sign in signs if not sign.only_objects or sign.strength >= strongest]
    if group := next((sign.people for sign in naming if sign.place is Place.GROUP), None):
        is_theirs = all(
            any(sign.fits(index, register, strongest) for index in group) for sign in signs
        )
        agreed = list(group) if is_theirs else []
    else:
        agreed = [
            index for index in named if all(sign.fits(index, register, strongest) for sign in signs)
        ]
    if not agreed:
        return _undecided(reasons.SIGNS_DISAGREE, signs, register)
    if len(agreed) > 1 and not group:
        return _undecided(reasons.SIGNS_FIT_SEVERAL, signs, register)
    places = list(dict.fromkeys(sign.place.value for sign in naming))
    return Decision(Outcome.GIVEN, Text("Signs: {signs}.", signs=places), tuple(agreed))


def _undecided(reason: Reason, signs: Sequence[OwnerSign], register: Register) -> Decision:
    def whom(sign: OwnerSign) -> object:
        if sign.is_loose_name:
            return Text("no student's whole name")
        if not sign.people:
            return Text("nobody in the class")
        keys = some_of(register.people[index].key for index in sign.people)
        return Text("perhaps {whom}", whom=keys) if sign.only_objects else keys

    def described(sign: OwnerSign) -> Text:
        place = sign.place.value
        return Text("{place} “{text}” → {whom}", place=place, text=sign.text, whom=whom(sign))

    return Decision(Outcome.UNDECIDED, reason.about(signs=list(map(described, signs))))


def _with_shared_owners(
    claims: Mapping[str, Claim], signs: Mapping[str, Sequence[OwnerSign]], register: Register
) -> Iterator[tuple[str, Claim]]:
    """Two users of an LMS are never one student, so a name that they share decides nothing."""
    users = defaultdict(list)
    for key, claim in claims.items():
        if claim.bundle.label and claim.decision.owners and not claim.is_assigned:
            users[claim.bundle.label.lms, claim.decision.owners].append(key)
    for (_, owners), keys in (each for each in users.items() if len(each[1]) > 1):
        by_name = (Place.LMS_NAME, Place.GROUP)
        certain = [key for key in keys if any(s.place not in by_name for s in signs[key])]
        why = reasons.SHARED_BY_TWO_USERS.about(name=register.people[owners[0]].key)
        for key in (key for key in keys if [key] != certain):
            yield key, claims[key]._replace(decision=Decision(Outcome.UNDECIDED, why), named=())
