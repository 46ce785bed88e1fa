"""A simulated class as Moodle and Canvas hand it over, and as they take it back."""

import csv
import io
import json
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from click.testing import CliRunner

from grader.cli.main import main
from tests.contract.student import Student, other_value

MOODLE_HEADER = [
    *("Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"),
    *("Grade can be changed", "Last modified (submission)", "Last modified (grade)"),
    "Feedback comments",
]


@dataclass
class Pupil:
    number: int
    name: str
    files: dict = field(default_factory=dict)
    grade: str = ""
    comment: str = ""

    @property
    def id(self):
        return 7000 + 3 * self.number

    @property
    def email(self):
        return f"s{self.number}@example.edu"


def pupils(count):
    letters = str.maketrans("0123456789", "bcdfgłżśńę")
    return [Pupil(n, f"Simulated {f'{n:04}'.translate(letters).title()}") for n in range(count)]


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def as_json(answers, **head):
    return json.dumps({**head, "answers": answers}).encode()


def with_slips(exercise, count, seed):
    rng = Random(seed)
    ids = [e.id for e in exercise.key.events if e.asked and e.id.endswith((".s", ".check_s"))]
    slips = dict.fromkeys(rng.sample(ids, count), other_value(exercise.precision, rng))
    return Student(exercise, slips=slips, carries=False).work().answers


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def moodle_files(people, layout="/"):
    """`layout` is what follows the plugin: "/" since 4.1, "_/" before, and "_" without folders."""
    return {
        f"{each.name}_{each.id}_assignsubmission_{plugin}{layout}{name}": data
        for each in people
        for name, data in each.files.items()
        for plugin in ["onlinetext" if name == "onlinetext.html" else "file"]
    }


def canvas_files(people):
    def name_of(pupil):
        return "".join(filter(str.isalnum, pupil.name.lower()))

    return {
        f"{name_of(each)}_{each.id}_{90000 + each.id + n}_{name}": data
        for each in people
        for n, (name, data) in enumerate(each.files.items())
    }


def moodle_rows(people, maximum="20.00"):
    when = "Monday, 4 January 2027, 9:15 AM"
    rows = [
        [
            f"Participant {p.id}",
            p.name,
            p.email,
            "Submitted",
            p.grade,
            maximum,
            "Yes",
            when,
            "-",
            p.comment,
        ]
        for p in people
    ]
    return [list(MOODLE_HEADER), *rows]


def canvas_rows(people):
    return [
        [
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            "Quiz (41)",
            "Homework (42)",
            "Final Score",
        ],
        ["", "", "", "", "", "Manual Posting", "", ""],
        ["    Points Possible", "", "", "", "", "5.00", "20.00", "(read only)"],
        *(
            [p.name, str(p.id), f"00{p.number}", p.email, "A, B", "4.50", p.grade, "90"]
            for p in people
        ),
        ["Student, Test", "99", "", "ab12", "A", "", "", ""],
    ]


def write_csv(path, rows, encoding="utf-8-sig", **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    Path(path).write_bytes(out.getvalue().encode(encoding))
    return path


def read_csv(path, encoding="utf-8-sig", **dialect):
    text = Path(path).read_bytes().decode(encoding)
    return list(csv.reader(io.StringIO(text, newline=""), **dialect))


def as_moodle_takes(path):
    """By participant. Before 4.1 Moodle needs five parts between underscores, and later four."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: name.split("_", 4) for name in archive.namelist()}
        assert all(own[2:4] == ["assignsubmission", "file"] and own[4] for own in parts.values())
        return {int(own[1]): archive.read(name) for name, own in parts.items()}


def as_canvas_takes(path):
    """By user and attachment, which are the first two numbers between underscores."""
    with zipfile.ZipFile(path) as archive:
        return {
            tuple(int(part) for part in name.split("_") if part.isdecimal())[:2]: archive.read(name)
            for name in archive.namelist()
        }


def files_in(folder):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
