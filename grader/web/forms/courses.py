"""The forms for a course and its people."""

from zoneinfo import available_timezones

from django import forms
from django.conf import settings

from grader.engine.prose import Text
from grader.web.forms.fields import choice_field, line_field
from grader.web.models import Course, Role
from grader.web.words import lazily


class CourseSettings(forms.ModelForm):  # type: ignore[type-arg]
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
        required=False,
    )
    id_column = line_field(Text("Title of the column of ids, if it is unclear"), required=False)


class NewStaff(forms.Form):
    role = choice_field(
        Text("Role"), {Role.ASSISTANT: Text("Assistant"), Role.INSTRUCTOR: Text("Instructor")}
    )
