"""The forms for an assignment: its spec, its terms and its jobs."""

from typing import Any, ClassVar

from django import forms

from grader.engine.prose import Text
from grader.formats import SHEET_FORMATS
from grader.web.forms.fields import Settings, choice_field, line_field
from grader.web.models import Assignment, Release, Sheet
from grader.web.words import in_words, lazily

MOST_ATTEMPTS = 1000


def _moment(label: Text) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(
        label=lazily(label), widget=widget, required=False, validators=[_is_near]
    )


def _is_near(moment: Any) -> None:
    if not 2000 < moment.year < 2200:
        raise forms.ValidationError(in_words(Text("Check the year.")))


class Spec(forms.Form):
    spec = forms.CharField(
        label=lazily(Text("Spec")),
        widget=forms.Textarea({"rows": 24, "spellcheck": "false", "class": "code", "wrap": "off"}),
        strip=False,
    )

    def clean_spec(self) -> str:
        return str(self.cleaned_data["spec"]).replace("\r\n", "\n")


class Revision(Spec):
    """`base` is the number of the version that the editor was opened with."""

    base = forms.IntegerField(widget=forms.HiddenInput, required=False)


class NewAssignment(Spec):
    title = line_field(Text("Title, if not the spec's"), required=False)
    kind = choice_field(Text("Kind"), {"graded": Text("Graded"), "practice": Text("Practice")})
    keeps_seed = forms.BooleanField(
        label_suffix="",
        label=lazily(Text("Sheets were printed from this file already: keep their numbers")),
        required=False,
    )
    field_order = ("title", "kind", "spec", "keeps_seed")


class PracticeTerms(Settings):
    title = line_field(Text("Title"))
    is_open = forms.BooleanField(
        label_suffix="", label=lazily(Text("Students can see it")), required=False
    )

    class Meta:
        model = Assignment
        fields: ClassVar[tuple[str, ...]] = ("title", "is_open")


class GradedTerms(PracticeTerms):
    deadline = _moment(Text("Deadline"))
    attempts = forms.IntegerField(
        label=lazily(Text("Attempts (empty for any number)")),
        min_value=1,
        max_value=MOST_ATTEMPTS,
        required=False,
    )
    counts_best = forms.BooleanField(
        label_suffix="",
        label=lazily(Text("The best attempt counts, and not the last")),
        required=False,
    )
    marks = choice_field(
        Text("Show marks"),
        {
            Release.AFTER_DEADLINE: Text("after the student's deadline"),
            Release.AT_ONCE: Text("at once"),
            Release.NOT_YET: Text("not yet"),
        },
    )
    solutions = choice_field(
        Text("Show corrections and the solution"),
        {
            Release.NOT_YET: Text("not yet"),
            Release.AFTER_DEADLINE: Text("after everyone's deadline"),
            Release.AT_ONCE: Text("once the student can hand in no more"),
        },
    )

    def clean(self) -> None:
        given = self.cleaned_data
        waits = Release.AFTER_DEADLINE in (given.get("marks"), given.get("solutions"))
        if waits and given.get("is_open") and given.get("deadline", "invalid") is None:
            self.add_error(
                "deadline", in_words(Text("Set one, or show marks and solutions at another time."))
            )

    class Meta(PracticeTerms.Meta):
        fields = (
            *PracticeTerms.Meta.fields,
            "deadline",
            "attempts",
            "counts_best",
            "marks",
            "solutions",
        )


class Extension(Settings):
    deadline = _moment(Text("Extended deadline"))
    extra_attempts = forms.IntegerField(
        label=lazily(Text("Extra attempts")), min_value=0, max_value=MOST_ATTEMPTS
    )

    class Meta:
        model = Sheet
        fields = ("deadline", "extra_attempts")


class Printing(forms.Form):
    format = forms.ChoiceField(
        label=lazily(Text("Each student's own file")),
        choices=[(f, f) for f in SHEET_FORMATS],
        initial="pdf",
    )
