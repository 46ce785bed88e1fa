"""Finds the files or the student that each entry of the overrides file is about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from grader.cohort import names
from grader.cohort.bundles import Bundle, HandedFile, digest_of, is_photo
from grader.cohort.intake import Instruction, Intake, intake_of
from grader.cohort.lms_names import as_handed_in
from grader.cohort.overrides import Override
from grader.cohort.register import Register
from grader.engine import reasons


@dataclass
class Targets:
    """The entries by their bundles' keys, those for `paper` by student, and the `unused` names."""

    register: Register
    bundles: dict[str, Bundle]
    by_bundle: dict[str, Override] = field(default_factory=dict)
    paper: dict[int, Override] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)

    def is_meant_for(self, override: Override, bundles: Sequence[Bundle]) -> bool:
        """Whether the entry was written for just these bundles, under the key of any of them.

        Without a list of students, or in an earlier release, the photos in a file's folder were
        marked with it. An entry that was written then is still about that file.
        """
        files = [file for bundle in bundles for file in bundle.files]
        if override.work in ("", *(digest_of(bundle.key, files) for bundle in bundles)):
            return True
        photos = self._photos_by_folder.get(files[0].entry.parts[:-1], [])
        return override.work == digest_of(bundles[0].key, [*files, *photos])

    @cached_property
    def _photos_by_folder(self) -> Mapping[tuple[str, ...], list[HandedFile]]:
        found = defaultdict(list)
        for file in (file for bundle in self.bundles.values() for file in bundle.files):
            if is_photo(file.entry):
                found[file.entry.parts[:-1]].append(file)
        return found


def intake_under(
    bundles: Sequence[Bundle], register: Register, overrides: Mapping[str, Override]
) -> tuple[Intake, Targets]:
    """The intake, once the entries have had their say in whose the files are."""
    filled_in = {name: each for name, each in overrides.items() if not each.is_blank}
    bundles = list(_under_their_entries_names(bundles, register, filled_in))
    targets = Targets(register, {bundle.key: bundle for bundle in bundles})
    targets.by_bundle = {key: each for key, each in filled_in.items() if key in targets.bundles}
    instructions = {key: _instruction(targets, key) for key in targets.by_bundle}
    intake = intake_of(bundles, register, instructions)
    others = {name: each for name, each in filled_in.items() if name not in targets.bundles}
    further = {}
    for key in _placed_by_student(targets, intake, others):
        further[key] = _instruction(targets, key)
        if not targets.bundles[key].label:  # the entry is about all of the student's loose files
            further[key] = further[key]._replace(left_out=frozenset())
    if further:
        intake = intake_of(bundles, register, instructions | further)
    return intake, targets


def is_ignored(file: HandedFile, override: Override) -> bool:
    """By its name, with or without what the LMS puts before it."""
    if not override.ignore:
        return False
    name = PurePath(file.entry.source).name
    return name in override.ignore or as_handed_in(name) in override.ignore


def _under_their_entries_names(
    bundles: Sequence[Bundle], register: Register, overrides: Mapping[str, Override]
) -> Iterator[Bundle]:
    """A bundle whose name is now read in another code page keeps the key that its entry has."""
    keys = {bundle.key for bundle in bundles}
    lost = {n: each.work for n, each in overrides.items() if n not in keys and not n.isascii()}
    for bundle in bundles:
        alike = (name for name in lost if len(name) == len(bundle.key) and not bundle.key.isascii())
        key = next((name for name in alike if lost[name] == digest_of(name, bundle.files)), None)
        yield bundle._replace(key=key) if key else bundle


def _instruction(targets: Targets, key: str) -> Instruction:
    override, bundle, register = targets.by_bundle[key], targets.bundles[key], targets.register
    if not targets.is_meant_for(override, [bundle]):
        return Instruction()
    left_out = {index for index, file in enumerate(bundle.files) if is_ignored(file, override)}
    owners: list[int] = []
    for text in override.students:
        if not (meant := register.meant_by(text)):
            unclear = reasons.ASSIGNED_TO_NOBODY.about(name=text)
            return Instruction(left_out=left_out, objection=unclear)
        owners += meant
    is_marked = override.accepts or override.score is not None
    return Instruction(tuple(set(owners)), left_out, trusts_names=is_marked)


def _placed_by_student(
    targets: Targets, intake: Intake, overrides: Mapping[str, Override]
) -> Iterator[str]:
    """Places the entries that stand under an id or a name. Yields the keys of their bundles."""
    keys_of: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for owners, claims in intake.by_owners.items():
        keys_of[owners] += [claim.bundle.key for claim in claims]
    for key, claim in intake.claims.items():
        if not claim.decision.owners:
            keys_of[claim.named].append(key)
    in_groups = {index for owners in keys_of if len(owners) > 1 for index in owners}
    # The entries that a run wrote, as "Name (id)", come first: they may complete another.
    for name, override in sorted(overrides.items(), key=lambda entry: not entry[0].endswith(")")):
        owners, keys = _meant_by(name, targets, keys_of)
        is_free = targets.by_bundle.keys().isdisjoint(keys) and not targets.paper.keys() & owners
        is_whole_mark = override.score is not None or in_groups.isdisjoint(owners)
        if is_free and is_whole_mark and _is_for_paper(override, owners, keys, targets):
            targets.paper[owners[0]] = override
        elif is_free and keys:
            own = (key for key in keys if targets.is_meant_for(override, [targets.bundles[key]]))
            key = next(own, keys[0])
            targets.by_bundle[key] = override
            yield key
        else:
            targets.unused.append(name)


def _meant_by(
    text: str, targets: Targets, keys_of: Mapping[tuple[int, ...], Sequence[str]]
) -> tuple[tuple[int, ...], Sequence[str]]:
    """A student or a group, and the keys of their bundles. Neither if the text fits two."""
    register, both = targets.register, re.fullmatch(r"(.*)\((.+)\)", text)
    name, id = (both[1].strip(), both[2]) if both else ("", text)
    people: list[tuple[int, ...]] = [
        (index,) for index in register.fitting(id) if register.is_named(index, name)
    ]
    people += [tuple(members)] if (members := register.in_group(text)) else []
    fitting = [(owners, keys_of.get(owners, ())) for owners in people]
    taken = {key for _, keys in fitting for key in keys}
    for key, bundle in targets.bundles.items():
        label = bundle.label
        if label and label.id == id and key not in taken and names.may_be_one(name, label.name):
            fitting.append(((), [key]))
    return fitting[0] if len(fitting) == 1 else ((), ())


def _is_for_paper(
    override: Override, owners: tuple[int, ...], keys: Sequence[str], targets: Targets
) -> bool:
    """An entry stays a mark for paper when loose files turn up, but not when the LMS has some."""
    if len(owners) != 1 or not override.judges or override.students:
        return False
    if override.work == digest_of(targets.register.people[owners[0]].key, []):
        return not any(targets.bundles[key].label for key in keys)
    return not (override.work or keys)
