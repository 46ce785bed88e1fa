"""Random classes with mixed, missing and contradictory signs, through both front ends."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import pytest

import grader
from grader.cohort.rosters import Student
from grader.web import assignments, rosters, specs
from grader.web.models import File
from grader.web.uploaded_files import FileDecision
from tests.cohort import classroom
from tests.cohort.classroom import as_json, read_csv, run, with_slips, write_csv, write_zip
from tests.web.test_class_uploads import PHOTO, Upload
from tests.web.world import spec

# The first two are namesakes, and the third shares a first name with them.
NAMES = ("Anna Smith", "Anna Smith", "Anna Nowak", "Sean O'Brien", "Łukasz Żółć", "Иван Петров")
NAMES += ("Mary van Berg", "Chen Wei", "Olga Ruiz", "Piotr Lis")
STRANGER = len(NAMES)
IDS = [f"s{10 + index}" for index in range(STRANGER)] + ["s99"]
PEOPLE = [classroom.Pupil(n, name) for n, name in enumerate((*NAMES, "Anna Stranger"), 10)]


@dataclass
class Planted:
    """A file, and for each sign on it the students whom that fits. It knows no product code."""

    path: str = ""
    data: bytes = b""
    signs: list = field(default_factory=list)

    @property
    def agreed(self):
        return set.intersection(*self.signs) if self.signs else set()

    def id_of(self, index):
        self.signs.append({index} - {STRANGER})
        return IDS[index]

    def name_of(self, index):
        name = PEOPLE[index].name
        self.signs.append({other for other, each in enumerate(NAMES) if each == name})
        return name.replace("'", "")


def planted(rng, number, exercise, senders):
    file, owner = Planted(), rng.randrange(STRANGER + 1)

    def someone():
        return owner if rng.random() < 0.85 else rng.randrange(STRANGER + 1)

    def called():
        return rng.choice((file.id_of, file.name_of))(someone())

    stem = f"work {number}"
    if rng.random() < 0.35 and owner not in senders:
        senders.add(owner)
        file.id_of(owner)  # the LMS's number
        folder = f"{file.name_of(owner)}_{PEOPLE[owner].id}_assignsubmission_file/"
    else:
        folder = f"{called()}/" if rng.random() < 0.2 else rng.choice(("", "Homework 1/"))
        if rng.random() < 0.6:
            stem = rng.choice(("{} page{}", "{}_homework{}", "{}-lab {}")).format(called(), number)
    if rng.random() < 0.2:
        file.path, file.data = f"{folder}{stem}.jpg", PHOTO + bytes([number])
        return file
    head = {"student": file.id_of(someone())} if rng.random() < 0.5 else {}
    variant = grader.variant(exercise, IDS[owner])
    if rng.random() < 0.4 and owner != STRANGER:
        head["variant"] = variant.code
        file.id_of(owner)
    answers = with_slips(variant, rng.choice((0, 0, 1)), number)
    file.path, file.data = f"{folder}{stem}.json", as_json(answers, note=number, **head)
    return file


def by_the_command(files):
    """Each file's outcome and student, and each student's points."""
    write_zip("in.zip", files)
    write_csv("roster.csv", [["id", "name"], *zip(IDS, NAMES, strict=False)])
    command = "grade spec.yaml in.zip --gradebook Grades.csv --roster roster.csv -o out"
    run(*command.split())
    ids = {f"{each.name} ({each.id})": id for each, id in zip(PEOPLE, IDS, strict=True)}
    lines = [(r[0], r[1], ids.get(r[2])) for r in read_csv("out/file-list.csv")[1:]]
    return lines, [row[4] for row in read_csv("out/Grades.csv")[1:]]


def by_the_service(world, assignment, files):
    upload = Upload(world, assignment, files, "Grades.csv")
    assert all(path in upload.text for path in files)
    lines = []
    for row in upload.job.files.all():
        owner = world.course.members.filter(pk__in=FileDecision.of(row).owners).first()
        lines.append((row.path, row.outcome, owner and owner.student_id))
    upload.press("apply")
    exported = world.staff.get(f"/courses/{world.course.pk}/gradebook.csv").content
    points = {id: cell for id, _, cell in (r.split(",") for r in exported.decode().splitlines())}
    return lines, [points[id] for id in IDS[:STRANGER]]


@pytest.mark.parametrize("seed", range(10))
def test_both_front_ends_agree_and_follow_the_signs(world, tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    world.course.members.filter(role="student").delete()
    rosters.add(world.course, list(map(Student, IDS, NAMES)), world.instructor)
    assignment = world.assign(spec(variants={"seed": "both"}, points=20))
    Path("spec.yaml").write_text(specs.seeded_text(assignment, assignments.latest(assignment)))
    write_csv("Grades.csv", classroom.moodle_rows(PEOPLE[:STRANGER]))
    rng, exercise, senders = Random(seed), grader.load("spec.yaml"), {STRANGER - 1}
    class_ = [planted(rng, number, exercise, senders) for number in range(16)]
    # One download from a real student shows that the worksheet is this assignment's.
    last = PEOPLE[STRANGER - 1]
    sure = Planted(f"{last.name}_{last.id}_assignsubmission_file/a.jpg", PHOTO, [{STRANGER - 1}])
    by_path = {each.path: each for each in (*class_, sure)}
    files = {path: each.data for path, each in by_path.items()} | {"__MACOSX/._s10.json": b"x"}

    lines, points = by_the_command(files)
    in_service, points_in_service = by_the_service(world, assignment, files)

    assert (sorted(lines, key=str), points) == (sorted(in_service, key=str), points_in_service)
    assert Counter(path for path, *_ in lines) == Counter(list(files))
    expected = {p: IDS[min(f.agreed)] if len(f.agreed) == 1 else None for p, f in by_path.items()}
    assert {path: owner for path, outcome, owner in lines if outcome != "left_out"} == expected
    stored = File.objects.values_list("data", "sheet__member__student_id")
    given = [(files[path], owner) for path, owner in expected.items() if owner]
    assert sorted((bytes(data), owner) for data, owner in stored) == sorted(given)
