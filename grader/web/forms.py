"""The plain forms. Those of an exercise's answers are in `answer_forms`."""

import re
from typing import Any, ClassVar
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password

from grader.engine.prose import Text
from grader.formats import SHEET_FORMATS
from grader.web.models import NAME_LENGTH, Assignment, Course, Release, Role, Sheet, User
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


def _line(label: Text, **options: Any) -> forms.CharField:
    return forms.CharField(label=lazily(label), max_length=NAME_LENGTH, **options)


def _choice(label: Text, choices: dict[str, Text], **options: Any) -> forms.ChoiceField:
    named = [(value, lazily(text)) for value, text in choices.items()]
    return forms.ChoiceField(label=lazily(label), choices=named, **options)


def _password(purpose: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": purpose})
    return _line(Text("Password"), widget=widget, strip=False)


class SignIn(forms.Form):
    login = _line(
        Text("Login"), widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "off"})
    )
    password = _password("current-password")

    def clean_login(self) -> str:
        return str(self.cleaned_data["login"]).casefold()


class Account(SignIn):
    name = _line(Text("Name"))
    password = _password("new-password")
    field_order = ("name", "login", "password")

    def __init__(self, user: User, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.user = user
        self.fields["password"].help_text = in_words(Text("At least 10 characters."))

    def clean_login(self) -> str:
        login = super().clean_login()[:NAME_LENGTH]
        if User.objects.filter(login=login).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError(in_words(Text("Someone has this login already.")))
        return login

    def clean_password(self) -> str:
        validate_password(password := str(self.cleaned_data["password"]))
        return password

    def filled_in(self) -> User:
        self.user.name, self.user.login = self.cleaned_data["name"], self.cleaned_data["login"]
        self.user.set_password(self.cleaned_data["password"])
        return self.user


class NewToken(forms.Form):
    name = _line(Text("What it is for"))


class CourseSettings(forms.ModelForm):  # type: ignore[type-arg]
    title = _line(Text("Title"))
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
    id_column = _line(Text("Title of the column of ids, if it is unclear"), required=False)


class NewStaff(forms.Form):
    role = _choice(
        Text("Role"), {Role.ASSISTANT: Text("Assistant"), Role.INSTRUCTOR: Text("Instructor")}
    )


class Spec(forms.Form):
    spec = forms.CharField(
        label=lazily(Text("Spec")),
        widget=forms.Textarea({"rows": 24, "spellcheck": "false", "class": "code", "wrap": "off"}),
        strip=False,
    )

    def clean_spec(self) -> str:
        return str(self.cleaned_data["spec"]).replace("\r\n", "\n")


class NewAssignment(Spec):
    title = _line(Text("Title, if not the spec's"), required=False)
    kind = _choice(Text("Kind"), {"graded": Text("Graded"), "practice": Text("Practice")})
    field_order = ("title", "kind", "spec")


class PracticeTerms(forms.ModelForm):  # type: ignore[type-arg]
    title = _line(Text("Title"))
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
    marks = _choice(
        Text("Show marks"),
        {
            Release.AFTER_DEADLINE: Text("after the student's deadline"),
            Release.AT_ONCE: Text("at once"),
            Release.NOT_YET: Text("not yet"),
        },
    )
    solutions = _choice(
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


class Extension(forms.ModelForm):  # type: ignore[type-arg]
    deadline = _moment(Text("Extended deadline"))
    extra_attempts = forms.IntegerField(
        label=lazily(Text("Extra attempts")), min_value=0, max_value=MOST_ATTEMPTS
    )

    class Meta:
        model = Sheet
        fields = ("deadline", "extra_attempts")


class _Percent(forms.FloatField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(str(value or "").replace(",", ".").rstrip("% "))


class ManualMark(forms.Form):
    score = _Percent(
        label=lazily(Text("Manual mark, in per cent")),
        help_text=lazily(Text("Leave it empty for the automatic one.")),
        widget=forms.TextInput({"inputmode": "decimal"}),
        min_value=0,
        max_value=100,
        required=False,
    )
    comment = forms.CharField(
        label=lazily(Text("Comment for the student")),
        widget=forms.Textarea({"rows": 2}),
        max_length=5000,
        required=False,
    )

    @property
    def share(self) -> float | None:
        score: float | None = self.cleaned_data["score"]
        return None if score is None else score / 100


class Corrections(forms.Form):
    values = forms.CharField(
        label=lazily(Text("Values that were misread, one on each line, as in 1.2.s = 15")),
        widget=forms.Textarea({"rows": 2, "class": "code", "spellcheck": "false"}),
        max_length=50_000,
        required=False,
    )

    def clean_values(self) -> dict[str, str]:
        lines = [line for line in self.cleaned_data["values"].splitlines() if line.strip()]
        pairs = [re.fullmatch(r"\s*([\w.]+)\s*[=:](.*)", line) for line in lines]
        if not all(pairs):
            raise forms.ValidationError(in_words(Text("Write each line as id = value.")))
        return {pair[1]: pair[2].strip() for pair in pairs if pair}


class Printing(forms.Form):
    format = forms.ChoiceField(
        label=lazily(Text("Each student's own file")),
        choices=[(f, f) for f in SHEET_FORMATS],
        initial="pdf",
    )


class ClassUpload(forms.Form):
    file = forms.FileField(label=lazily(Text("A zip of the class's work")))
