"""The demo's simulated class, as Moodle would hand it over."""

import csv
import io
import json
from pathlib import Path

from grader.authoring.simulating import simulated_name, simulated_work, with_slips
from grader.cli.classes import Options, grade_class
from grader.cli.output import emit
from grader.rendering.zips import zipped
from grader.specs.exercise import Exercise

SIZE, FIRST_ID = 30, 500
ABSENT, UNREADABLE, SOURCE, COPY = 7, 12, 15, 25
_HEADER = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments"


def mark_a_class(exercise: Exercise, folder: Path, lang: str) -> None:
    files, table = {}, csv.writer(out := io.StringIO())
    table.writerow(_HEADER.split(","))
    for number in range(1, SIZE + 1):
        name, id = simulated_name(number), FIRST_ID + number
        status = "No submission" if number == ABSENT else "Submitted for grading"
        table.writerow([f"Participant {id}", name, status, "", "10.00", "-", ""])
        answers = simulated_work(exercise, number)
        if number in (SOURCE, COPY):
            answers = with_slips(exercise, 2, SOURCE)
        if number == UNREADABLE:
            answers["1.2.s"] = "15 or 16"
        if number != ABSENT:
            path = f"{name}_{id}_assignsubmission_file/answers.json"
            files[path] = json.dumps({"answers": answers}).encode()
    work, gradebook = folder / "submissions.zip", folder / "Grades.csv"
    emit(zipped(files), work)
    emit(out.getvalue(), gradebook)
    options = Options(lang=lang, gradebook=str(gradebook))
    grade_class(exercise.source, [str(work)], folder / "marked", options)
