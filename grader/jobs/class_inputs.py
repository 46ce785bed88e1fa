"""Opens all that a class is marked from. Whatever is wrong with it is said before any marking."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.authoring.variants import Subject, seed_of
from grader.cohort import overrides
from grader.cohort.bundles import Bundle, bundles_in
from grader.cohort.class_lists import read_class_list
from grader.cohort.gradebooks import Choices, Gradebook
from grader.cohort.overrides import Override
from grader.cohort.register import Person, Register
from grader.cohort.rosters import read_roster
from grader.engine.numbers import Number
from grader.jobs.task_labels import given_points
from grader.specs.exam import Exam, worth_of


class Sources(NamedTuple):
    spec: str
    works: Sequence[str]
    gradebook: str | None = None
    roster: str | None = None
    id_column: str | None = None
    choices: Choices = Choices()

    @property
    def files(self) -> list[str]:
        return [self.spec, *self.works, *filter(None, (self.gradebook, self.roster))]


def gradebook_of(sources: Sources, subject: Subject) -> Gradebook | None:
    if sources.gradebook is None:
        return None
    titles = [*subject.spec.title.values(), Path(sources.spec).stem]
    listing = read_class_list(sources.gradebook, sources.id_column)
    return Gradebook(listing, sources.choices._replace(titles=titles))


def register_of(
    sources: Sources,
    gradebook: Gradebook | None,
    subject: Subject,
    language: str,
    student: str | None,
) -> Register:
    """The `student` whom the caller names is in the class, even if the roster lacks them."""
    id_column = None if gradebook else sources.id_column
    roster = read_roster(sources.roster, id_column, language) if sources.roster else []
    if gradebook:
        register = Register(gradebook.listing.people, gradebook.listing.lms)
        register = register.with_roster(roster) if roster else register
    else:
        people = [Person(student.name, (student.id,)) for student in roster]
        if roster and student and not Register(people).meant_by(student):
            people.append(Person("", (student,)))
        register = Register(people, has_roster=bool(roster))
    seed = seed_of(subject)
    return register if seed is None else register.with_variants(seed)


def bundles_of(sources: Sources, register: Register, output: Path | None) -> list[Bundle]:
    """Neither the other inputs nor the output count as work, if they lie in a folder with it."""
    others = [Path(each) for each in sources.files if each not in sources.works]
    others += [output] if output and os.path.isdir(output) else []
    found = bundles_in(sources.works, register, others)
    register.check_download((each.label for each in found if each.label), str(sources.gradebook))
    return found


def overrides_of(folder: Path, subject: Subject, maximum: Number | None) -> dict[str, Override]:
    """A bare mark is clear only if the spec and the gradebook do not disagree on the maximum."""
    path, worths = folder / overrides.FILE, {worth_of(subject), maximum} - {None}
    out_of = None if len(worths) > 1 else next(iter(worths), Number(100))
    task_points = partial(given_points, subject) if isinstance(subject, Exam) else None
    return overrides.overrides_in(overrides.text_at(path), str(path), out_of, task_points)
