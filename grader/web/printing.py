"""A job: each student's sheet, one file to print, and the keys."""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.cohort.rosters import Student
from grader.errors import InputError, Problem
from grader.jobs import packing
from grader.rendering.zips import zipped
from grader.web import assignments, jobs, rosters, sheets, specs
from grader.web.models import Assignment, Job, Version


def pack(job: Job) -> None:
    """Printing issues the sheets. Those that were issued before are printed as they are."""
    assignment, members = job.assignment, list(rosters.students_of(job.assignment.course))
    if not members:
        raise InputError(Problem("", 1, "the course has no students; add its roster first"))
    progress, latest = jobs.progress_of(job, 2 * len(members)), assignments.latest(assignment)
    students: dict[tuple[Version, Version], list[Student]] = defaultdict(list)
    for member in members:
        sheet = sheets.issued_to(assignment, member, latest)
        version = sheet.version or latest
        students[version, sheet.rules or version].append(Student(member.student_id, member.name))
        progress(1)
    with TemporaryDirectory() as name:
        top = Path(name) / "sheets"
        for (version, rules), own in students.items():
            spec, later = (_written(Path(name), assignment, each) for each in (version, rules))
            order = packing.Order(spec, own, False, job.format, assignment.course.language)
            folder = f"version-{version.number}"
            if rules != version:
                order, folder = order._replace(rules=later), f"{folder}-regraded-{rules.number}"
            packing.pack(order, top / folder if len(students) > 1 else top, progress)
        made = (path for path in top.rglob("*") if path.is_file())
        output = zipped({path.relative_to(top).as_posix(): path.read_bytes() for path in made})
    jobs.finish(job, output=output)


def _written(folder: Path, assignment: Assignment, version: Version) -> str:
    path = folder / f"{version.number}.yaml"
    path.write_text(specs.seeded_text(assignment, version), encoding="utf-8")
    return str(path)
