import json
from pathlib import Path

import pytest

import grader
from tests.cohort import classroom
from tests.sheets import LECTURE, key


class Course:
    """Six simulated students in Moodle, who all start with right work."""

    def __init__(self):
        self.people = classroom.pupils(6)
        self.use()

    def use(self, **changes):
        Path("homework.yaml").write_text(json.dumps(LECTURE | {"language": "en"} | changes))
        self.exercise = grader.load("homework.yaml")
        for each in self.people:
            each.files = {"work.json": classroom.as_json(key(self.variant(each)))}

    def variant(self, pupil):
        return grader.variant(self.exercise, pupil.email)

    def mark(self, *options, layout="/"):
        classroom.write_zip("in.zip", classroom.moodle_files(self.people, layout))
        classroom.write_csv("Grades.csv", classroom.moodle_rows(self.people))
        return self.mark_again(*options)

    def mark_again(self, *options):
        arguments = "homework.yaml in.zip --gradebook Grades.csv -o out"
        return classroom.run("grade", *arguments.split(), *options)

    @property
    def grades(self):
        return [row[4] for row in classroom.read_csv("out/Grades.csv")[1:]]

    @property
    def report(self):
        return Path("out/report.html").read_text("utf-8")

    def feedback(self, index):
        return classroom.as_moodle_takes("out/feedback.zip")[self.people[index].id].decode()


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Course()
