"""The forms for a course and its people."""

import re
from collections.abc import Collection
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from zoneinfo import available_timezones

from django import forms
from django.conf import settings

from grader.cohort.columns import plain, plain_id
from grader.cohort.file_names import safe_part
from grader.cohort.rosters import MAX_STUDENTS, Student, read_roster
from grader.engine.prose import Text
from grader.errors import InputError
from grader.web.forms.fields import Settings, choice_field, line_field
from grader.web.models import NAME_LENGTH, Course, Role
from grader.web.rosters import key_of
from grader.web.words import in_words, lazily

_HEADER = ("id", "name")


class CourseSettings(Settings):
    title = line_field(Text("Title"))
    language = forms.ChoiceField(
        label=lazily(Text("Language of printed sheets and reports")), choices=settings.LANGUAGES
    )
    time_zone = forms.ChoiceField(
        label=lazily(Text("Time zone")),
        choices=lambda: [(each, each) for each in sorted(available_timezones())],
    )

    class Meta:
        model = Course
        fields = ("title", "language", "time_zone")


class Roster(forms.Form):
    file = forms.FileField(
        label=lazily(Text("A CSV file or a workbook, with ids and names")), required=False
    )
    text = forms.CharField(
        label=lazily(Text("Or type them, one on each line: id, name")),
        widget=forms.Textarea({"rows": 4}),
        strip=False,
        required=False,
    )
    id_column = line_field(Text("Title of the column of ids, if it is unclear"), required=False)

    def clean_text(self) -> list[Student]:
        """Only a line's first comma, semicolon or tab ends the id. A name may have more."""
        students: dict[str, Student] = {}
        for number, line in enumerate(self.cleaned_data["text"].splitlines(), 1):
            id, *name = re.split("[,;\t]", line, maxsplit=1)
            student = Student(plain_id(id), plain("".join(name)))
            if not any(student) or (student.id.casefold(), student.name.casefold()) == _HEADER:
                continue
            if flaw := _flaw(student, students):
                cause = Text("Line {number}: {cause}", number=number, cause=flaw)
                raise forms.ValidationError(in_words(cause))
            students[key_of(student.id)] = student
        return list(students.values())

    def clean(self) -> None:
        """Gives `students`: those of the file, and then those who were typed."""
        if self.errors:
            return
        listed = self._in_file() if self.cleaned_data["file"] else []
        students = {key_of(each.id): each for each in listed}
        for each in self.cleaned_data["text"]:
            if students.setdefault(key_of(each.id), each).name != each.name:
                cause = Text("The file has another name for the id {id}.", id=each.id)
                self.add_error(None, in_words(cause))
        if not students:
            self.add_error(None, in_words(Text("Choose a file, or type a student.")))
        self.cleaned_data["students"] = list(students.values())

    def _in_file(self) -> list[Student]:
        file = self.cleaned_data["file"]
        with TemporaryDirectory() as folder:
            path = Path(folder) / safe_part(f"roster{PurePath(file.name).suffix}")
            path.write_bytes(file.read())
            try:
                return read_roster(str(path), self.cleaned_data["id_column"] or None, "en")
            except InputError as error:
                causes = (problem.message for problem in error.problems)
                raise forms.ValidationError(
                    [cause.replace("with --id-column", "in this form") for cause in causes]
                ) from error


def _flaw(student: Student, earlier: Collection[str]) -> Text | None:
    if not all(student):
        return Text("Write the id, a comma, and the name.")
    if max(map(len, student)) > NAME_LENGTH:
        return Text("An id or a name may have {count} characters at most.", count=NAME_LENGTH)
    if key_of(student.id) in earlier:
        return Text("An earlier line has the id {id} too.", id=student.id)
    if len(earlier) == MAX_STUDENTS:
        return Text("Add {count} students at most at one time.", count=MAX_STUDENTS)
    return None


class NewStaff(forms.Form):
    role = choice_field(
        Text("Role"), {Role.ASSISTANT: Text("Assistant"), Role.INSTRUCTOR: Text("Instructor")}
    )
